// The map for pinning a village. Neither this file, Leaflet nor a tile loads until she opens it.

const INDIA = { centre: [22.5, 79], zoom: 4 };
const TOWN_ZOOM = 10;
const CREDIT = '© <a href="https://www.openstreetmap.org/copyright" target="_blank" rel="noopener">OpenStreetMap</a> contributors';
const POINT = /-?\d+\.\d+(°[NS])?[ ,]+-?\d+\.\d+(°[EW])?.*$/;
const maps = new WeakMap();

function load(tag, properties) {
  return new Promise((onload, onerror) => {
    document.head.append(Object.assign(document.createElement(tag), properties, { onload, onerror }));
  });
}

/** Starts at the coordinates or the town in the box, if there are any. */
async function startingView(input) {
  const url = `${input.dataset.suggest}?${new URLSearchParams({ q: input.value })}`;
  const [first] = (await (await fetch(url)).json()).places;
  return first ? { centre: [first.lat, first.lon], zoom: TOWN_ZOOM } : INDIA;
}

export async function openMap(panel, { input, status }) {
  const element = panel.querySelector("[data-map]");
  if (!window.L) {
    await load("link", { rel: "stylesheet", href: element.dataset.styles });
    await load("script", { src: element.dataset.script });
  }
  const { centre, zoom } = await startingView(input).catch(() => INDIA);
  if (maps.has(element)) return maps.get(element).invalidateSize().setView(centre, zoom);

  const map = L.map(element).setView(centre, zoom);
  maps.set(element, map);
  map.attributionControl.setPrefix(false);
  // The tile server refuses requests with no Referer, which our pages otherwise withhold.
  L.tileLayer(element.dataset.tiles, { attribution: CREDIT, maxZoom: 17, referrerPolicy: "origin" })
    .once("tileerror", () => { status.textContent = status.dataset.noMap; })
    .addTo(map);

  const marker = L.circleMarker(centre, { radius: 8, className: "pin" });
  function pin(point) {
    const { lat, lng } = point.wrap();
    marker.setLatLng(point).addTo(map);
    // Her name for the village stays, and any earlier point goes.
    const name = input.value.replace(POINT, "").replace(/^[\s,]+|[\s,]+$/g, "");
    input.value = `${name ? `${name}, ` : ""}${lat.toFixed(4)}, ${lng.toFixed(4)}`;
    status.textContent = status.dataset.pinned;
  }
  map.on("click", (event) => pin(event.latlng));
  panel.querySelector("[data-pin-centre]").addEventListener("click", () => pin(map.getCenter()));
  panel.scrollIntoView({ block: "nearest" });
}
