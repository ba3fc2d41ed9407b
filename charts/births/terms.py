"""Cuts text into the runs of words that could name a town or a region."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from charts.births.index import DISTRICT_SCORE
from charts.births.lookup import Lookup
from charts.births.place import Candidate
from charts.births.scan import USED, tidy
from charts.births.text import LETTER, cue, entries, meanings, name_key, pattern
from charts.language.words import word_lists

MAX_WORDS = 60
MAX_NAME_WORDS = 5
OBSCURE_SCORE = 15_000  # below this a name is as likely a stray word or an unlisted village
CITY = 100_000
METROPOLIS = 1_000_000

_CUES = word_lists("births")["cues"]
_FILLER_CUES = """filler birth oclock minutes hours or day_word time_word before_time approximate
open_ended before_place building question topic chart correction restart yes name residence
clause pronoun possessive"""
FILLER = frozenset(
    {word for name in _FILLER_CUES.split() for word in entries(_CUES[name]) if " " not in word}
    | meanings("relations").keys()
    | meanings("months").keys()
)
_GENERIC = frozenset(entries(_CUES["generic_place"]))

WORD = re.compile(rf"(?:[A-Za-z]\.){{1,3}}[A-Za-z](?![{LETTER}])|[{LETTER}]+(?:['&][{LETTER}]+)*")
_BEFORE_PLACE = pattern(cue("before_place"))
_BUILDING = pattern(cue("building"))
_BIRTH = pattern(cue("birth"))
_HYPHENATED = re.compile(rf"(?<![{LETTER}])[{LETTER}]+(?:-[{LETTER}]+)+")
_JOINER = re.compile(r"[ .-]{0,2}| & ")


@dataclass(frozen=True, slots=True)
class Term:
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


def names_a_place(text: str, index: Lookup) -> bool:
    """A quick test, with no spelling suggestions, for a region or a town of some size."""
    return any(term.is_known and len(term.text) > 2 for term in _terms(text, index))


def address_terms(text: str, index: Lookup) -> list[Term]:
    """The terms that belong to the address, without names of people and buildings."""
    terms = _with_hyphens_joined(list(_terms(text, index)), text)
    return _from_cue(_without_buildings(terms, text), text)


def _with_hyphens_joined(terms: list[Term], text: str) -> list[Term]:
    """A piece of an unlisted "Veuxhaulles-sur-Aube" is not the small town that it spells."""
    for chain in _HYPHENATED.finditer(text):
        pieces = [term for term in terms if chain.start() <= term.start < chain.end()]
        is_slight = all(not t.towns or t.towns[0].score < CITY for t in pieces)
        if len(pieces) > 2 and is_slight and not (pieces[0].towns or pieces[-1].regions):
            at = terms.index(pieces[0])
            terms[at : at + len(pieces)] = [Term(chain[0], *chain.span())]
    return terms


def _terms(text: str, index: Lookup) -> Iterator[Term]:
    words = list(WORD.finditer(text))[:MAX_WORDS]
    previous: Term | None = None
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


def _longest_term(words: list[re.Match[str]], text: str, index: Lookup) -> Term:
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
            # "The Hague" and "Bokaro Steel City", but not "in Dore".
            if is_filler[0] or (is_filler[-1] and length == 2):
                spelt = text[start:end].lower()
                towns = [t for t in towns if _same_words(t.place.name, spelt)]
        elif len(key) < 3:
            people = METROPOLIS if key.isascii() else CITY
            towns = [town for town in towns if town.main and town.place.population > people]
        if towns or index.regions(key):
            return Term(text[start:end], start, end, tuple(towns), index.regions(key))
    return Term(words[0][0], start, words[0].end())


def _has_region_after(term: Term, words: list[re.Match[str]], text: str, index: Lookup) -> bool:
    """Whether an everyday word is a city after all: "Reading, UK"."""
    cities = [town for town in term.towns if town.main and town.place.population >= CITY]
    if not cities or not words:
        return False
    regions = _longest_term(words[:MAX_NAME_WORDS], text, index).regions
    return any(city.within(regions) for city in cities)


def _same_words(name: str, typed: str) -> bool:
    return WORD.findall(tidy(name).lower()) == WORD.findall(typed)


def _is_state_code(term: Term, town: Term | None, text: str) -> bool:
    """Whether "OR", "in" or "ME" after a town is its state rather than the everyday word."""
    if town is None or not any(candidate.within(term.regions) for candidate in town.towns):
        return False
    gap = text[town.end : term.start]
    if gap.strip(" ,("):
        return False
    is_last = not WORD.match(text[term.end :].lstrip(" "))
    return term.text.isupper() or (is_last and ("," in gap or term.text.lower() != "me"))


def _without_buildings(terms: list[Term], text: str) -> list[Term]:
    """Drop the names of hospitals and roads, which borrow the names of other towns."""
    kept = list(terms)
    for building in _BUILDING.finditer(text):
        edge = building.end()
        for term in reversed(terms):
            gap = text[term.end : min(edge, building.start())]
            is_town = term.start < building.start() < term.end and term.towns  # Mira Road
            if is_town:
                break
            if term in kept and term.end <= edge and not gap.strip(" ."):
                kept.remove(term)
                edge = term.start
    if len(kept) < len(terms) and all(term.regions and not term.towns for term in kept):
        # With no other town, "Leicester Royal Infirmary" is in Leicester.
        first = next(term for term in terms if term not in kept)
        if first.towns and first.towns[0].place.population >= CITY:
            return [first, *kept]
    return kept or terms


def _from_cue(terms: list[Term], text: str) -> list[Term]:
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
