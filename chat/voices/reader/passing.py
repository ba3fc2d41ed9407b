"""Sentences about the grahas as they pass over her chart."""

import datetime as dt

from charts.jyotish.terms import THE_FIVE, Graha
from charts.jyotish.transits import Transit
from charts.subjects import transits
from charts.subjects.sheet import Sheet
from chat.voices.reader import days
from chat.voices.reader.page import Page


def transit_sentence(page: Page, sky: Sheet, graha: Graha, when: str) -> str:
    """Where a graha is, counted from her Moon and lagna as far as those are known."""
    moon, lagna = transits.from_moon(sky, graha).known, transits.from_lagna(sky, graha).known
    key = "sky.from_both" if lagna else "sky.from_moon" if moon else "sky.in_sign"
    sign, verb = transits.sign(sky, graha).one, days.verb(page, sky.setting.at)
    return page.say(
        key, graha=graha, sign=sign, when=when, verb=verb, from_moon=moon, from_lagna=lagna
    )


def read_transit(page: Page, sky: Sheet, graha: Graha) -> bool:
    """False where there is no Moon to count from."""
    house = transits.from_moon(sky, graha).known
    if house and not page.lore(f"gochar.{graha}.{house}"):
        key = "sky.star_mood" if graha is Graha.MOON else "sky.as_before"
        page.add(key, star=transits.nakshatra(sky, graha).one, when=page.say("sky.meanwhile"))
    return house is not None


def going_back(sky: Sheet) -> list[Graha]:
    return [graha for graha in THE_FIVE if transits.retrograde(sky, graha).one]


def retrograde_sentence(page: Page, sky: Sheet, when: str) -> str:
    grahas = going_back(sky)
    return page.say("sky.retrograde" if grahas else "sky.none_retrograde", grahas=grahas, when=when)


def change_sentence(page: Page, change: Transit) -> str:
    # A minute on, so that the sky consulted is the one after the change.
    page.moments.append(change.instant + dt.timedelta(minutes=1))
    return page.item(transits.coming, change)
