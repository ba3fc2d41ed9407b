"""The table of the lagna and the nine grahas, saying only what the birth details settle."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from charts.jyotish.dignity import dignity, is_combust
from charts.jyotish.drishti import aspected_houses, aspected_signs
from charts.jyotish.kundli import Kundli
from charts.jyotish.position import Position
from charts.jyotish.terms import Graha
from charts.jyotish.vargas import is_vargottama
from charts.language.names import degrees
from charts.wording import either, words


@dataclass(frozen=True, slots=True)
class GrahaRow:
    name: str
    sign_number: int | None  # None where the sign is open
    sign: str
    degree: str
    nakshatra: str
    pada: int | None
    house: int | None = None
    retrograde: bool = False
    dignity: str = ""
    states: tuple[str, ...] = ()
    rules: str = ""
    aspects: str = ""


def graha_rows(kundli: Kundli) -> list[GrahaRow]:
    rows = [_graha_row(kundli, graha) for graha in Graha]
    if kundli.exact and (lagna := kundli.exact.lagna):
        rows.insert(0, _lagna_row(lagna))
    return rows


def _lagna_row(lagna: Position) -> GrahaRow:
    return GrahaRow(
        name=words().term("lagna"),
        sign_number=lagna.sign.value,
        sign=words().sign(lagna.sign),
        degree=degrees(lagna.degree),
        nakshatra=words().nakshatra(lagna.nakshatra),
        pada=lagna.pada,
        house=1,
        states=(_("vargottama"),) if is_vargottama(lagna) else (),
    )


def _graha_row(kundli: Kundli, graha: Graha) -> GrahaRow:
    names, exact = words(), kundli.exact
    positions = [chart.grahas[graha] for chart in kundli.charts]
    sign = kundli.certain(lambda chart: chart.sign(graha))
    dignities = [names.term(found) for at in positions if (found := dignity(graha, at))]
    if exact:
        degree, aspects = degrees(positions[0].degree), _listed(aspected_houses(exact, graha))
    elif sign:
        degree = _degree_range(positions)
        aspects = _listed(map(names.sign, aspected_signs(kundli.charts[0], graha)))
    else:
        degree = aspects = ""
    return GrahaRow(
        name=names.term(graha),
        sign_number=sign.value if sign else None,
        sign=either(names.sign(at.sign) for at in positions),
        degree=degree,
        nakshatra=either(names.nakshatra(at.nakshatra) for at in positions),
        pada=positions[0].pada if len({at.part(108) for at in positions}) == 1 else None,
        house=exact.house(graha) if exact else None,
        retrograde=all(at.retrograde for at in positions),
        dignity=either(dignities) if dignities else "",
        states=_states(kundli, graha),
        rules=_listed(exact.houses_ruled(graha)) if exact else "",
        aspects=aspects,
    )


def _states(kundli: Kundli, graha: Graha) -> tuple[str, ...]:
    retrograde = kundli.possible(lambda chart: chart.grahas[graha].retrograde)
    combust = kundli.possible(lambda chart: is_combust(chart, graha))
    states = []
    if any(retrograde):
        states.append(_("retrograde") if all(retrograde) else _("retrograde for part of the day"))
    if any(combust):
        states.append(_("combust") if all(combust) else _("combust for part of the day"))
    if kundli.exact and is_vargottama(kundli.exact.grahas[graha]):
        states.append(_("vargottama"))
    return tuple(states)


def _degree_range(positions: Sequence[Position]) -> str:
    """Whole degrees, since minutes would claim a precision that a whole day does not have."""
    passed = [int(at.degree) for at in positions]
    low, high = min(passed), max(passed)
    return f"{low}°" if low == high else f"{low}–{high}°"


def _listed(values: Iterable[object]) -> str:
    return ", ".join(map(str, values))
