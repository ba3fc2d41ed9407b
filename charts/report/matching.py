"""The 36 points of a match, as ranges wherever an unknown birth time leaves them open."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from charts.jyotish.kundli import Kundli
from charts.jyotish.mangal import cancels_mutually, mangal
from charts.jyotish.matching import Koota, possible_matches
from charts.wording import either, meaning, words


@dataclass(frozen=True, slots=True)
class KootaRow:
    name: str
    meaning: str
    bride: str
    groom: str
    points: str
    maximum: int


@dataclass(frozen=True, slots=True)
class Score:
    lowest: float
    highest: float
    total: str
    bands: tuple[str, ...]  # one, unless the range crosses a traditional threshold
    kootas: tuple[KootaRow, ...]
    exceptions: tuple[str, ...]
    possible_exceptions: tuple[str, ...]  # those that hold at only some times of birth
    both_manglik: bool | None


def score(bride: Kundli, groom: Kundli) -> Score:
    matches, names = possible_matches(bride, groom), words()
    rules = dict.fromkeys(rule for each in matches for rule in each.exceptions)
    certain = [rule for rule in rules if all(rule in each.exceptions for each in matches)]
    return Score(
        lowest=matches[0].total,
        highest=matches[-1].total,
        total=_spread(each.total for each in matches),
        bands=tuple(dict.fromkeys(each.band for each in matches)),
        kootas=tuple(map(_row, zip(*(each.kootas for each in matches), strict=True))),
        exceptions=tuple(map(names.rule, certain)),
        possible_exceptions=tuple(names.rule(rule) for rule in rules if rule not in certain),
        both_manglik=cancels_mutually(mangal(bride.charts[0]), mangal(groom.charts[0])),
    )


def _row(versions: Sequence[Koota]) -> KootaRow:
    key = versions[0].key
    return KootaRow(
        words().term(key),
        meaning(key),
        _compared(key, [koota.bride for koota in versions]),
        _compared(key, [koota.groom for koota in versions]),
        _spread(koota.points for koota in versions),
        versions[0].maximum,
    )


def _compared(key: str, values: Sequence[str | int]) -> str:
    if key in ("tara", "bhakoot"):
        counts = {"count": either(map(str, sorted(values)))}
        if key == "tara":
            return _("Stars to the other: %(count)s") % counts
        return _("Signs to the other: %(count)s") % counts
    terms, names = [str(value) for value in values], words()
    if key in ("gana", "nadi"):
        return either(f"{names.term(term)} ({meaning(term)})" for term in terms)
    return either(map(names.term, terms))


def _spread(points: Iterable[float]) -> str:
    ordered = sorted(set(points))
    return f"{ordered[0]:g}" if len(ordered) == 1 else f"{ordered[0]:g}–{ordered[-1]:g}"
