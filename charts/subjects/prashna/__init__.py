"""The chart of a question: the sky here and now, with its own lagna."""

from charts.jyotish.chart import Chart, chart_at
from charts.jyotish.terms import GRAHAS, Graha, Sign
from charts.subjects.sheet import Given
from charts.subjects.subject import Subject, working

SUBJECT = Subject("prashna", order=95, people=0, tab="prashna", is_local=True)


@SUBJECT.value()
def lagna(given: Given) -> Sign:
    rising = chart.compute(given).lagna
    assert rising is not None
    return rising.sign


@SUBJECT.value(GRAHAS, kind="nth", under="prashna")
def house(given: Given, graha: Graha) -> int:
    return sign.compute(given, graha).counted_from(lagna.compute(given))


@SUBJECT.value(GRAHAS, under="prashna", detail=True)
def sign(given: Given, graha: Graha) -> Sign:
    return given.setting.sky.sign(graha)


@working
def chart(given: Given) -> Chart:
    return chart_at(given.setting.at, given.place.lat, given.place.lon, given.setting.options)
