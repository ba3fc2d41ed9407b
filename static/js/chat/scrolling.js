// The view follows a reply until its first line reaches the top, and from there she reads on.

const NEAR_PX = 40;
const scroller = document.getElementById("scroller");
const toLatest = document.getElementById("to-latest");
// "answer" keeps its start in view, "end" keeps up with the last word, and null leaves her be.
let following = "answer";
let lastTop = 0;
let heightBeforeHistory = null;

const bottom = () => scroller.scrollHeight - scroller.clientHeight;

/** Where the latest answer is best read from: with its question, if that is short. */
function startOfAnswer() {
  const exchange = scroller.querySelector(".exchange:last-of-type");
  if (!exchange || !document.getElementById("outgoing").hidden) return bottom();
  const top = (part) => part.getBoundingClientRect().top - scroller.getBoundingClientRect().top + scroller.scrollTop;
  const [asked, answer] = [exchange, exchange.querySelector(".reading")].map(top);
  return Math.min(bottom(), (answer - asked < scroller.clientHeight / 4 ? asked : answer) - NEAR_PX / 3);
}

export function follow(what = "answer") {
  following = what;
  toLatest.hidden = true;
  scroller.scrollTop = what === "end" ? bottom() : startOfAnswer();
  lastTop = scroller.scrollTop;
}

scroller.addEventListener("scroll", () => {
  const { scrollTop } = scroller;
  const atEnd = bottom() - scrollTop < NEAR_PX;
  // Content that shrinks pulls the view up to its end, which is no choice of hers.
  if (atEnd && scrollTop > lastTop) following = "end";
  else if (!atEnd && scrollTop !== lastTop) following = null;
  lastTop = scrollTop;
  toLatest.hidden = Boolean(following) || scrollTop > startOfAnswer() - NEAR_PX;
});

const observer = new ResizeObserver(() => {
  // The keyboard opening must not push away a field that she is filling in.
  const field = scroller.querySelector("input:focus");
  if (field) field.scrollIntoView({ block: "nearest" });
  else if (following) follow(following);
});
observer.observe(scroller);
observer.observe(scroller.firstElementChild);
toLatest.addEventListener("click", () => follow("end"));
// The reasons open under her finger, and must stay there.
scroller.addEventListener("click", ({ target }) => target.matches(".why > summary") && (following = null));

// Earlier messages go in above, without moving what she is reading.
scroller.addEventListener("htmx:beforeSwap", ({ detail }) => {
  heightBeforeHistory = detail.target.matches(".earlier") ? scroller.scrollHeight : null;
});
scroller.addEventListener("htmx:afterSwap", () => {
  if (heightBeforeHistory === null) return;
  following = null;
  scroller.scrollTop += scroller.scrollHeight - heightBeforeHistory;
  heightBeforeHistory = null;
});

// Safari lays its keyboard over the page instead of resizing it.
visualViewport.addEventListener("resize", () => {
  if (visualViewport.scale > 1) return;
  document.body.style.height = `${visualViewport.height}px`;
  scrollTo(0, 0);
});
