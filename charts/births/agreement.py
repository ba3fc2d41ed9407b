"""Checks coordinates against the place named beside them. If they disagree, she is asked."""

from collections.abc import Iterator
from dataclasses import replace

from rapidfuzz.distance import OSA

from charts.births.address import find_place, split_address
from charts.births.address_parts import named_districts
from charts.births.coordinates import Point, parse_coordinates, search_coordinates
from charts.births.lookup import Lookup
from charts.births.place import Found, Place, ask, place_at
from charts.births.rural import NEXT_DISTRICT_KM, SMALL_TOWN, VILLAGE_CUE
from charts.births.scan import tidy
from charts.births.script import respelt
from charts.births.terms import CITY, FILLER, METROPOLIS, WORD, Term
from charts.births.text import name_key
from charts.language.spelling import plain

SAME_TOWN_KM, SAME_METROPOLIS_KM = 40, 60
RARE_NAME = 3  # places that have it
LABEL_KM = 25  # a town this near helps her to notice a slip in the numbers
_AT_SEA = "Etc/"  # the zones of the open ocean


def read_located(text: str, index: Lookup) -> Found | None:
    """Text with coordinates and perhaps a name; None if it has no coordinates."""
    if (point := parse_coordinates(text)) is None:
        return None
    match = search_coordinates(folded := " ".join(plain(text).split()))
    rest = f"{folded[: match.start()]},{folded[match.end() :]}" if match else ""
    return locate(
        *point, respelt(name_in(rest), text), index, is_village=bool(VILLAGE_CUE.search(rest))
    )


def name_in(text: str) -> str:
    """`text` without the everyday words at its ends."""
    words = [word for word in WORD.finditer(text) if word[0].lower() not in FILLER]
    if not words:
        return ""
    name = text[words[0].start() : words[-1].end()]
    return name + ")" * (name.count("(") > name.count(")"))


def locate(lat: float, lon: float, name: str, index: Lookup, *, is_village: bool = False) -> Found:
    """Exactly this point, under her name for it. An impossible point raises InvalidBirth."""
    place = place_at(lat, lon, name)
    if not name and (town := index.nearest(lat, lon)) and town.km_from(lat, lon) <= LABEL_KM:
        place = replace(place, name=f"{place.name} ({town.name})")
    text = tidy(name)
    is_village = is_village or bool(VILLAGE_CUE.search(text))
    fits = _fits(place, text, index, is_village)
    if fits or (fits is None and not _is_at_sea(place, index)):
        return Found(place)
    result = find_place(text, index).result
    named = [result] if isinstance(result, Place) else list(result.choices[:3])
    mended = [
        slip
        for slip in _slips(lat, lon, name)
        if not _is_at_sea(slip, index) and (fits is None or _fits(slip, text, index, is_village))
    ]
    # Under the name alone, the point as given could not be told from the other choices.
    given = replace(place, name=place.point)
    if fits is None:
        return ask(name or given.name, [*mended, given], "point_at_sea")
    return ask(name, [*(mended[:1] or named), given], "point_elsewhere")


def _slips(lat: float, lon: float, name: str) -> Iterator[Place]:
    """What the pair would be with a lost sign restored, or the other way round."""
    for pair in ((lon, lat), (lat, -lon), (-lat, lon), (-lat, -lon)):
        if pair != (lat, lon) and Point(*pair).on_earth:
            yield place_at(*pair, name)


def _is_at_sea(place: Place, index: Lookup) -> bool:
    if not place.zone.startswith(_AT_SEA) and abs(place.lat) < 66:
        return False
    town = index.nearest(place.lat, place.lon)
    return town is None or town.km_from(place.lat, place.lon) > SAME_TOWN_KM


def _fits(point: Place, text: str, index: Lookup, is_village: bool) -> bool | None:
    """Whether the point can be the place that `text` names; None if we know nothing of that."""
    names, regions = split_address(text, index)
    towns = [
        t.place for name in names for t in name.towns if all(t.within(r.regions) for r in regions)
    ]
    if any(_is_near(town, point) for town in towns):
        return True
    # GeoNames may know the town under another country, or spell the state otherwise.
    if any(_is_near(t.place, point) for term in (*names, *regions) for t in term.towns[:1]):
        return all(_is_in(point, term, index) for term in regions) or not towns
    keys = {name_key(text.partition(",")[0]), *(name_key(name.text) for name in names)}
    villages = [village.place for key in keys if key for village in index.villages.named(key)]
    is_inside = all(_is_in(point, term, index) for term in regions)
    if is_inside and any(_is_near(village, point) for village in villages):
        return True
    districts = [
        each for named in named_districts(text, regions, index) for each in named.districts
    ]
    if districts:
        if index.villages.km_outside(districts, point.lat, point.lon) < NEXT_DISTRICT_KM:
            return len(names) > 1 or not towns or is_village
        return False
    if not is_inside:
        return False
    # One word of a longer, unlisted name says nothing: "Rampur Kalan".
    whole = {name_key(part) for part in text.split(",")}
    meant = {t.place for name in names if name_key(name.text) in whole for t in name.towns}
    towns = [town for town in towns if town in meant]
    if not is_village and any(town.population >= SMALL_TOWN for town in towns):
        return False
    if regions:
        return True
    key = name_key(text)
    if not towns and not (villages and key in keys):
        alike = (town for town in index.spelt_like(key) if town.place.population >= CITY)
        cities = [town.place for town in alike if OSA.distance(key, town.key) == 1]
        return any(_is_near(city, point) for city in cities) if cities and not is_village else None
    if not is_village and len(towns) + len(villages) <= RARE_NAME:
        return False
    # A common village name has unlisted namesakes, so only the country can be checked.
    nearest = None if _is_at_sea(point, index) else index.nearest(point.lat, point.lon)
    countries = {place.country_code for place in (*towns, *villages)}
    return nearest is not None and nearest.country_code in {*countries, "IN"}


def _is_near(town: Place, point: Place) -> bool:
    reach = SAME_METROPOLIS_KM if town.population >= METROPOLIS else SAME_TOWN_KM
    return town.km_from(point.lat, point.lon) <= reach


def _is_in(point: Place, region: Term, index: Lookup) -> bool:
    """Judged by the towns around it, with room for a point near a border."""
    if _is_at_sea(point, index):
        return False
    steps = ((0, 0), (0.3, 0), (-0.3, 0), (0, 0.3), (0, -0.3))
    towns = (index.nearest(point.lat + north, point.lon + east) for north, east in steps)
    return any(town and index.lies_in(town, region.regions) for town in towns)
