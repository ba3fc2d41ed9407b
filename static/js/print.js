// The browser's own dialog prints, and saves as PDF.
addEventListener("click", ({ target }) => target.matches("[data-print]") && window.print());

// Paper cannot be tapped, so the reasons under each reply are opened for it.
addEventListener("beforeprint", () => {
  const closed = [...document.querySelectorAll(".why:not([open])")];
  const show = (open) => closed.forEach((each) => (each.open = open));
  show(true);
  addEventListener("afterprint", () => show(false), { once: true });
});
