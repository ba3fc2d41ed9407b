// Offers the phone's share sheet and the clipboard, each only where the browser has it.

for (const card of document.querySelectorAll("[data-link]")) {
  const [address, send, copy, status] = ["[readonly]", "[data-send]", "[data-copy]", "[role=status]"]
    .map((part) => card.querySelector(part));
  send.hidden = !navigator.share;
  copy.hidden = !navigator.clipboard;
  address.addEventListener("focus", () => address.select());

  send.addEventListener("click", () =>
    navigator.share({ title: card.querySelector("h2").textContent, url: address.value })
      .catch((error) => error.name === "AbortError" || address.focus()));
  copy.addEventListener("click", () =>
    navigator.clipboard.writeText(address.value)
      .then(() => (status.textContent = status.dataset.copied), () => address.focus()));
}
