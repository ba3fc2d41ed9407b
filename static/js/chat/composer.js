// What she is writing, and what she has sent that the server has yet to confirm. Both outlast a reload.
import { loadDraft, storeDraft } from "./drafts.js";

const form = document.getElementById("composer");
const box = form.elements.text;
const bubble = document.getElementById("outgoing");
const hasKeyboard = matchMedia("(pointer: fine)").matches;

const kept = { draft: "", outgoing: null, ...loadDraft() };
if (box.value) kept.draft = box.value;

export const askUrl = form.action;
export const outgoing = () => kept.outgoing;

/** The server has the message. If it was refused, it goes back in the box. */
export function settle({ refused }) {
  const draft = [refused && kept.outgoing.text, kept.draft].filter(Boolean).join("\n");
  update({ draft, outgoing: null });
}

export function onSend(send) {
  document.addEventListener("submit", (event) => {
    if (!event.target.matches("[data-ask]")) return;
    event.preventDefault();
    const typed = event.target === form;
    const text = (typed ? box.value : event.submitter.value).trim();
    if (!text || kept.outgoing) return;
    const token = crypto.getRandomValues(new Uint32Array(4)).join("-");
    update({ draft: typed ? "" : kept.draft, outgoing: { text, token } });
    if (hasKeyboard) box.focus();
    send();
  });
}

function update(change) {
  Object.assign(kept, change);
  if (box.value !== kept.draft) box.value = kept.draft;
  box.style.height = "auto";
  box.style.height = `${box.scrollHeight}px`;
  bubble.hidden = !kept.outgoing;
  bubble.firstElementChild.textContent = kept.outgoing?.text;
  storeDraft(kept.draft || kept.outgoing ? kept : null);
}

box.addEventListener("input", () => update({ draft: box.value }));
box.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
  event.preventDefault();
  form.requestSubmit();
});
update({});
if (hasKeyboard) box.focus({ preventScroll: true });
