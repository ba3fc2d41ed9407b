// Types a reply out word by word. The text arrives a checked sentence at a time.

const SLOWEST_CHARACTERS_PER_SECOND = 200;
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

/** Reveal an exchange's reading from the given offset on, until it leaves the page. */
export function typeOut(exchange, from) {
  const reading = exchange.querySelector(".reading");
  const text = reading.textContent;
  if (from >= text.length || stillness.matches || document.hidden) return;

  const pieces = piecesOf(reading);
  let position = from;
  let previous = performance.now();

  function frame(now) {
    if (!exchange.isConnected) return;
    const speed = Math.max(SLOWEST_CHARACTERS_PER_SECOND, text.length - position);
    position += (speed * Math.max(0, now - previous)) / 1000;
    previous = now;
    const shown = position >= text.length ? text.length : Math.max(from, text.lastIndexOf(" ", position));
    for (const { node, start, whole } of pieces) {
      if (whole === null) node.hidden = start >= shown && shown < text.length;
      else node.data = whole.slice(0, Math.max(0, shown - start));
    }
    exchange.classList.toggle("typing", shown < text.length);
    if (shown < text.length) requestAnimationFrame(frame);
  }
  frame(previous);
}

function piecesOf(root) {
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_ELEMENT | NodeFilter.SHOW_TEXT);
  const pieces = [];
  let start = 0;
  while (walker.nextNode()) {
    const node = walker.currentNode;
    pieces.push({ node, start, whole: node.nodeValue });
    start += node.nodeValue?.length ?? 0;
  }
  return pieces;
}
