"""The arudha of each house: how its matters appear to the world."""

from charts.jyotish.jaimini import arudha
from charts.jyotish.terms import HOUSES, Sign
from charts.subjects.sheet import Given
from charts.subjects.subject import Subject

SUBJECT = Subject("arudhas", order=76, tab="jaimini")


@SUBJECT.value(HOUSES)
def pada(given: Given, house: int) -> Sign:
    return arudha(given.timed, given.lagna.sign.nth(house))
