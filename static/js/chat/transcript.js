// The exchanges on the page. Each arrives whole and numbered, so order and repeats do not matter.
import { typeOut } from "./typing.js";

const list = document.getElementById("exchanges");
const announcer = document.getElementById("announcer");

export const lastExchange = () => list.querySelector(".exchange:last-of-type");
export const hasToken = (token) => Boolean(list.querySelector(`[data-token="${CSS.escape(token)}"]`));
export const isStreaming = () => lastExchange()?.dataset.status === "streaming";

/** Put a message's exchanges in place, and give back the rest of its HTML for htmx to swap. */
export function takeExchanges(html) {
  const message = document.createElement("template");
  message.innerHTML = html;
  for (const exchange of message.content.querySelectorAll(".exchange")) {
    exchange.remove();
    place(exchange);
  }
  return message.innerHTML;
}

function place(exchange) {
  const old = document.getElementById(exchange.id);
  if (old && Number(old.dataset.sequence) >= Number(exchange.dataset.sequence)) return;
  const id = Number(exchange.dataset.id);
  if (old) old.replaceWith(exchange);
  else list.insertBefore(exchange, [...list.children].find((each) => Number(each.dataset.id) > id) ?? null);
  htmx.process(exchange);

  const seen = old?.querySelector(".reading").textContent.trimEnd() ?? "";
  const text = exchange.querySelector(".reading").textContent;
  const { status, chart } = exchange.dataset;
  const ended = status !== "streaming";
  // A screen reader hears the reply once, whole, rather than word by word.
  if (ended) announcer.textContent = text || exchange.querySelector(".state")?.textContent;
  // Words of care, and a reply that was cut off, are shown at once.
  if (["streaming", "done"].includes(status) && !exchange.matches(".care")) {
    typeOut(exchange, text.startsWith(seen) ? seen.length : 0);
  }
  const began = !old || old.dataset.status !== "streaming";
  list.dispatchEvent(new CustomEvent("exchange", { bubbles: true, detail: { began, ended, chart } }));
}

list.addEventListener("click", async ({ target }) => {
  if (!target.matches("[data-copy]")) return;
  const reading = target.closest(".exchange").querySelector(".reading");
  // The clipboard is withheld from pages served without TLS.
  if (!navigator.clipboard) return getSelection().selectAllChildren(reading);
  await navigator.clipboard.writeText(reading.innerText);
  target.textContent = announcer.textContent = target.dataset.copy;
});
