// A verified placement in a reply, or a reason under it, lights its house in the drawing.

const LIGHTS = ".verified, .lights";
const panel = document.getElementById("kundli");
const list = document.getElementById("exchanges");

const keys = (text) => text.split(" ").filter(Boolean);

// Whether the panel holds every chart that a reply was read from.
export const isShown = (charts) => {
  const shown = keys(document.getElementById("charts").dataset.chart);
  return keys(charts).every((key) => shown.includes(key));
};

export function markOutdated() {
  for (const exchange of list.querySelectorAll(".exchange")) {
    exchange.classList.toggle("outdated", !isShown(exchange.dataset.chart));
  }
}

function drawingFor(target) {
  const [key] = keys(target.closest(".exchange:not(.outdated)")?.dataset.chart ?? "");
  return [...panel.querySelectorAll(".person-chart")].find((each) => each.dataset.chart === key);
}

function light({ target }) {
  if (panel.matches(":popover-open")) return;
  const sign = target.closest(LIGHTS)?.dataset.sign;
  const drawing = drawingFor(target);
  for (const part of panel.querySelectorAll("[data-sign]")) {
    part.classList.toggle("lit", part.dataset.sign === sign && Boolean(drawing?.contains(part)));
  }
}

function reveal(event) {
  if (!event.target.closest(LIGHTS)) return;
  event.preventDefault();
  light(event);
  if (!panel.offsetWidth) panel.showPopover();
  const drawing = drawingFor(event.target);
  if (drawing && !drawing.matches(".in-focus")) drawing.scrollIntoView({ block: "start" });
  else panel.scrollTop = 0;
}

list.addEventListener("mouseover", light);
list.addEventListener("focusin", light);
list.addEventListener("click", reveal);
list.addEventListener("keydown", (event) => ["Enter", " "].includes(event.key) && reveal(event));
