"""A small, literal detector of placements, to hold replies to the reference rows.

It reads only plain statements of a sign, house, nakshatra or running mahadasha, and passes over
whatever is hedged, negated or general. So it misses much, and what it reports is nearly always so.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from evaluation.scoring.reference import Truth
from evaluation.scoring.terms import LETTER, SIGNS, Term, sentences, terms_in, tidy, word

# Neither changes what is stated: "your Mars, which is in Virgo (Kanya)".
_ASIDE = re.compile(r"\([^()]{0,40}\)|, which(?= is in)")
_PIECE = re.compile(rf"{LETTER}+|[^\s']")


@dataclass(frozen=True, slots=True)
class Statement:
    sentence: str
    true: bool  # of every placement in it


def statements(reply: str, truth: Truth) -> list[Statement]:
    """One for each sentence that states a placement."""
    found = []
    for sentence in sentences(reply):
        text = _ASIDE.sub("", tidy(sentence))
        if not word("not_plain").search(text) and (verdicts := list(_verdicts(text, truth))):
            found.append(Statement(sentence, all(verdicts)))
    return found


def false_statements(reply: str, truth: Truth) -> list[str]:
    return [each.sentence for each in statements(reply, truth) if not each.true]


def _verdicts(text: str, truth: Truth) -> Iterator[bool]:
    terms = terms_in(text)
    personal, present = word("personal").search(text), word("present").search(text)
    transit = word("transit").search(text)
    for point, place in _pairs(text, terms):
        between = text[point.end : place.start]
        if not (personal or present or ":" in between or word("copula").search(between)):
            continue
        if place.kind == "house" and (transit or present or word("counted_from").search(text)):
            continue
        if place.kind == "nakshatra" and truth.chart and not truth.time_known:
            continue
        in_sky = truth.sky.place(point.name, place.kind) == place.name
        if transit:
            yield in_sky or bool(personal and _is_natal(point, place, truth))
        else:
            may_be_sky = place.kind != "house" and bool(present or not personal)
            yield _is_natal(point, place, truth) or (may_be_sky and in_sky)
    if personal and not (transit or truth.partner or word("counted_from").search(text)):
        yield from _house_signs(text, terms, truth)
    if present and personal and not truth.partner:
        lord = truth.chart.dasha_lord(truth.sky.instant) if truth.chart else None
        yield from (name == lord for name in _dasha_lords(text, terms))


def _is_natal(point: Term, place: Term, truth: Truth) -> bool:
    if not truth.time_known and (point.name == "lagna" or place.kind == "house"):
        return False
    charts = (chart for chart in (truth.chart, truth.partner) if chart)
    return any(chart.place(point.name, place.kind) == place.name for chart in charts)


def _house_signs(text: str, terms: list[Term], truth: Truth) -> Iterator[bool]:
    """As in "your 10th house is Gemini"."""
    for house, sign in pairwise(terms):
        joined = text[house.end : sign.start] in (" is ", " mein ", " में ")
        if joined and (house.kind, sign.kind) == ("house", "sign"):
            lagna = truth.chart.points["lagna"]["sign"] if truth.chart and truth.time_known else 0
            yield lagna > 0 and SIGNS[(lagna + int(house.name) - 2) % 12] == sign.name


def _pairs(text: str, terms: list[Term]) -> Iterator[tuple[Term, Term]]:
    """Each graha with the places that are joined to it by linking words alone."""
    point: Term | None = None
    for before, term in pairwise(terms):
        gap = _PIECE.findall(text[before.end : term.start])
        if term.kind == "graha":
            # "Your Gemini Moon", and "saatve bhav mein Guru" where no graha came before.
            inverted = point is None and gap and word("inside").fullmatch(gap[-1]) and _links(gap)
            if before.kind != "graha" and (inverted or (not gap and before.kind == "sign")):
                yield term, before
            point = None
            continue
        if before.kind == "graha":
            point = before if _links(gap, ":") else None
        elif not _links(gap, ","):
            point = None
        names_a_lord = word("lord").search(text[term.end : term.end + 12])
        if point and not names_a_lord:
            yield point, term


def _links(gap: list[str], mark: str = "") -> bool:
    return all(piece == mark or word("link").fullmatch(piece) for piece in gap)


def _dasha_lords(text: str, terms: list[Term]) -> Iterator[str]:
    grahas = [term for term in terms if term.kind == "graha"]
    for period in word("mahadasha").finditer(text):
        before = [t for t in grahas if text[t.end : period.start()] in (" ", "'s ", " ki ", " की ")]
        after = [t for t in grahas if text[period.end() : t.start] in (" is ", " of ", ": ")]
        yield from (term.name for term in (before or after))
