"""Saturn's seasons: Sade Sati, dhaiya and the return."""

import datetime as dt

from charts.jyotish import sade_sati
from charts.jyotish.sade_sati import Passage, Phase
from charts.jyotish.search import Span
from charts.jyotish.terms import Graha, Sign
from charts.subjects.sheet import Given, Sheet
from charts.subjects.subject import Subject, tense, working

# Saturn goes round in 29 years, so this holds the last passage and the next.
_ONE_ROUND = dt.timedelta(days=31 * 365.25)
_FIRST_RETURN_AFTER = dt.timedelta(days=20 * 365.25)

SUBJECT = Subject("saturn", order=60)


def _variant(passage: Passage, sheet: Sheet) -> str:
    if passage.start < sheet.people[0].kundli.charts[-1].instant:
        return "from_birth_past" if tense(passage, sheet) else "from_birth"
    return tense(passage, sheet)


@SUBJECT.value()
def phase(given: Given) -> Phase | None:
    return sade_sati.phase(given.chart.moon.sign, given.setting.sky.sign(Graha.SATURN))


@SUBJECT.value(shape="list", variant=_variant, shares="saturn.passage")
def sade_satis(given: Given) -> tuple[Passage, ...]:
    return passages.compute(given, "sade_sati", *_round_about(given))


@SUBJECT.value(shape="list", variant=_variant, shares="saturn.passage")
def dhaiyas(given: Given) -> tuple[Passage, ...]:
    return passages.compute(given, "dhaiya", *_round_about(given))


@working
def passages(given: Given, name: str, start: dt.datetime, end: dt.datetime) -> tuple[Passage, ...]:
    """Those of her life that touch the dates. `name` is "sade_sati", "dhaiya" or a Phase."""
    moon = given.chart.moon.sign
    signs = frozenset(s for s in Sign if (sade_sati.phase(moon, s) or "").startswith(name))
    return sade_sati.visits(signs, max(start, given.birth.day[1]), end, given.chart.options)


@working
def phases(
    given: Given, name: str, start: dt.datetime, end: dt.datetime
) -> tuple[Span[tuple[Span[Phase], ...]], ...]:
    """The same passages, with the phase of each stay in place of its sign."""

    def named(stays: tuple[Span[Sign], ...]) -> tuple[Span[Phase], ...]:
        found = ((sade_sati.phase(given.chart.moon.sign, stay.value), stay) for stay in stays)
        return tuple(Span(phase, stay.start, stay.end) for phase, stay in found if phase)

    whole = passages.compute(given, name, start, end)
    return tuple(Span(named(each.value), each.start, each.end) for each in whole)


@working
def returns(given: Given) -> tuple[Passage, ...]:
    """The one under way, and those to come within a round."""
    start = max(given.setting.at, given.birth.day[0] + _FIRST_RETURN_AFTER)
    natal = frozenset({given.chart.sign(Graha.SATURN)})
    return sade_sati.visits(natal, start, start + _ONE_ROUND, given.chart.options)


def _round_about(given: Given) -> tuple[dt.datetime, dt.datetime]:
    at = max(given.setting.at, given.birth.day[1])
    return at - _ONE_ROUND, at + _ONE_ROUND
