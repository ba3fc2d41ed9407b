// Type-ahead, the map and the "I don't know" tick, for any birth or place form on the page.
// What is half filled in outlasts a reload. Every listener is on the document, because htmx swaps these forms in and out.
(() => {
  const PAUSE_MS = 120;
  let timer, request;

  const partsOf = (element) => {
    const field = element.closest("[data-place]");
    return {
      field,
      input: field.querySelector("[data-suggest]"),
      picked: field.querySelector("[data-picked]"),
      list: field.querySelector("[role=listbox]"),
      status: field.querySelector("[data-status]"),
    };
  };

  function show({ input, list }, places) {
    list.replaceChildren(...places.map((place, index) => {
      const option = document.createElement("li");
      option.id = `${list.id}_${index}`;
      option.setAttribute("role", "option");
      option.textContent = place.detail ? `${place.place} (${place.detail})` : place.place;
      Object.assign(option.dataset, { text: place.place, token: place.picked });
      return option;
    }));
    list.hidden = !places.length;
    input.setAttribute("aria-expanded", String(!list.hidden));
    input.removeAttribute("aria-activedescendant");
    if (!list.hidden) list.scrollIntoView({ block: "nearest" });
  }

  function close(parts) {
    clearTimeout(timer);
    request?.abort();
    show(parts, []);
  }

  async function suggest(parts) {
    const { input, status } = parts;
    const text = input.value.trim();
    request?.abort();
    status.textContent = "";
    // Coordinates are used as typed.
    if (text.length < 2 || /\d/.test(text)) return show(parts, []);
    request = new AbortController();
    try {
      const url = `${input.dataset.suggest}?${new URLSearchParams({ q: text })}`;
      const { places } = await (await fetch(url, { signal: request.signal })).json();
      show(parts, places);
      if (!places.length) status.textContent = status.dataset.none;
    } catch (error) {
      if (error.name === "AbortError") return;
      show(parts, []);
      status.textContent = status.dataset.failed;
    }
  }

  function pick(option) {
    const parts = partsOf(option);
    parts.input.value = option.dataset.text;
    parts.picked.value = option.dataset.token;
    close(parts);
  }

  function move({ input, list }, step) {
    const options = [...list.children];
    const at = options.findIndex((option) => option.getAttribute("aria-selected") === "true");
    const next = options.at(at < 0 && step < 0 ? -1 : (at + step) % options.length);
    options.forEach((option) => option.setAttribute("aria-selected", String(option === next)));
    input.setAttribute("aria-activedescendant", next.id);
    next.scrollIntoView({ block: "nearest" });
  }

  async function toggleMap(button) {
    const parts = partsOf(button);
    const panel = parts.field.querySelector("[data-map-panel]");
    panel.hidden = !panel.hidden;
    button.setAttribute("aria-expanded", String(!panel.hidden));
    if (panel.hidden) return;
    try {
      const { openMap } = await import(button.dataset.openMap);
      await openMap(panel, parts);
    } catch {
      panel.hidden = true;
      button.setAttribute("aria-expanded", "false");
      parts.status.textContent = parts.status.dataset.noMap;
    }
  }

  const KEPT = `birth-form:${location.pathname}`;
  const birthForm = () => document.querySelector(".birth-fields")?.closest("form");
  const fieldsOf = (form) => [...form.querySelectorAll("input:not([type=hidden]), textarea, select, [data-picked]")];
  const stateOf = (field) => (["checkbox", "radio"].includes(field.type) ? "checked" : "value");
  // If the server sends other details than before, they are newer than what was kept.
  const asServed = (form) => JSON.stringify(fieldsOf(form).map((field) => [field.name, field.type === "hidden" || field.defaultValue]));
  let sent = null;

  function keep() {
    const form = birthForm();
    if (!form || form === sent) return sessionStorage.removeItem(KEPT);
    const values = fieldsOf(form).map((field) => field[stateOf(field)]);
    sessionStorage.setItem(KEPT, JSON.stringify({ served: asServed(form), values }));
  }

  function restore() {
    const form = birthForm();
    const kept = JSON.parse(sessionStorage.getItem(KEPT));
    const isReturn = performance.getEntriesByType("navigation")[0]?.type !== "navigate";
    if (!form || !isReturn || kept?.served !== asServed(form)) return;
    fieldsOf(form).forEach((field, index) => (field[stateOf(field)] = kept.values[index]));
    const offset = form.querySelector(".birth-fields .tucked input");
    if (offset?.value) offset.closest("details").open = true;
  }

  function withStorage(work) {
    try {
      work();
    } catch {
      // Storage can be switched off. The form then lasts only while the page is open.
    }
  }

  withStorage(restore);
  // A phone may drop a hidden page without another word.
  document.addEventListener("visibilitychange", () => withStorage(keep));
  addEventListener("pagehide", () => withStorage(keep));
  document.addEventListener("submit", ({ target }) => (sent = target), true);
  document.addEventListener("input", () => (sent = null));

  // It becomes a combobox only here, since without this script it is a plain text box.
  document.addEventListener("focusin", ({ target }) => {
    if (!target.matches("[data-suggest]")) return;
    target.setAttribute("role", "combobox");
    target.setAttribute("aria-autocomplete", "list");
    target.setAttribute("aria-controls", partsOf(target).list.id);
    target.setAttribute("aria-expanded", "false");
  });

  document.addEventListener("focusout", ({ target }) => {
    if (target.matches("[data-suggest]")) close(partsOf(target));
  });

  document.addEventListener("input", ({ target }) => {
    const fields = target.closest(".birth-fields");
    if (target.matches("[data-suggest]")) {
      clearTimeout(timer);
      timer = setTimeout(suggest, PAUSE_MS, partsOf(target));
    } else if (target.matches("[data-time] input")) {
      fields.querySelector("[data-time-unknown] input").checked = false;
    } else if (target.matches("[data-time-unknown] input")) {
      fields.querySelector("[data-time] input").disabled = target.checked;
    }
  });

  document.addEventListener("keydown", (event) => {
    if (!event.target.matches("[data-suggest]") || event.isComposing) return;
    const parts = partsOf(event.target);
    const active = parts.list.querySelector("[aria-selected=true]");
    if (parts.list.hidden) {
      if (event.key === "ArrowDown") suggest(parts);
      return;
    }
    if (event.key === "ArrowDown") move(parts, 1);
    else if (event.key === "ArrowUp") move(parts, -1);
    else if (event.key === "Enter" && active) pick(active);
    else if (event.key === "Escape") close(parts);
    else return;
    event.preventDefault();
  });

  // Keeps the focus in the box, which would otherwise close the list before the click lands.
  document.addEventListener("mousedown", (event) => {
    if (event.target.closest("[data-place] [role=listbox]")) event.preventDefault();
  });

  document.addEventListener("click", ({ target }) => {
    if (target.matches("[data-place] [role=option]")) pick(target);
    else if (target.matches("[data-open-map]")) toggleMap(target);
  });
})();
