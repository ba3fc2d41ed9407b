"""What is stored beside a profile so that it can be found without casting its chart.

Only what holds for life is stored. A change here needs a migration that fills it in again.
"""

import datetime as dt
from collections.abc import Collection, Iterator
from functools import lru_cache
from typing import Any, Protocol

from charts.jyotish.birth import Birth
from charts.jyotish.chart import Chart
from charts.jyotish.dashas import CYCLE_YEARS, YEARS, lords_from, mahadashas
from charts.jyotish.dignity import dignity, is_combust
from charts.jyotish.kundli import cast
from charts.jyotish.mangal import mangal_from
from charts.jyotish.options import Options
from charts.jyotish.terms import PLANETS, THE_FIVE, Graha
from charts.jyotish.yogas import yogas
from charts.language.spelling import letters, plain

EPOCH = dt.datetime(2000, 1, 1, tzinfo=dt.UTC)
_OF_THE_CHART = {"date", "time", "lat", "lon", "utc_offset", "ayanamsa", "node", "dasha_year"}


class Named(Protocol):
    name: Any
    notes: Any


def columns(
    profile: Named, birth: Birth, options: Options, changed: Collection[str] | None = None
) -> dict[str, object]:
    """Those that follow from the fields that have changed, or all."""
    found: dict[str, object] = {}
    if changed is None or {"name", "place", "date"} & set(changed):
        found["found_by"] = folded(f"{profile.name} {birth.place} {birth.date.year}")
    if changed is None or "notes" in changed:
        found["found_by_notes"] = folded(profile.notes)
    if changed is None or _OF_THE_CHART & set(changed):
        found["features"], found["dasha_least"], found["dasha_most"] = _of_chart(birth, options)
    return found


def folded(text: str) -> str:
    """Without case or accents."""
    return letters.__wrapped__(plain(text))  # uncached, since notes are long and private


def tag(point: str, what: str, value: object = "") -> str:
    """Short, since a search reads every profile's. `what` is "sign", "nakshatra", "house"..."""
    return f" {point[:2]}{what[0]}{value} "


@lru_cache(maxsize=64)
def _of_chart(birth: Birth, options: Options) -> tuple[str, float, float]:
    """The tags that hold at any hour that the birth could have been, and its place in the dashas.

    That place is the years since the Ketu mahadasha began, at EPOCH: its least and its most.
    """
    charts = cast(birth, options).charts
    sure = set.intersection(*(set(_tags(chart)) for chart in charts))
    least, most = _place_in_cycle(charts[0]), _place_in_cycle(charts[-1])
    return (
        f" {' '.join(sorted(map(str.strip, sure)))} ",
        least,
        least + (most - least) % CYCLE_YEARS,
    )


def years_before(lord: Graha, first: Graha = Graha.KETU) -> int:
    order = lords_from(first)
    return sum(YEARS[each] for each in order[: order.index(lord)])


def _place_in_cycle(chart: Chart) -> float:
    first, year = mahadashas(chart)[0], dt.timedelta(days=chart.options.dasha_year.days)
    return ((EPOCH - first.start) / year + years_before(first.lord)) % CYCLE_YEARS


def _tags(chart: Chart) -> Iterator[str]:
    for graha, position in chart.grahas.items():
        yield tag(graha, "sign", int(position.sign))
        yield tag(graha, "nakshatra", position.nakshatra)
        if chart.lagna:
            yield tag(graha, "house", position.sign.counted_from(chart.lagna.sign))
        if graha in PLANETS and (standing := dignity(graha, position)):
            yield tag(graha, "dignity", standing[:2])
        if graha in THE_FIVE and position.retrograde:
            yield tag(graha, "retrograde")
        if graha in PLANETS[1:] and is_combust(chart, graha):
            yield tag(graha, "combust")
    yield from (tag("", "yoga", each.key) for each in yogas(chart))
    if chart.lagna:
        yield tag("lagna", "sign", int(chart.lagna.sign))
        yield tag("lagna", "nakshatra", chart.lagna.nakshatra)
        yield tag("", "manglik", int(mangal_from(chart, chart.lagna.sign).present))
