"""The dashas drawn to scale and listed to three levels, or those that could be running."""

import datetime as dt
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from django.utils.translation import gettext as _

from charts.jyotish.dashas import YEARS, Period
from charts.jyotish.terms import Graha
from charts.language.wording import Wording
from charts.subjects import dashas
from charts.subjects.parts import Drawing, Fact, Facts, Json, Life, Part, Stretch, Stretches, Text
from charts.subjects.sheet import Sheet

# Narrower than this, a band has no room for its label on a phone.
_LABELLED_FROM_PERCENT = 4.5


def parts(sheet: Sheet, words: Wording) -> Iterator[Part]:
    periods, life = dashas.mahadashas(sheet).known, Life(sheet, words)
    if periods is None:
        note = _(
            "Dashas are dated from the Moon's exact place at birth, so without the time they can "
            "be years out. This is what could be running now:"
        )
        lords = dashas.lord(sheet, 1).options
        yield from (Text(note), Facts([_open(sheet, lord, words) for lord in lords if lord]))
        return

    def stretches(among: Iterable[Period]) -> Iterator[Stretch]:
        for period in (each for each in among if each.end > life.born):
            shorter = stretches(period.parts()) if len(period.lords) < len(dashas.LEVELS) else ()
            yield life.stretch(words.term(period.lord), period, shorter)

    yield Drawing("dashas/timeline.html", _timeline(periods, life, words))
    if any(map(life.is_current, periods)):
        first, second, third = (words.term(each.lord) for each in dashas.running(sheet).sure())
        said = _(
            "On %(today)s: %(first)s mahadasha, %(second)s antardasha, %(third)s pratyantardasha."
        )
        names = {"first": first, "second": second, "third": third}
        yield Text(said % {"today": words.short_date(life.now), **names}, "notice")
    yield Stretches(list(stretches(periods)))


def json(sheet: Sheet) -> Json:
    """The nine from birth, dated in UTC."""
    listed = [
        {"lord": period.lord, "start": str(period.start.date()), "end": str(period.end.date())}
        for period in dashas.mahadashas(sheet).sure()[: len(YEARS)]
    ]
    return {"dashas": listed or None}


def _timeline(periods: Sequence[Period], life: Life, words: Wording) -> dict[str, Any]:
    """Lengths are percentages of the whole."""
    born, end = life.born, periods[-1].end

    def along(instant: dt.datetime) -> float:
        return 100 * (max(instant, born) - born) / (end - born)

    def band(period: Period) -> dict[str, Any]:
        left, width = along(period.start), along(period.end) - along(period.start)
        label = words.short(period.lord) if width >= _LABELLED_FROM_PERCENT else ""
        place = {"left": left, "width": width, "middle": left + width / 2}
        return {"label": label, "current": life.is_current(period), **place}

    return {
        "bands": [band(period) for period in periods],
        "today": along(life.now) if born <= life.now < end else None,
        "years": (life.birthday.year, end.astimezone(words.clock).year),
    }


def _open(sheet: Sheet, lord: Graha, words: Wording) -> Fact:
    ends = dashas.ends_if_running(sheet, lord)
    first, last = ends.map(lambda end: end.astimezone(words.clock).year).ends
    if first == last:
        when = _("ends in %(year)s") % {"year": first}
    else:
        when = _("ends between %(first)s and %(last)s") % {"first": first, "last": last}
    return Fact(words.term(lord), _("mahadasha"), when)
