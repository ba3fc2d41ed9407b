// A verified placement in a reply lights its house in the drawing.

const panel = document.getElementById("kundli");
const list = document.getElementById("exchanges");

export const chartShown = () => document.getElementById("charts").dataset.chart;

export function markOutdated() {
  for (const exchange of list.querySelectorAll(".exchange")) {
    exchange.classList.toggle("outdated", !["", chartShown()].includes(exchange.dataset.chart));
  }
}

function light({ target }) {
  if (panel.matches(":popover-open")) return;
  const sign = target.closest(".exchange:not(.outdated) .verified")?.dataset.sign;
  for (const part of panel.querySelectorAll("[data-whose=subject] [data-sign]")) {
    part.classList.toggle("lit", part.dataset.sign === sign);
  }
}

function reveal(event) {
  if (!event.target.closest(".verified")) return;
  event.preventDefault();
  light(event);
  if (!panel.offsetWidth) panel.showPopover();
  panel.scrollTop = 0;
}

list.addEventListener("mouseover", light);
list.addEventListener("focusin", light);
list.addEventListener("click", reveal);
list.addEventListener("keydown", (event) => ["Enter", " "].includes(event.key) && reveal(event));
