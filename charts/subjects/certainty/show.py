"""The clock times of the birthplace between which each value holds."""

import datetime as dt
from collections.abc import Iterator
from typing import Any

from django.utils.translation import gettext as _

from charts.jyotish.birth import Birth
from charts.jyotish.search import Span
from charts.jyotish.terms import Graha
from charts.language.wording import Wording
from charts.subjects import certainty
from charts.subjects.parts import Fact, Facts, Json, Part, Text, instant_json
from charts.subjects.sheet import Sheet


def parts(sheet: Sheet, words: Wording) -> Iterator[Part]:
    birth, sure = sheet.people[0].birth, certainty.holds(sheet).known
    if sure is None or (born := birth.instant) is None:
        note = _(
            "We never guess a time. This is where the Moon was through that day, on the clock of "
            "the birthplace."
        )
        yield from (Text(note), Facts(moon_through_the_day(sheet, words)))
        return

    def interval(term: str, span: Span[Any], kind: str = "") -> Fact:
        # Rounded inwards, so that the value holds at both of the minutes shown.
        first = min(span.start + dt.timedelta(seconds=59), born)
        hours = _hours(first, max(span.end - dt.timedelta(seconds=1), born), birth, words)
        is_close = min(born - span.start, span.end - born) < certainty.CLOSE
        warning = _("Close to a change: five minutes could alter it.") if is_close else ""
        return Fact(f"{term}: {words.name(span.value, kind)}", "", hours, warning)

    yield Text(
        _(
            "Each of these holds for any birth between the two times, on the clock of the "
            "birthplace."
        )
    )
    lagna = interval(words.term("lagna"), sure.lagna)
    navamsa = interval(_("Navamsa lagna"), sure.navamsa_lagna)
    yield Facts([lagna, navamsa, interval(_("Birth star"), sure.moon_nakshatra, "star")])


def moon_through_the_day(sheet: Sheet, words: Wording) -> list[Fact]:
    """Each sign and nakshatra of the Moon on the day of birth, with the changeover."""
    birth, (signs, stars) = sheet.people[0].birth, _of_day(sheet)
    return [
        Fact(
            f"{term}: {words.name(span.value, kind)}",
            "",
            _hours(span.start, span.end, birth, words) if len(spans) > 1 else _("All day"),
        )
        for term, spans, kind in ((_("Moon sign"), signs, ""), (_("Birth star"), stars, "star"))
        for span in spans
    ]


def json(sheet: Sheet) -> Json:
    if sure := certainty.holds(sheet).known:
        names = ("lagna", "navamsa_lagna", "moon_nakshatra")
        return {"certainty": {name: _json(getattr(sure, name)) for name in names}}
    signs, stars = (list(map(_json, spans)) for spans in _of_day(sheet))
    return {"certainty": {"moon_signs": signs, "moon_nakshatras": stars}}


def _of_day(sheet: Sheet) -> list[tuple[Span[Any], ...]]:
    signs = certainty.signs_of_day(sheet, Graha.MOON).sure()
    return [signs, certainty.nakshatras_of_day(sheet, Graha.MOON).sure()]


def _json(span: Span[Any]) -> Json:
    return {"value": span.value, "start": instant_json(span.start), "end": instant_json(span.end)}


def _hours(start: dt.datetime, end: dt.datetime, birth: Birth, words: Wording) -> str:
    """Both ends are dated if either falls outside the day of birth."""
    ends = [each.astimezone(birth.clock) for each in (start, end)]
    times = [words.time(each.time()) for each in ends]
    if any(each.date() != birth.date for each in ends):
        times = [f"{words.time(each.time())}, {words.short_date(each.date())}" for each in ends]
    return words.between(*times)
