"""Finds the one place that some words name: "Apollo Hospital, Andheri West, Mumbai, MH"."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import zip_longest
from typing import TYPE_CHECKING

from rapidfuzz.distance import OSA

from charts.births.index import DISTRICT_SCORE
from charts.births.place import Candidate, Place, Problem
from charts.births.scan import USED, tidy
from charts.births.text import LETTER, cue, entries, load, meanings, name_key, pattern

if TYPE_CHECKING:
    from charts.births.places import PlaceIndex

MAX_WORDS = 60
MAX_NAME_WORDS = 5
MAX_CHOICES = 6
CLEAR_LEAD = 10  # times the runner-up's score
NAMESAKE_LEAD = 100  # within this, our pick is read back
SAME_TOWN_KM = 20
SAME_DISTRICT_KM = 90
OBSCURE_SCORE = 15_000  # below this a name is as likely a stray word or an unlisted village
CITY = 100_000
METROPOLIS = 1_000_000
# Elsewhere a state's name usually means its capital.
FEDERATIONS = ("IN", "US", "CA", "AU", "GB", "PK")

_CUES = load("words")["cues"]
_FILLER_CUES = """filler birth oclock minutes hours or day_word time_word before_time approximate
open_ended before_place building question topic chart correction restart yes name residence
clause pronoun possessive"""
FILLER = frozenset(
    {word for name in _FILLER_CUES.split() for word in entries(_CUES[name]) if " " not in word}
    | meanings("relations").keys()
    | meanings("months").keys()
)
_SHARED_NAMES = frozenset(name_key(name) for name in entries(load("aliases")["shared"]))
_GENERIC = frozenset(entries(_CUES["generic_place"]))

WORD = re.compile(rf"(?:[A-Za-z]\.){{1,3}}[A-Za-z](?![{LETTER}])|[{LETTER}]+(?:['&][{LETTER}]+)*")
_BEFORE_PLACE = pattern(cue("before_place"))
_BUILDING = pattern(cue("building"))
_BIRTH = pattern(cue("birth"))
_OR = pattern(cue("or"))
_JOINER = re.compile(r"[ .-]{0,2}| & ")


@dataclass(frozen=True, slots=True)
class Found:
    result: Place | Problem
    typed: str = ""  # the words that we interpreted, where that should be read back
    regions: frozenset[str] = frozenset()  # when only a state or a country was named


@dataclass(frozen=True, slots=True)
class _Term:
    """A run of words that is a town's name, a region's, both or neither."""

    text: str
    start: int
    end: int
    towns: tuple[Candidate, ...] = ()
    regions: frozenset[str] = frozenset()

    @property
    def is_known(self) -> bool:
        return bool(self.regions) or any(town.score >= OBSCURE_SCORE for town in self.towns)


def content_words(text: str) -> list[str]:
    return [word for word in WORD.findall(text) if word.lower() not in FILLER]


def names_a_place(text: str, index: "PlaceIndex") -> bool:
    """A quick test, with no spelling suggestions, for a region or a town of some size."""
    return any(term.is_known and len(term.text) > 2 for term in _terms(text, index))


def read_place(text: str, index: "PlaceIndex") -> Found:
    """Read an address that stands alone."""
    return find_place(tidy(text), index)


def find_place(text: str, index: "PlaceIndex") -> Found:
    """Read the address in what a `Scan` has left over."""
    terms = _without_buildings(list(_terms(text, index)), text)
    terms = _from_cue(terms, text)
    names, regions = _split_regions(terms, index)
    if not names and not regions:
        return Found(Problem("incomplete", ""))
    if not names:
        narrowest = max(regions, key=lambda term: max(map(len, term.regions)))
        return Found(Problem("incomplete", narrowest.text), regions=narrowest.regions)
    inside = [replace(name, towns=_within(name.towns, regions)) for name in names]
    if any(name.towns for name in inside):
        return _choose(inside, regions, text)
    return _not_found(names, regions, index)


def _terms(text: str, index: "PlaceIndex") -> Iterator[_Term]:
    words = list(WORD.finditer(text))[:MAX_WORDS]
    previous: _Term | None = None
    while words:
        term = _longest_term(words[:MAX_NAME_WORDS], text, index)
        words = [word for word in words if word.start() >= term.end]
        if term.text.lower() in FILLER and not _has_region_after(term, words, text, index):
            if not _is_state_code(term, previous, text):
                continue
            term = replace(term, towns=())
        elif term.text.lower() in _GENERIC or len(term.text) == 1:
            continue
        previous = term
        yield term


def _longest_term(words: list[re.Match[str]], text: str, index: "PlaceIndex") -> _Term:
    start = words[0].start()
    count = 1
    while count < len(words) and _JOINER.fullmatch(
        text, words[count - 1].end(), words[count].start()
    ):
        count += 1
    for length in range(count, 0, -1):
        end = words[length - 1].end()
        key = name_key(text[start:end])
        towns = index.named(key)
        if length > 1:
            is_filler = [word[0].lower() in FILLER for word in words[:length]]
            if all(is_filler):
                continue
            if words[0][0].lower() in _GENERIC:  # "South Delhi" is Delhi
                towns = [town for town in towns if town.score != DISTRICT_SCORE]
            if is_filler[0] or is_filler[-1]:  # "The Hague", but not "in Dore"
                spelt = text[start:end].lower()
                towns = [t for t in towns if _same_words(t.place.name, spelt)]
        elif len(key) < 3:
            towns = [town for town in towns if town.main and town.place.population > METROPOLIS]
        if towns or index.regions(key):
            return _Term(text[start:end], start, end, tuple(towns), index.regions(key))
    return _Term(words[0][0], start, words[0].end())


def _has_region_after(
    term: _Term, words: list[re.Match[str]], text: str, index: "PlaceIndex"
) -> bool:
    """Whether an everyday word is a city after all: "Reading, UK"."""
    cities = [town for town in term.towns if town.main and town.place.population >= CITY]
    if not cities or not words:
        return False
    regions = _longest_term(words[:MAX_NAME_WORDS], text, index).regions
    return any(city.within(regions) for city in cities)


def _same_words(name: str, typed: str) -> bool:
    return WORD.findall(tidy(name).lower()) == WORD.findall(typed)


def _is_state_code(term: _Term, town: _Term | None, text: str) -> bool:
    """Whether "OR", "in" or "ME" after a town is its state rather than the everyday word."""
    if town is None or not any(candidate.within(term.regions) for candidate in town.towns):
        return False
    gap = text[town.end : term.start]
    if gap.strip(" ,("):
        return False
    is_last = not WORD.match(text[term.end :].lstrip(" "))
    return term.text.isupper() or (is_last and ("," in gap or term.text.lower() != "me"))


def _without_buildings(terms: list[_Term], text: str) -> list[_Term]:
    """Drop the names of hospitals and roads, which borrow the names of other towns."""
    kept = list(terms)
    for building in _BUILDING.finditer(text):
        edge = building.start()
        for term in reversed(terms):
            if term in kept and term.end <= edge and not text[term.end : edge].strip(" ."):
                kept.remove(term)
                edge = term.start
    return kept or terms


def _from_cue(terms: list[_Term], text: str) -> list[_Term]:
    """In "Anand, born at 9 am in Surat" the address starts at "in"."""
    end = 0
    for position, term in enumerate(terms):
        gap = text[end : term.start]
        is_new_part = USED in gap or "\n" in gap or _BIRTH.search(gap)
        is_region = term.regions and not term.towns
        if position and is_new_part and not is_region and _BEFORE_PLACE.search(gap.split(USED)[-1]):
            earlier = [t for t in terms[:position] if t.towns]
            # "in Pune at 9 am at Ruby Hall" has already given its place.
            if not (earlier and _BEFORE_PLACE.search(text[: earlier[0].start].split(USED)[-1])):
                return terms[position:]
        end = term.end
    return terms


def _split_regions(terms: list[_Term], index: "PlaceIndex") -> tuple[list[_Term], list[_Term]]:
    names: list[_Term] = []
    regions: list[_Term] = []
    for term, following in zip_longest(terms, terms[1:]):
        towns = [town for name in names for town in name.towns]
        if names and not term.is_known and len(term.text) > 4:
            term = replace(term, regions=index.regions_spelt_like(name_key(term.text)))
        if any(town.within(term.regions) for town in towns):
            regions.append(term)
        elif not term.regions or _is_town(term, following):
            names.append(term)
        elif len(term.text) > 2 or names or term.text.isupper():
            regions.append(term)
    return names, regions


def _is_town(term: _Term, following: _Term | None) -> bool:
    """Whether a name that a region also has means the town: Singapore does, Goa does not."""
    if not term.towns:
        return False
    if following and any(town.region in following.regions for town in term.towns):
        return True  # "Victoria, BC"
    first = term.towns[0]
    if first.main and first.within(term.regions) and first.place.population >= CITY / 4:
        return True
    return not any(len(code) == 2 or code[:2] in FEDERATIONS for code in term.regions)


def _within(towns: tuple[Candidate, ...], regions: list[_Term]) -> tuple[Candidate, ...]:
    return tuple(town for town in towns if all(town.within(term.regions) for term in regions))


def _rivals(term: _Term) -> list[Candidate]:
    """The likeliest town, and every other of that name that is too likely to pass over."""
    first = term.towns[0]
    is_shared = name_key(term.text) in _SHARED_NAMES
    rivals: list[Candidate] = []
    for town in term.towns:
        lead = CLEAR_LEAD if town.main and town.region != first.region else CLEAR_LEAD / 2
        is_close = town is first or town.score * lead > first.score
        if town.place.country_code == "IN" and not is_close:
            # Jeypore is a town of its own, as well as an old spelling of Jaipur.
            is_truer = town.main and not first.main and town.place.population >= CITY / 2
            is_close = is_truer or (is_shared and town.region != first.region)
        if is_close and not any(_near(town, rival, SAME_TOWN_KM) for rival in rivals):
            rivals.append(town)
    return rivals


def _near(one: Candidate, other: Candidate, km: float) -> bool:
    return one.place.km_from(other.place.lat, other.place.lon) < km


def _ask(typed: str, towns: list[Candidate]) -> Found:
    places = tuple(dict.fromkeys(town.place for town in towns))
    return Found(Problem("ambiguous", typed, places[:MAX_CHOICES]))


def _choose(names: list[_Term], regions: list[_Term], text: str) -> Found:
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
            return Found(beside[0].place if name.start < anchor.start else _host(anchor, beside[0]))
    rivals = _rivals(anchor)
    for name in known:
        # Before a city, a lesser name is usually a person's or a neighbourhood's.
        lead = CLEAR_LEAD if name.start < anchor.start else CLEAR_LEAD**2
        is_city = name.towns[0].place.population >= CITY
        if name is not anchor and is_city and name.towns[0].score * lead > rivals[0].score:
            rivals.append(name.towns[0])
    if len(rivals) > 1 or _is_doubtful(anchor, names, regions, text):
        return _ask(anchor.text, rivals + [name.towns[0] for name in known])
    place = rivals[0].place
    if len(names) > 1 and anchor is names[-1] and USED not in text[names[0].start : anchor.start]:
        return Found(place, text[names[0].start : anchor.end])  # a village and its nearest town
    return Found(place, anchor.text if _has_namesake(anchor) and not regions else "")


def _host(anchor: _Term, part: Candidate) -> Place:
    return next(town.place for town in anchor.towns if _near(town, part, SAME_DISTRICT_KM))


def _has_namesake(term: _Term) -> bool:
    first = term.towns[0]
    return any(
        town.main
        and town.score * NAMESAKE_LEAD > first.score
        and not _near(town, first, SAME_TOWN_KM)
        for town in term.towns
    )


def _is_doubtful(anchor: _Term, names: list[_Term], regions: list[_Term], text: str) -> bool:
    """Whether the match is too slight, or the words around it too strange, to accept unasked."""
    town = anchor.towns[0]
    has_state = any(town.region in term.regions for term in regions)
    if town.score == DISTRICT_SCORE or (town.score < OBSCURE_SCORE and not regions):
        return True
    if not town.main and not regions and town.score < CITY / 2:
        return True
    for name in names:
        if name is anchor:
            continue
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


def _not_found(names: list[_Term], regions: list[_Term], index: "PlaceIndex") -> Found:
    typed = " ".join(name.text for name in names[-MAX_NAME_WORDS:])
    states = max(
        (term.regions for term in regions),
        key=lambda codes: max(map(len, codes)),
        default=frozenset(),
    )
    elsewhere = [town for name in names for town in name.towns]
    alike: list[Candidate] = []
    for spelling in dict.fromkeys([typed, *(name.text for name in names[-3:])]):
        key = name_key(spelling)
        slips = 1 if len(key) < 7 else 2
        close = [t for t in index.spelt_like(key, states) if OSA.distance(key, t.key) <= slips]
        alike = alike or list(_within(tuple(close), regions))
        if alike and not elsewhere and _state_confirms(spelling, alike, states):
            return Found(alike[0].place, spelling)
    if alike or elsewhere:
        return _ask(typed, alike[:3] + elsewhere)
    return Found(Problem("invalid", typed))


def _state_confirms(spelling: str, alike: list[Candidate], states: frozenset[str]) -> bool:
    """A slip or two from a sizeable town in the given state, with no other like it there."""
    first = alike[0]
    return (
        first.region in states
        and first.place.population >= CITY / 2
        and OSA.distance(name_key(spelling), first.key) <= (1 if len(spelling) < 9 else 2)
        and all(
            town.score * CLEAR_LEAD < first.score or _near(town, first, SAME_TOWN_KM)
            for town in alike
        )
    )
