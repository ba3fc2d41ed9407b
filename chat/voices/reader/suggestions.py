"""Three questions to offer next, which fit her chart and what was just said."""

import datetime as dt
from collections.abc import Iterator, Mapping
from typing import Any

from charts.jyotish import ephemeris
from charts.jyotish.dashas import possible_mahadashas
from charts.jyotish.sade_sati import phase
from charts.jyotish.terms import Graha
from charts.jyotish.yogas import certain_yogas
from charts.language.wording import Wording
from charts.person import Person
from chat.voices.reader.query import recalled
from chat.voices.reader.understanding import understand

_AFTER = {
    "placement": ("self", "lagna"),
    "lagna": ("chart_ruler", "self"),
    "dasha": ("next_dasha", "year"),
    "today": ("week", "panchang"),
    "outlook": ("dasha",),
    "reading": ("dasha",),
    "match": ("both_manglik", "nadi"),
    "sade_sati": ("saturn_moves",),
    "panchang": ("today",),
}
_WITHOUT_CHART = ("moon_sign", "today", "western", "what_is_nakshatra", "panchang", "what_is_dasha")
_ANY_CHART = ("career", "today", "love", "dasha", "strongest", "money", "year", "self", "yogas")
_NEED_A_TIME = ("lagna", "chart_ruler")


def suggest(
    subject: Person | None, thread: Mapping[str, Any], at: dt.datetime, lang: str = "en"
) -> tuple[str, ...]:
    wording = Wording(lang)
    offered = list(dict.fromkeys(_candidates(subject, thread, at, wording)))
    asked = set(thread.get("asked", ()))
    # Sorting is stable, so what she has not asked yet keeps its order at the front.
    offered.sort(key=lambda question: _was_asked(question, asked))
    return tuple(offered[:3])


def _was_asked(question: str, asked: set[str]) -> bool:
    query = understand(question).queries[0]
    if "next" in query.cues or query.kind in ("more", "term", "yoga"):
        return False
    return asked.issuperset(query.cues.only("topic") or [query.kind])


def _candidates(
    subject: Person | None, thread: Mapping[str, Any], at: dt.datetime, wording: Wording
) -> Iterator[str]:
    def worded(*keys: str) -> Iterator[str]:
        timed = subject is not None and subject.birth.time is not None
        return (wording.say(f"suggest.{key}") for key in keys if timed or key not in _NEED_A_TIME)

    if subject is None:
        yield from worded(*_WITHOUT_CHART)
        return
    if last := recalled(thread.get("last")):
        if thread.get("passages") and last.kind not in ("term", "match"):
            yield from worded("more")
        yield from worded(*_AFTER.get(last.kind, ())[: 1 if thread.get("passages") else 2])
    kundli = subject.kundli
    saturn = ephemeris.position(Graha.SATURN, at, subject.options).sign
    season = kundli.certain(lambda chart: phase(chart.moon.sign, saturn))
    yield from worded(_ANY_CHART[0])
    if len(ranges := possible_mahadashas(kundli, at)) == 1:
        yield wording.say("suggest.own_dasha", graha=ranges[0].lord)
    if season and season.is_sade_sati:
        yield from worded("sade_sati")
    yield from worded(*_ANY_CHART)
    if certain_yogas(kundli):
        yield from worded("yogas")
