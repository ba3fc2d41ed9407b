// The view follows the reply, unless she has scrolled up to read.

const NEAR_PX = 40;
const scroller = document.getElementById("scroller");
const toLatest = document.getElementById("to-latest");
let following = true;
let lastTop = 0;
let heightBeforeHistory = null;

export function follow() {
  following = toLatest.hidden = true;
  scroller.scrollTop = scroller.scrollHeight;
}

scroller.addEventListener("scroll", () => {
  const { scrollTop, scrollHeight, clientHeight } = scroller;
  if (scrollHeight - scrollTop - clientHeight < NEAR_PX) following = true;
  else if (scrollTop < lastTop) following = false;
  lastTop = scrollTop;
  toLatest.hidden = following;
});

const observer = new ResizeObserver(() => {
  // The keyboard opening must not push away a field that she is filling in.
  const field = scroller.querySelector("input:focus");
  if (field) field.scrollIntoView({ block: "nearest" });
  else if (following) follow();
});
observer.observe(scroller);
observer.observe(scroller.firstElementChild);
toLatest.addEventListener("click", follow);

// Earlier messages go in above, without moving what she is reading.
scroller.addEventListener("htmx:beforeSwap", ({ detail }) => {
  heightBeforeHistory = detail.target.matches(".earlier") ? scroller.scrollHeight : null;
});
scroller.addEventListener("htmx:afterSwap", () => {
  if (heightBeforeHistory === null) return;
  following = false;
  scroller.scrollTop += scroller.scrollHeight - heightBeforeHistory;
  heightBeforeHistory = null;
});

// Safari lays its keyboard over the page instead of resizing it.
visualViewport.addEventListener("resize", () => {
  if (visualViewport.scale > 1) return;
  document.body.style.height = `${visualViewport.height}px`;
  scrollTo(0, 0);
});
