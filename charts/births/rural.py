"""Weighs the town that an address seems to name against its village, district and PIN code."""

import re
from dataclasses import dataclass, replace

from rapidfuzz.distance import OSA

from charts.births.address_parts import (
    NamedDistrict,
    is_within,
    named_districts,
    parts_of,
    spellings_of,
)
from charts.births.index import DISTRICT_SCORE
from charts.births.lookup import Lookup
from charts.births.place import MAX_CHOICES, Found, Place, ask
from charts.births.scan import USED
from charts.births.terms import CITY, Term
from charts.births.text import cue, name_key, pattern, sound_key
from charts.births.villages import District, Village

PIN = re.compile(r"(?<![\d.+])[1-8]\d{5}(?!\.?\d)")
SAME_PLACE_KM = 12
IN_DISTRICT_KM = 15  # from its nearest post office
NEXT_DISTRICT_KM = 35  # a town this near may have been in the district at the time
SMALL_TOWN = 10_000  # people; a village of the same name is then as likely
LONG_NAME = 9  # letters; any shorter word sounds like some village
FAR_KM = 25  # a place this far off is another place
TEHSIL_KM = 30
MAX_PARTS = 4  # village, post office, block and tehsil

VILLAGE_CUE = pattern(cue("village"))
_DIRECTION = pattern(rf"{cue('direction')} $")
_OR = pattern(cue("or"))
_BUILDING = pattern(cue("building"))


@dataclass(frozen=True, slots=True)
class _Match:
    """What one part of an address can be, within its district."""

    typed: str
    towns: list[Place]
    villages: list[Village]

    @property
    def places(self) -> list[Place]:
        return [*self.towns, *(each.place for each in _apart(self.villages))]

    def near(self, around: list[Place]) -> "_Match":
        def is_near(place: Place) -> bool:
            return any(_km(place, other) < TEHSIL_KM for other in around)

        villages = [each for each in self.villages if is_near(each.place)]
        return _Match(self.typed, list(filter(is_near, self.towns)), villages)


def with_villages(
    town: Found, names: list[Term], regions: list[Term], text: str, index: Lookup
) -> Found:
    """`town` is what the towns alone make of the address."""
    pin = PIN.search(text)
    same_pin = index.villages.with_pin(int(pin[0])) if pin else []
    if not (names or regions or same_pin) or (
        len(names) > 1 and _OR.search(text, names[0].end, names[-1].start)
    ):
        return town
    if pin and same_pin and (found := _by_pin(town, same_pin, pin, text, regions)):
        return found
    for district in named_districts(text, regions, index):
        if found := _by_district(town, district, regions, text, index):
            return found
    return _by_name(town, names, regions, text, index) if names else town


def is_same_town(one: Place, other: Place) -> bool:
    is_near = one.km_from(other.lat, other.lon) < 2 * SAME_PLACE_KM
    return is_near and sound_key(name_key(one.name)) == sound_key(name_key(other.name))


def _listed(part: str, index: Lookup) -> tuple[str, list[Village]]:
    for spelling in spellings_of(part):
        if villages := index.villages.named(name_key(spelling)):
            return spelling, villages
    return spelling, []


def _apart(villages: list[Village]) -> list[Village]:
    """One for each place, since a town may have several post offices of one name."""
    kept: list[Village] = []
    for village in villages:
        if all(_km(village.place, other.place) > SAME_PLACE_KM for other in kept):
            kept.append(village)
        if len(kept) > MAX_CHOICES:
            break
    return kept


def _km(one: Place, other: Place) -> float:
    return one.km_from(other.lat, other.lon)


def _offered(town: Found) -> tuple[Place, ...]:
    return (town.result,) if isinstance(town.result, Place) else town.result.choices


def _one_of(typed: str, villages: list[Village], towns: list[Place]) -> Found:
    """The only village, or a question. A listed town's own point is better than the directory's."""
    villages = _apart(villages)
    places = [next((t for t in towns if is_same_town(t, v.place)), v.place) for v in villages]
    if len(set(places)) > 1:
        return ask(typed, places)
    if places[0] == villages[0].place and not villages[0].is_sure:
        return ask(typed, places, "rough_village")
    return Found(places[0], "" if name_key(typed) == name_key(places[0].name) else typed)


def _by_pin(
    town: Found, same_pin: list[Village], pin: re.Match[str], text: str, regions: list[Term]
) -> Found | None:
    parts = parts_of(text[: pin.start()]) or parts_of(text[pin.end() :].partition(USED)[0])
    head, result = same_pin[0], town.result
    if not is_within(head.district, regions):
        return None  # other countries have postal codes of six digits too
    is_near = isinstance(result, Place) and _km(result, head.place) < NEXT_DISTRICT_KM
    for spelling in (spelling for part in parts for spelling in spellings_of(part)):
        sound = sound_key(name_key(spelling))
        named = [each for each in same_pin if sound_key(name_key(each.place.name)) == sound]
        if named and (named[0].is_branch or not is_near):
            return _one_of(spelling, named, list(_offered(town)))
    if is_near:
        return town
    if near := [each for each in _offered(town) if _km(each, head.place) < NEXT_DISTRICT_KM]:
        return Found(near[0])
    if isinstance(result, Place):
        return ask(pin[0], [result, head.place])
    # Six digits alone may be anything, so they are only ever offered.
    villages = tuple(each.place for each in same_pin[:MAX_CHOICES])
    return ask(pin[0], villages) if parts else replace(town, villages=villages)


def _by_district(
    town: Found, named: NamedDistrict, regions: list[Term], text: str, index: Lookup
) -> Found | None:
    def outside(place: Place) -> float:
        return index.villages.km_outside(named.districts, place.lat, place.lon)

    result, parts = town.result, parts_of(text[: named.start])
    # In Hindi the state may come first.
    parts = [
        p for p in parts if not any(each in {r.text for r in regions} for each in spellings_of(p))
    ]
    is_rural = named.is_labelled or bool(VILLAGE_CUE.search(text))
    if not parts and (is_rural or regions):
        # A village may have an everyday word for its name.
        word = text[: named.start].rpartition(USED)[2].strip(" ,.")
        parts = [word] if word and _match(word, named.districts, index).villages else []
    if not parts:
        return None
    seats = [each.place for each in index.named(name_key(text[named.start : named.end]))]
    seats = [seat for seat in seats[:MAX_CHOICES] if outside(seat) < IN_DISTRICT_KM]
    parts = [part for part in parts if not _BUILDING.search(part)] or parts
    matches = [_match(part, named.districts, index) for part in parts[-MAX_PARTS:]]
    for at, match in enumerate(matches):
        wider = matches[at + 1 :]
        if around := [place for each in wider for place in each.places]:
            match = match.near(around)  # "Vill Rampura, Teh Bassi"
        elif wider and match.villages and seats and is_rural:
            # With a tehsil that we cannot place, the village may be an unlisted namesake.
            return ask(match.typed, [*match.places[: MAX_CHOICES - 1], seats[0]])
        if match.villages:
            found = _in_district(town, match, seats, is_rural or bool(regions))
        elif match.towns:
            found = town if result in match.towns else Found(match.towns[0], match.typed)
        else:
            continue
        if at and isinstance(found.result, Place) and not found.typed:
            return replace(found, typed=f"{matches[0].typed}, {match.typed}")
        return found
    if isinstance(result, Place) and result.country_code != "IN" and not (is_rural or regions):
        return None
    return _unlisted(town, parts[-1], named, seats, is_rural, text, index)


def _match(part: str, districts: list[District], index: Lookup) -> _Match:
    for typed in spellings_of(part):
        key = name_key(typed)
        towns = [
            each.place
            for each in index.named(key)[:20]
            if each.score != DISTRICT_SCORE
            and each.place.country_code == "IN"
            and index.villages.km_outside(districts, each.place.lat, each.place.lon)
            < IN_DISTRICT_KM
        ]
        villages = [each for each in index.villages.named(key) if each.district in districts]
        if towns or villages:
            break
    return _Match(typed, towns, villages)


def _unlisted(
    town: Found,
    part: str,
    named: NamedDistrict,
    seats: list[Place],
    is_rural: bool,
    text: str,
    index: Lookup,
) -> Found:
    """For a name that its district lacks: a like name there, or else the district's own town."""

    def outside(place: Place) -> float:
        return index.villages.km_outside(named.districts, place.lat, place.lon)

    result = town.result
    *_, typed = spellings_of(part)
    is_seat = isinstance(result, Place) and result in seats
    if isinstance(result, Place) and not is_seat and outside(result) < IN_DISTRICT_KM:
        is_seat = name_key(result.name) != name_key(typed)  # a town by another of its names
        if not is_rural:
            return town
    cities = [each for each in _offered(town) if each.population >= CITY]
    if len(cities) > 1 and not is_rural and not isinstance(result, Place):
        return town  # "Pune, Nagpur"
    if is_seat and not is_rural and isinstance(result, Place) and result.population >= CITY:
        return town  # a neighbourhood, most likely
    alike = [each.place for each in index.villages.spelt_like(name_key(typed), named.districts)]
    inside = [each for each in _offered(town) if outside(each) < NEXT_DISTRICT_KM]
    is_city = isinstance(result, Place) and result.population >= CITY and not is_seat
    if is_city and not is_rural and result in inside:
        return town  # "Kalyan, Mumbai"
    if alike or set(inside) - set(seats) or (is_city and not is_rural):
        if not alike and is_seat:
            return town
        return ask(typed, [*alike[:3], *seats[:1], *inside, *_offered(town)])
    if len(seats) == 1 or is_seat:
        return Found(result if is_seat else seats[0], f"{typed}, {text[named.start : named.end]}")
    if isinstance(result, Place):
        return ask(typed, [*seats, result])
    return ask(typed, seats) if seats else town


def _in_district(town: Found, match: _Match, seats: list[Place], is_full_address: bool) -> Found:
    result, typed, towns, villages = town.result, match.typed, match.towns, match.villages
    if towns and towns[0].population >= SMALL_TOWN:
        # The town has the larger post office, wherever the directory puts it.
        rivals = [
            v.place for v in _apart(villages) if v.is_branch and _km(v.place, towns[0]) > FAR_KM
        ]
        if rivals and towns[0].population < CITY / 2:
            return ask(typed, [towns[0], *rivals])
        return town if result == towns[0] else Found(towns[0])
    if isinstance(result, Place) and result.population >= CITY:
        is_near = [_km(each.place, result) < 2 * SAME_PLACE_KM for each in villages]
        if all(is_near) and not any(each.is_branch for each in villages):
            return town  # a suburb
        if result in seats and not is_full_address:
            # "Ramnagar, Jaipur" may be the village or a part of the city.
            places = [each.place for each in _apart(villages)][: MAX_CHOICES - 1]
            return town if all(is_near) else ask(typed, [*places, result])
    return _one_of(typed, villages, towns)


def _by_name(
    town: Found, names: list[Term], regions: list[Term], text: str, index: Lookup
) -> Found:
    """With no district, a village is taken only if it is alone in a state that was named."""
    result = town.result
    parts = parts_of(text[: names[-1].end])
    if not parts:
        return town
    typed, villages = _listed(parts[-1], index)
    villages = [each for each in villages if is_within(each.district, regions)]
    state = next(
        (t for t in regions if any(v.district.region in t.regions for v in villages)), None
    )
    is_village = bool(VILLAGE_CUE.search(text))
    if state:  # those in the state as it is now come first
        villages.sort(key=lambda each: index.regions(name_key(each.place.state)) != state.regions)
    if isinstance(result, Place):
        if result.country_code != "IN" or (result.population >= CITY and not town.typed):
            return town
        if _DIRECTION.search(text[: names[-1].start]) and result.population < CITY and not villages:
            # North Paravur is no part of Paravur.
            alike = index.villages.sounding_like(name_key(names[-1].text))
            villages = [v for v in alike if not v.is_branch and is_within(v.district, regions)]
            far = [each.place for each in _apart(villages) if _km(each.place, result) > FAR_KM]
            return ask(typed, [*far[:3], result]) if far else town
        far = [each.place for each in _apart(villages) if _km(each.place, result) > FAR_KM]
        if not far:
            return town
        if state and _DIRECTION.search(text[: names[-1].start]):
            return _one_of(typed, villages, [])
        is_named = any(each.place == result for each in index.named(name_key(typed)))
        # The state as it is now has such a village, and only the old, larger state the town.
        is_moved = state is not None and any(
            index.regions(name_key(each.state))
            == state.regions
            != index.regions(name_key(result.state))
            for each in far
        )
        is_slight = result.population < (CITY / 2 if is_moved or is_village else SMALL_TOWN)
        if is_slight or (state and not is_named):
            return ask(typed, [result, *far] if is_named else [*far[:3], result])
        return town if result.population >= CITY / 2 else replace(town, typed=town.typed or typed)
    if not villages and not any(name.towns for name in names):
        key = name_key(typed)
        alike = [v for v in index.villages.sounding_like(key) if is_within(v.district, regions)]
        near = [v.place for v in alike if OSA.distance(key, name_key(v.place.name)) <= 2]
        if near and not regions and result.status == "invalid" and len(key) >= LONG_NAME:
            return replace(town, villages=tuple(near[:MAX_CHOICES]))
        return ask(typed, [*result.choices[:3], *near]) if near and regions else town
    if not villages:
        return town
    towns = [each.place for each in index.named(name_key(typed)) if each.place in result.choices]
    inside = [each for each in towns if state and index.lies_in(each, state.regions)]
    if state and typed.isascii() and not inside:
        found = _one_of(typed, villages, [])
        # A large town a letter away may be what she meant.
        rivals = [
            each
            for each in result.choices
            if each.population >= CITY and index.lies_in(each, state.regions)
        ]
        if rivals and all(each.is_branch for each in villages):
            return ask(typed, [*_offered(found)[:3], *rivals])
        return replace(found, typed=typed)
    places = [
        each.place
        for each in _apart(villages)
        if not any(is_same_town(each.place, other) for other in result.choices)
    ]
    if result.status == "invalid" and not (is_village or regions):
        return replace(town, villages=tuple(places[:MAX_CHOICES]))
    if towns and not (is_village or state) and towns[0].population >= SMALL_TOWN:
        return town
    cities = [each for each in result.choices if each.population >= CITY]
    return ask(typed, [*towns[:2], *cities[:2], *places[:4], *result.choices])
