// Keeps the page in step with the store: by socket when it can, by plain requests when it cannot.
import { askUrl, onSend, outgoing, settle } from "./composer.js";
import { keepForNewChat } from "./drafts.js";
import { isShown, markOutdated } from "./kundli.js";
import { follow } from "./scrolling.js";
import { hasToken, isStreaming, lastExchange, takeExchanges } from "./transcript.js";

const SILENCE_MS = 3000;
// With no socket, asking is the only way to hear of a reply.
const POLL_MS = 1000;
const REQUEST_TIMEOUT_MS = 15000;
const SIGNED_OUT = 4401;
// The socket takes smaller frames than a request; the server refuses such a message either way.
const LONGEST_BY_SOCKET = 8000;

const room = document.getElementById("room");
const notice = document.getElementById("connection");
const fields = document.getElementById("composer").elements;
// Messages that she has moved on from. A late word on one must not replace the answer to the next.
const earlier = new Set();
let latest = outgoing();
let sentAt = Date.now();
let posting = null;
let socket = null;
let heardAt = 0;
let chartAskedFor = "";

function say(what) {
  notice.firstElementChild.textContent = what ? notice.dataset[what] : "";
  notice.hidden = !what;
}

/** htmx runs one request at a time for each source, so each kind of request has its own. */
function request(method, url, source, values) {
  return htmx.ajax(method, url, { source, target: source, swap: "none", values }).catch(() => {});
}

const catchUp = () => request("GET", room.dataset.updates, "#exchanges", { since: lastExchange()?.dataset.id ?? 0 });

let isLeaving = false;

/** Deleted in another tab, or before she came back. What she was writing goes with her. */
async function leaveIfDeleted() {
  const since = lastExchange()?.dataset.id ?? 0;
  const answer = await fetch(`${room.dataset.updates}?since=${since}`, { redirect: "manual" }).catch(() => null);
  if (answer?.status !== 404) return false;
  // The socket and a request may both find out. A second visit would lose the first one's notice.
  if (isLeaving) return true;
  isLeaving = true;
  if (outgoing()) settle({ refused: true });
  if (fields.text.value) keepForNewChat(fields.text.value);
  location.replace(room.dataset.whenDeleted);
  return true;
}

async function post() {
  const { token } = outgoing();
  if (posting === token) return;
  posting = token;
  // With these the server can choose her helplines even when it cannot read her account.
  await request("POST", askUrl, "#outgoing", { ...outgoing(), language: fields.language.value, country: fields.country.value });
  if (posting === token) posting = null;
}

function checkOutgoing() {
  const refusal = document.getElementById("refusal");
  const token = outgoing()?.token;
  if (token && (hasToken(token) || token === refusal.dataset.token)) {
    settle({ refused: !hasToken(token) });
    if (socket) say(null);
  }
  // A message can be stored after all, once the server has given up waiting for that.
  if (!refusal.hidden && refusal.dataset.token === latest?.token && latest && hasToken(latest.token) && !isStreaming()) {
    refusal.hidden = true;
    if (fields.text.value !== latest.text) return;
    fields.text.value = "";
    fields.text.dispatchEvent(new Event("input"));
  }
}

onSend(() => {
  document.getElementById("refusal").hidden = true;
  if (socket) say(null);
  if (latest) earlier.add(latest.token);
  latest = outgoing();
  sentAt = Date.now();
  heardAt = Date.now();
  follow();
  if (socket && outgoing().text.length <= LONGEST_BY_SOCKET) socket.send(JSON.stringify(outgoing()));
  else post();
});

// A message carries its own token, so sending it again can never ask twice.
setInterval(() => {
  if (outgoing() && notice.hidden && Date.now() - sentAt > SILENCE_MS) say("slow");
  const patience = socket || outgoing() ? SILENCE_MS : POLL_MS;
  if (Date.now() - heardAt < patience || !(outgoing() || isStreaming())) return;
  heardAt = Date.now();
  if (outgoing()) post();
  else catchUp();
}, POLL_MS / 4);

room.addEventListener("exchange", ({ detail }) => {
  heardAt = Date.now();
  checkOutgoing();
  if (detail.began) document.getElementById("prompt").replaceChildren();
  if (detail.ended || (detail.chart !== chartAskedFor && !isShown(detail.chart))) {
    chartAskedFor = detail.chart;
    request("GET", room.dataset.panels, "#kundli");
  }
});

room.addEventListener("htmx:wsOpen", ({ detail }) => {
  socket = detail.socketWrapper;
  say(null);
  catchUp();
});
room.addEventListener("htmx:wsClose", async ({ detail }) => {
  const neverOpened = !socket;
  socket = null;
  if (detail.event.code === SIGNED_OUT) return (await leaveIfDeleted()) || location.reload();
  say("lost");
  if (neverOpened) leaveIfDeleted();
});
room.addEventListener("htmx:wsBeforeMessage", (event) => {
  if (!takeExchanges(event.detail.message).trim()) event.preventDefault();
});
room.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (detail.isError || detail.target.matches(".earlier")) return;
  if (socket) say(null);
  detail.serverResponse = takeExchanges(detail.serverResponse);
});
room.addEventListener("htmx:oobBeforeSwap", ({ detail }) => {
  if (earlier.has(detail.fragment.querySelector("#refusal")?.dataset.token)) detail.shouldSwap = false;
});
room.addEventListener("htmx:oobAfterSwap", ({ target }) => {
  if (target.id === "charts") markOutdated();
  if (target.id === "refusal") follow("end");
  checkOutgoing();
});
room.addEventListener("htmx:responseError", ({ detail }) => {
  // Only the server's own trouble is worth another try.
  if (detail.target.id === "outgoing" && detail.xhr.status < 500 && outgoing()) settle({ refused: true });
  if (detail.xhr.status === 404) leaveIfDeleted();
});
for (const failure of ["htmx:sendError", "htmx:timeout", "htmx:responseError"]) {
  room.addEventListener(failure, () => {
    // A socket can seem open long after the network has gone.
    if (!socket || !navigator.onLine) say("lost");
    // A message that is still being tried has not failed.
    else say(outgoing() ? "slow" : "failed");
  });
}
addEventListener("online", catchUp);
document.addEventListener("visibilitychange", () => document.hidden || catchUp());

checkOutgoing();
htmx.config.timeout = REQUEST_TIMEOUT_MS;
htmx.config.wsReconnectDelay = (tries) => Math.min(500 * 2 ** tries, 8000) * (0.5 + Math.random());
// Connected only now, so that the listeners above miss nothing.
room.setAttribute("ws-connect", room.dataset.socket);
htmx.process(room);
