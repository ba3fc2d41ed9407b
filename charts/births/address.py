"""Finds the one place that some words name: "Apollo Hospital, Andheri West, Mumbai, MH"."""

import re
from dataclasses import replace
from itertools import zip_longest

from rapidfuzz.distance import OSA

from charts.births.index import DISTRICT_SCORE
from charts.births.lookup import Lookup
from charts.births.place import Candidate, Found, Place, Problem, ask
from charts.births.rural import with_villages
from charts.births.scan import USED, tidy
from charts.births.script import found_as_written
from charts.births.terms import CITY, MAX_NAME_WORDS, METROPOLIS, OBSCURE_SCORE, Term, address_terms
from charts.births.text import cue, entries, load, name_key, pattern, sound_key

CLEAR_LEAD = 10  # times the runner-up's score
NAMESAKE_LEAD = 100  # within this, our pick is read back
SAME_TOWN_KM = 20
VILLAGE, SMALL_TOWN = 10_000, 40_000  # people
SHORT_NAME, LONG_NAME = 7, 9  # letters
DWARFED = 6  # times as many people
SAME_DISTRICT_KM = 90
WIDE_DISTRICT_KM = 180
# Elsewhere a state's name usually means its capital.
FEDERATIONS = ("IN", "US", "CA", "AU", "GB", "PK")

_BEFORE_A_DATE = re.compile(rf"(?<=\w )on(?= (?:the )?{USED})")  # and so not Ontario
_OR = pattern(cue("or"))
_SHARED_NAMES = frozenset(name_key(name) for name in entries(load("aliases")["shared"]))


def read_place(text: str, index: Lookup) -> Found:
    """Read an address that stands alone."""
    found = find_place(tidy(text), index)
    if found.villages:
        found = ask(text, found.villages)
    return found_as_written(found, text, index)


def find_place(text: str, index: Lookup) -> Found:
    """Read the address in what a `Scan` has left over."""
    text = _BEFORE_A_DATE.sub(lambda word: " " * len(word[0]), text)
    names, regions = split_address(text, index)
    return with_villages(_find_town(names, regions, text, index), names, regions, text, index)


def _find_town(names: list[Term], regions: list[Term], text: str, index: Lookup) -> Found:
    if not names and not regions:
        return Found(Problem("incomplete", ""))
    if not names:
        narrowest = max(regions, key=lambda term: max(map(len, term.regions)))
        return Found(Problem("incomplete", narrowest.text), regions=narrowest.regions)
    inside = [replace(name, towns=_within(name.towns, regions)) for name in names]
    if any(name.towns for name in inside):
        return _beside_look_alikes(_choose(inside, regions, text), inside, regions, index)
    return _not_found(names, regions, index)


def _beside_look_alikes(
    found: Found, names: list[Term], regions: list[Term], index: Lookup
) -> Found:
    """A small town is asked about if a far larger one is a letter away: Behrampur, Berhampur."""
    result = found.result
    small = result if isinstance(result, Place) else result.choices[0]
    if len(names) > 1 or small.population >= SMALL_TOWN / 2:
        return found
    key, codes = name_key(names[0].text), _narrowest(regions)
    larger = [
        town.place
        for town in _within(tuple(index.spelt_like(key, codes)), regions)
        if OSA.distance(key, town.key) == 1
        and town.place.population >= max(CITY, CLEAR_LEAD * small.population)
        and town.place.country_code == small.country_code
        and town.place.km_from(small.lat, small.lon) > SAME_TOWN_KM
    ]
    if not larger:
        return found
    others = result.choices if isinstance(result, Problem) else ()
    return ask(names[0].text, [small, *larger[:2], *others])


def _narrowest(regions: list[Term]) -> frozenset[str]:
    codes = (term.regions for term in regions)
    return max(codes, key=lambda each: max(map(len, each)), default=frozenset())


def split_address(text: str, index: Lookup) -> tuple[list[Term], list[Term]]:
    """The names in an address, and its states and countries."""
    terms = address_terms(text, index)
    names: list[Term] = []
    regions: list[Term] = []
    for term, following in zip_longest(terms, terms[1:]):
        towns = [town for name in names for town in name.towns]
        # A surname before the town is no misspelt region, though Irfan is nearly Iran.
        ends_address = towns or not following or following.regions
        if names and ends_address and not term.is_known and len(term.text) > 4:
            term = replace(term, regions=index.regions_spelt_like(name_key(term.text)))
        if any(town.within(term.regions) for town in towns):
            regions.append(term)
        elif not term.regions or _is_town(term, following):
            names.append(term)
        elif len(term.text) > 2 or names or term.text.isupper():
            regions.append(term)
    return names, regions


def _is_town(term: Term, following: Term | None) -> bool:
    """Whether a name that a region also has means the town: Singapore does, Goa does not."""
    if not term.towns:
        return False
    if following and any(town.region in following.regions for town in term.towns):
        return True  # "Victoria, BC"
    first = term.towns[0]
    if following and first.place.population >= METROPOLIS and first.within(following.regions):
        return True  # "KL, Malaysia"
    if first.main and first.within(term.regions) and first.place.population >= CITY / 4:
        return True
    return not any(len(code) == 2 or code[:2] in FEDERATIONS for code in term.regions)


def _within(towns: tuple[Candidate, ...], regions: list[Term]) -> tuple[Candidate, ...]:
    return tuple(town for town in towns if all(town.within(term.regions) for term in regions))


def _rivals(term: Term) -> list[Candidate]:
    """The likeliest town, and every other of that name that is too likely to pass over."""
    first = term.towns[0]
    is_shared = name_key(term.text) in _SHARED_NAMES
    rivals: list[Candidate] = []
    for town in term.towns:
        if first.main and not town.main and town.region == first.region:
            continue  # the data gives many towns their district's name as a second one
        lead = CLEAR_LEAD if town.main and town.region != first.region else CLEAR_LEAD / 2
        is_close = town is first or town.score * lead > first.score
        if town.place.country_code == "IN" and (not is_close or _is_dwarfed(town, first)):
            # Jeypore is a town of its own, as well as an old spelling of Jaipur.
            is_truer = town.main and not first.main and town.place.population >= CITY / 2
            # A small town may have the name of a whole district in another state.
            is_district = town.score == DISTRICT_SCORE and first.place.population < CITY / 2
            is_close = is_truer or ((is_shared or is_district) and town.region != first.region)
        if is_close and not any(_near(town, rival, SAME_TOWN_KM) for rival in rivals):
            rivals.append(town)
    return rivals


def _is_dwarfed(town: Candidate, first: Candidate) -> bool:
    """Most Indian names recur as some small place, and those born there say which state."""
    limit = SMALL_TOWN if first.place.country_code == "IN" else VILLAGE
    return first.main and town.place.population < min(limit, first.place.population / DWARFED)


def _near(one: Candidate, other: Candidate, km: float) -> bool:
    return one.place.km_from(other.place.lat, other.place.lon) < km


def _ask(typed: str, towns: list[Candidate]) -> Found:
    return ask(typed, (town.place for town in towns))


def _choose(names: list[Term], regions: list[Term], text: str) -> Found:
    known = [name for name in names if name.towns]
    if len(known) > 1 and _OR.search(text[known[0].end : known[-1].start]):
        return _ask(known[0].text, [name.towns[0] for name in known])
    anchor = max(known, key=lambda name: name.towns[0].score)
    # A smaller place beside the largest one is the address's more exact part.
    for name in known:
        beside = [
            town
            for town in name.towns
            if any(_near(town, rival, SAME_DISTRICT_KM) for rival in _rivals(anchor))
        ]
        if name is not anchor and beside and beside[0].score != DISTRICT_SCORE:
            place = beside[0].place if name.start < anchor.start else _host(anchor, beside[0])
            return Found(place, _with_village(name, names, text))
    rivals = _rivals(anchor)
    for name in known:
        # Before a city, a lesser name is usually a person's or a neighbourhood's.
        lead = CLEAR_LEAD if name.start < anchor.start else CLEAR_LEAD**2
        is_city = name.towns[0].place.population >= CITY
        if name is not anchor and is_city and name.towns[0].score * lead > rivals[0].score:
            rivals.append(name.towns[0])
        elif name.start < anchor.start and USED not in text[name.end : anchor.start]:
            rivals += _in_wide_district(name, rivals[0])
    if len(rivals) > 1 or _is_doubtful(anchor, names, regions, text):
        return _ask(anchor.text, rivals + [name.towns[0] for name in known])
    place = rivals[0].place
    if len(names) > 1 and anchor is names[-1] and USED not in text[names[0].start : anchor.start]:
        return Found(place, text[names[0].start : anchor.end])  # a village and its nearest town
    # "India" tells no namesakes apart, and a state since divided is not the one now shown.
    has_state = any(rivals[0].region in term.regions for term in regions)
    is_a_choice = rivals[0].by_sound or (_has_namesake(anchor) and not has_state)
    return Found(place, anchor.text if is_a_choice else "")


def _in_wide_district(name: Term, seat: Candidate) -> list[Candidate]:
    """Too far from the city to be sure of, yet perhaps in its district: "Phalodi, Jodhpur"."""
    return [
        town
        for town in name.towns
        if town.region == seat.region
        and town.score >= OBSCURE_SCORE
        and _near(town, seat, WIDE_DISTRICT_KM)
    ]


def _with_village(town: Term, names: list[Term], text: str) -> str:
    """The address up to the town, if the town stands in for a village named before it."""
    lead = text[names[0].start : town.end]
    return lead if names[0].start < town.start and USED not in lead else ""


def _host(anchor: Term, part: Candidate) -> Place:
    return next(town.place for town in anchor.towns if _near(town, part, SAME_DISTRICT_KM))


def _has_namesake(term: Term) -> bool:
    first = term.towns[0]
    return any(
        town.main
        and town.score * NAMESAKE_LEAD > first.score
        and not _near(town, first, SAME_TOWN_KM)
        for town in term.towns
    )


def _is_doubtful(anchor: Term, names: list[Term], regions: list[Term], text: str) -> bool:
    """Whether the match is too slight, or the words around it too strange, to accept unasked."""
    town = anchor.towns[0]
    has_state = any(town.region in term.regions for term in regions)
    if town.score == DISTRICT_SCORE or (town.score < OBSCURE_SCORE and not regions):
        return True
    if not town.main and not regions and town.score < CITY / 2:
        return True
    for name in names:
        if name is anchor or (len(name_key(name.text)) <= 2 and town.place.population >= CITY):
            continue  # initials, as in "Nagercoil, KK dist", make no other name
        is_after = name.start > anchor.start
        gap = text[anchor.end : name.start] if is_after else text[name.end : anchor.start]
        if not gap.strip(" -"):  # perhaps one longer name: "Rampur Kalan"
            if town.place.population < (METROPOLIS if is_after else CITY):
                return True
        elif is_after and not has_state and town.place.population < METROPOLIS:
            # Perhaps a district or a state that we failed to read.
            is_stray = name.text.islower() and not anchor.text.islower()
            if not is_stray and (town.place.population < CITY or _has_namesake(anchor)):
                return True
        elif not is_after and town.score < CITY and not has_state and USED not in gap:
            return True
    return False


def _not_found(names: list[Term], regions: list[Term], index: Lookup) -> Found:
    typed = " ".join(name.text for name in names[-MAX_NAME_WORDS:])
    states = _narrowest(regions)
    elsewhere = [town for name in names for town in name.towns]
    alike: list[Candidate] = []
    for spelling in dict.fromkeys([typed, *(name.text for name in names[-3:])]):
        key = name_key(spelling)
        slips = 1 if len(key) < 7 else 2
        close = [t for t in index.spelt_like(key, states) if OSA.distance(key, t.key) <= slips]
        alike = alike or list(_within(tuple(close), regions))
        if alike and not elsewhere:
            is_sure = _is_respelling(key, alike) or _state_confirms(spelling, alike, states)
            if is_sure and spelling == typed:
                return Found(alike[0].place, spelling)
    if alike or elsewhere:
        return _ask(typed, alike[:3] + elsewhere)
    return Found(Problem("invalid", typed))


def _is_respelling(key: str, alike: list[Candidate]) -> bool:
    """Whether this is another way to put one Indian town into Roman letters: "Vijaywada"."""
    first, *others = alike
    if first.place.country_code != "IN" or sound_key(key) != sound_key(first.key):
        return False
    if first.place.population >= CITY and len(key) >= LONG_NAME:
        return True
    # Short names that sound alike are often different places.
    is_alone = all(
        town.score * CLEAR_LEAD < first.score or _near(town, first, SAME_TOWN_KM) for town in others
    )
    return is_alone and len(key) >= SHORT_NAME and first.place.population >= SMALL_TOWN / 2


def _state_confirms(spelling: str, alike: list[Candidate], states: frozenset[str]) -> bool:
    """A slip or two from a sizeable town in the given state, with no other like it there."""
    first = alike[0]
    return (
        first.region in states
        and len(spelling) >= SHORT_NAME
        and first.place.population >= CITY / 2
        and OSA.distance(name_key(spelling), first.key) <= (1 if len(spelling) < LONG_NAME else 2)
        and all(
            town.score * CLEAR_LEAD < first.score or _near(town, first, SAME_TOWN_KM)
            for town in alike
        )
    )
