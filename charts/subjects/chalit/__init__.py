"""The bhava chalit: which of Sripati's unequal houses holds each graha."""

from charts.jyotish.bhavas import Bhavas, house_among, sripati
from charts.jyotish.terms import GRAHAS, Graha
from charts.subjects import placements
from charts.subjects.sheet import Given
from charts.subjects.subject import Entry, Subject, working

SUBJECT = Subject("chalit", order=72, tab="bhavas")


def _against_the_rasi(entry: Entry) -> dict[str, object]:
    stays = placements.house(entry.sheet, entry.args[0]) == entry.value
    return {"variant": "clause" if stays else "shifts"}


@SUBJECT.value(GRAHAS, kind="nth", under="chalit", context=_against_the_rasi)
def house(given: Given, graha: Graha) -> int:
    return house_among(bhavas.compute(given).starts, given.chart.grahas[graha])


@working
def bhavas(given: Given) -> Bhavas:
    return sripati(given.timed)
