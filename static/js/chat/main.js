// Keeps the page in step with the store: by socket when it can, by plain requests when it cannot.
import { askUrl, onSend, outgoing, settle } from "./composer.js";
import { chartShown, markOutdated } from "./kundli.js";
import { follow } from "./scrolling.js";
import { hasToken, isStreaming, lastExchange, takeExchanges } from "./transcript.js";

const SILENCE_MS = 3000;
const REQUEST_TIMEOUT_MS = 15000;
const SIGNED_OUT = 4401;
// The socket takes smaller frames than a request; the server refuses such a message either way.
const LONGEST_BY_SOCKET = 8000;

const room = document.getElementById("room");
const notice = document.getElementById("connection");
let socket = null;
let heardAt = 0;
let chartAskedFor = chartShown();

function say(what) {
  notice.textContent = what ? notice.dataset[what] : "";
  notice.hidden = !what;
}

/** htmx runs one request at a time for each source, so each kind of request has its own. */
function request(method, url, source, values) {
  htmx.ajax(method, url, { source, target: source, swap: "none", values }).catch(() => {});
}

const catchUp = () => request("GET", room.dataset.updates, "#exchanges", { since: lastExchange()?.dataset.id ?? 0 });
const post = () => request("POST", askUrl, "#outgoing", outgoing());

function checkOutgoing() {
  const token = outgoing()?.token;
  const refused = token === document.getElementById("refusal").dataset.token;
  if (token && (refused || hasToken(token))) settle({ refused });
}

onSend(() => {
  document.getElementById("refusal").hidden = true;
  heardAt = Date.now();
  follow();
  if (socket && outgoing().text.length <= LONGEST_BY_SOCKET) socket.send(JSON.stringify(outgoing()));
  else post();
});

// A message carries its own token, so sending it again can never ask twice.
setInterval(() => {
  if (Date.now() - heardAt < SILENCE_MS || !(outgoing() || isStreaming())) return;
  heardAt = Date.now();
  if (outgoing()) post();
  else catchUp();
}, SILENCE_MS / 6);

room.addEventListener("exchange", ({ detail }) => {
  heardAt = Date.now();
  checkOutgoing();
  if (detail.began) document.getElementById("prompt").replaceChildren();
  if (detail.ended || !["", chartAskedFor].includes(detail.chart)) {
    chartAskedFor = detail.chart;
    request("GET", room.dataset.panels, "#kundli");
  }
});

room.addEventListener("htmx:wsOpen", ({ detail }) => {
  socket = detail.socketWrapper;
  say(null);
  catchUp();
});
room.addEventListener("htmx:wsClose", ({ detail }) => {
  socket = null;
  if (detail.event.code === SIGNED_OUT) location.reload();
  else say("lost");
});
room.addEventListener("htmx:wsBeforeMessage", (event) => {
  if (!takeExchanges(event.detail.message).trim()) event.preventDefault();
});
room.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (detail.isError || detail.target.matches(".earlier")) return;
  if (socket) say(null);
  detail.serverResponse = takeExchanges(detail.serverResponse);
});
room.addEventListener("htmx:oobAfterSwap", ({ target }) => {
  if (target.id === "charts") markOutdated();
  if (target.id === "refusal") follow();
  checkOutgoing();
});
for (const failure of ["htmx:sendError", "htmx:timeout", "htmx:responseError"]) {
  room.addEventListener(failure, () => say(socket ? "failed" : "lost"));
}
room.addEventListener("htmx:responseError", ({ detail }) => {
  // Only the server's own trouble is worth another try.
  if (detail.target.id === "outgoing" && detail.xhr.status < 500 && outgoing()) settle({ refused: true });
});
document.addEventListener("visibilitychange", () => document.hidden || catchUp());

checkOutgoing();
htmx.config.timeout = REQUEST_TIMEOUT_MS;
htmx.config.wsReconnectDelay = (tries) => Math.min(500 * 2 ** tries, 8000) * (0.5 + Math.random());
// Connected only now, so that the listeners above miss nothing.
room.setAttribute("ws-connect", room.dataset.socket);
htmx.process(room);
