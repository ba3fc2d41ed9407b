// What every page needs: Back shows nothing from memory, and a double tap posts a form once.

const SECOND_TAP_MS = 5000;

// Some browsers keep a page for Back even when told not to store it.
addEventListener("pagehide", ({ persisted }) => (document.body.hidden = persisted));
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

const postedAt = new WeakMap();
addEventListener("submit", (event) => {
  if (event.defaultPrevented || event.target.method !== "post") return;
  if (event.timeStamp - postedAt.get(event.target) < SECOND_TAP_MS) event.preventDefault();
  else postedAt.set(event.target, event.timeStamp);
});

// A search or a choice goes into the address, so that Back and a reload return to it.
addEventListener("htmx:afterRequest", ({ target, detail }) => {
  if (!detail.successful || !target.matches?.("[data-in-address]")) return;
  history.replaceState(null, "", `?${new URLSearchParams(new FormData(target))}`);
});
