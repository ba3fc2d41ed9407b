// Each tab stores its own draft. A tab with none takes over the latest, which a closed tab may have left.

const prefix = `composer:${document.getElementById("composer").action}`;
// Each new chat has an address of its own, so words not yet sent in one wait here for the next.
const FOR_A_NEW_CHAT = "composer:new";
const isNewChat = () => !document.querySelector(".exchange");
let key = prefix;
let mine = null;

function stored(name) {
  return JSON.parse(localStorage.getItem(name));
}

export function loadDraft() {
  try {
    sessionStorage.tab ??= crypto.getRandomValues(new Uint32Array(2)).join("-");
    key = `${prefix}:${sessionStorage.tab}`;
    const all = Object.keys(localStorage).filter((name) => name.startsWith(prefix));
    const latest = all.sort((a, b) => (stored(b).at ?? 0) - (stored(a).at ?? 0))[0];
    const source = all.includes(key) ? key : latest;
    if (!source) return isNewChat() ? stored(FOR_A_NEW_CHAT) : null;
    const found = stored(source);
    if (source !== key) localStorage.removeItem(source);
    return found;
  } catch {
    // Storage can be switched off. The page then keeps its draft only while it is open.
    return null;
  }
}

export function keepForNewChat(draft) {
  try {
    if (draft) localStorage.setItem(FOR_A_NEW_CHAT, JSON.stringify({ draft }));
    else localStorage.removeItem(FOR_A_NEW_CHAT);
  } catch {
    // As above.
  }
}

export function storeDraft(draft) {
  mine = draft;
  if (isNewChat()) keepForNewChat(draft?.draft);
  try {
    if (draft) localStorage.setItem(key, JSON.stringify({ ...draft, at: Date.now() }));
    else localStorage.removeItem(key);
  } catch {
    // As above.
  }
}

// This tab is still open, so it puts back what another took. Logging out clears all, with no key.
addEventListener("storage", (event) => event.key === key && !event.newValue && mine && storeDraft(mine));
