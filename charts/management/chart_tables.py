"""A kundli as tables for the terminal."""

import datetime as dt
from collections.abc import Iterator

from rich.console import RenderableType
from rich.table import Table

from charts.graha_table import graha_rows
from charts.jyotish.ashtakavarga import Ashtakavarga, ashtakavarga
from charts.jyotish.certainty import certainty, nakshatras_of_day, signs_of_day
from charts.jyotish.chart import Chart
from charts.jyotish.dashas import mahadashas, possible_mahadashas, running
from charts.jyotish.kundli import Kundli
from charts.jyotish.mangal import MangalTest, mangal
from charts.jyotish.panchang import birth_panchang
from charts.jyotish.terms import SIGNS, Graha
from charts.jyotish.vargas import DIVISIONS, varga
from charts.jyotish.yogas import certain_yogas
from charts.language.wording import Wording
from charts.management.terminal import clock, table
from charts.wording import birth_line, either


def chart_tables(kundli: Kundli, now: dt.datetime) -> Iterator[RenderableType]:
    yield birth_line(kundli.birth)
    yield Wording().conventions(kundli.options) + "\n"
    yield _grahas(kundli)
    yield _certainty(kundli)
    yield _panchang(kundli)
    if chart := kundli.exact:
        yield _dashas(chart, kundli.birth.clock, now)
        yield _vargas(chart)
        if points := ashtakavarga(chart):
            yield _ashtakavarga(points)
    else:
        yield _dasha_ranges(kundli, now)
    yield _yogas(kundli)
    yield table("Mangal dosha", ["From", "Finding"], mangal_rows(kundli))


def mangal_rows(kundli: Kundli) -> list[tuple[str, str]]:
    def finding(test: MangalTest | None) -> str:
        if test is None:
            return "Needs the birth time."
        verdict = "Present" if test.present else "Absent"
        eased = "".join(f" Cancelled: {Wording().rule(rule)}" for rule in test.cancellations)
        return f"{verdict}: Mars is in the {Wording().ordinal(test.house)}.{eased}"

    found = [mangal(chart) for chart in kundli.charts]
    tests: dict[str, set[MangalTest | None]] = {
        "Lagna": {each.from_lagna for each in found},
        "Moon": {each.from_moon for each in found},
        "Venus": {each.from_venus for each in found},
    }
    return [
        (origin, finding(possible.pop()) if len(possible) == 1 else "Depends on the birth time.")
        for origin, possible in tests.items()
    ]


def _grahas(kundli: Kundli) -> Table:
    rows = (
        (
            row.name,
            f"{row.sign} {row.degree}",
            f"{row.nakshatra} {row.pada or ''}",
            row.house,
            ", ".join(filter(None, (row.dignity, *row.states))),
        )
        for row in graha_rows(kundli)
    )
    return table("Grahas", ["", "Sign", "Nakshatra, pada", "House", "State"], rows)


def _certainty(kundli: Kundli) -> Table:
    words, zone = Wording(), kundli.birth.clock
    if sure := certainty(kundli):
        signs = [("Lagna", sure.lagna), ("Navamsa lagna", sure.navamsa_lagna)]
        stars = [sure.moon_nakshatra]
    else:
        signs = [("Moon sign", span) for span in signs_of_day(kundli)]
        stars = list(nakshatras_of_day(kundli))
    found = [(label, words.sign(s.value), s.start, s.end) for label, s in signs]
    found += [("Moon nakshatra", words.nakshatra(s.value), s.start, s.end) for s in stars]
    rows = (
        (what, value, clock(start, zone), clock(end, zone)) for what, value, start, end in found
    )
    return table("How sure is this?", ["", "Is", "For a birth from", "Until"], rows)


def _panchang(kundli: Kundli) -> Table:
    words, found = Wording(), [birth_panchang(kundli.birth, chart) for chart in kundli.charts]
    row = (
        either(words.vara(each.vara) for each in found),
        either(words.tithi(each.limbs.tithi) for each in found),
        either(words.nitya_yoga(each.limbs.yoga) for each in found),
        either(words.karana(each.limbs.karana) for each in found),
        f"{found[0].sunrise:%H:%M}" if found[0].sunrise else "None that day",
    )
    return table("Panchang", ["Vara", "Tithi", "Yoga", "Karana", "Sunrise"], [row])


def _dashas(chart: Chart, zone: dt.tzinfo, now: dt.datetime) -> Table:
    words = Wording()
    current = " / ".join(words.term(period.lord) for period in running(chart, now))
    rows = (
        (
            words.term(period.lord),
            words.date(max(period.start, chart.instant).astimezone(zone).date()),
            words.date(period.end.astimezone(zone).date()),
            current if period.holds_at(now) else "",
        )
        for period in mahadashas(chart)
    )
    return table("Vimshottari dasha", ["Lord", "From", "Until", "Running now"], rows)


def _dasha_ranges(kundli: Kundli, now: dt.datetime) -> Table:
    words = Wording()
    rows = (
        (words.term(each.lord), words.month(each.earliest_end), words.month(each.latest_end))
        for each in possible_mahadashas(kundli, now)
    )
    return table("Mahadasha that could be running", ["Lord", "Earliest end", "Latest end"], rows)


def _vargas(chart: Chart) -> Table:
    found = (varga(chart, division) for division in DIVISIONS)
    rows = ((f"D{each.division}", each.lagna, *each.signs.values()) for each in found)
    return table("Vargas (1 is Aries)", ["", *map(Wording().short, ("lagna", *Graha))], rows)


def _ashtakavarga(points: Ashtakavarga) -> Table:
    rows = [(Wording().term(planet), *row) for planet, row in points.planets.items()]
    headings = ["", *(str(sign.value) for sign in SIGNS)]
    return table("Ashtakavarga (1 is Aries)", headings, [*rows, ("Sarva", *points.sarva)])


def _yogas(kundli: Kundli) -> Table:
    words = Wording()
    rows = (
        (
            words.term(yoga.key),
            words.rule(yoga.rule)
            + (f" Cancelled: {words.rule(yoga.cancelled_by)}" if yoga.cancelled_by else ""),
        )
        for yoga in certain_yogas(kundli)
    )
    return table("Yogas", ["Yoga", "Why"], rows)
