"""Days and hours for an undertaking."""

import datetime as dt

from charts.jyotish.almanac import muhurta
from charts.jyotish.almanac.days import DAY
from charts.jyotish.almanac.muhurta import OCCASIONS, Undertaking, Verdict
from charts.jyotish.almanac.personal import Native
from charts.person import Person
from charts.subjects.sheet import Given
from charts.subjects.subject import Subject, working

_A_SEARCH, _SEARCHES = 30 * DAY, 13

SUBJECT = Subject("muhurta", order=105, people=0)


def native(person: Person, name: str = "") -> Native:
    """With no birth time, the star or the sign is left out if it changed that day."""
    moons = [chart.moon for chart in person.kundli.charts]
    stars, signs = {moon.nakshatra for moon in moons}, {moon.sign for moon in moons}
    return Native(
        stars.pop() if len(stars) == 1 else None, signs.pop() if len(signs) == 1 else None, name
    )


@SUBJECT.value(tuple(key for key in OCCASIONS if key != "general"))
def day(given: Given, occasion: str) -> Verdict | None:
    """The first on or after the sheet's day, for anyone."""
    for start in (given.setting.date + _A_SEARCH * step for step in range(_SEARCHES)):
        what = Undertaking(occasion)
        if days := muhurta.search(given.calendar_site, what, start, start + _A_SEARCH - DAY):
            return days[0]
    return None


@working
def found(given: Given, what: Undertaking, first: dt.date, last: dt.date) -> tuple[Verdict, ...]:
    """The best first."""
    return tuple(muhurta.ranked(muhurta.search(given.site, what, first, last)))


@working
def judged(given: Given, what: Undertaking, date: dt.date) -> Verdict:
    return muhurta.judge(given.site, what, date)
