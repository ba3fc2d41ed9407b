"""A day, a week, a month or a year, read from the grahas moving over her chart."""

import datetime as dt
from itertools import pairwise

from charts.jyotish.terms import THE_FIVE, Graha
from charts.jyotish.transits import Change, Transit
from charts.subjects import placements, transits
from charts.subjects.sheet import Sheet
from chat.question.cues import Cues
from chat.voices.reader import days
from chat.voices.reader.page import Page
from chat.voices.reader.periods import mention_dasha

_READ_FOR = {
    "week": (Graha.MERCURY, Graha.VENUS),
    "month": (Graha.SUN, Graha.MARS),
    "year": (Graha.JUPITER, Graha.SATURN),
}
_LISTED_FOR = {
    "week": (Graha.SUN, *THE_FIVE, Graha.RAHU),
    "month": (Graha.SUN, *THE_FIVE, Graha.RAHU),
    "year": (Graha.JUPITER, Graha.SATURN, Graha.RAHU, Graha.KETU),
}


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


def _note_open_moon(page: Page) -> None:
    if (moons := placements.sign(page.sheet, Graha.MOON)).is_open:
        page.add_once("sky.moon_open", signs=moons.options)


def day(page: Page, cues: Cues) -> None:
    moment = days.moment_asked(page, cues)
    sky, when = page.sky(moment), days.when(page, moment)
    page.lead_with([transit_sentence(page, sky, Graha.MOON, when)])
    _note_open_moon(page)
    if not read_transit(page, sky, Graha.MOON):
        page.add("sky.star_mood", star=transits.nakshatra(sky, Graha.MOON).one, when=when)

    slow = (Graha.SATURN, Graha.JUPITER, Graha.SUN, Graha.VENUS, Graha.MARS, Graha.MERCURY)
    unread = [g for g in slow if page.is_fresh(f"gochar.{g}.{transits.from_moon(sky, g).known}")]
    for graha in unread[: 2 if "transit" in cues else 1]:
        page.paragraph()
        page.add("sky.behind_the_day" if graha is unread[0] else "sky.alongside")
        page.write(transit_sentence(page, sky, graha, page.say("sky.meanwhile")))
        read_transit(page, sky, graha)
    if going_back(sky) and page.claim("sky.retrograde"):
        page.paragraph()
        page.write(retrograde_sentence(page, sky, when))
        page.add_once("sky.retrograde_means")
    page.then("sky", *cues.only("day"))


def period(page: Page, cues: Cues) -> None:
    span, start, end = _stretch(page, cues)
    moment = page.now if start <= page.now < end else start
    page.lead(f"outlook.{span}", start=start, end=end - dt.timedelta(days=1))
    _note_open_moon(page)
    for graha in _READ_FOR[span]:
        mostly = _longest_stay(page, graha, moment, end)
        sky = page.sky(mostly)
        when = days.now_or_when(page, sky) if mostly == moment else page.say("sky.from", day=mostly)
        page.write(transit_sentence(page, sky, graha, when))
        if not read_transit(page, sky, graha):
            page.add("sky.manner", graha=graha, sign=transits.sign(sky, graha).one)
        page.paragraph()
    if span == "year":
        mention_dasha(page, moment)
    changes = transits.changes(page.sky(), _LISTED_FOR[span], moment, end).one
    if span == "year":
        changes = tuple(change for change in changes if change.change is Change.INGRESS)
    if changes:
        page.paragraph()
        page.add("outlook.changes")
        page.bullets(change_sentence(page, change) for change in changes[:7])
    else:
        page.add("outlook.steady")
    page.then("sky")


def change_sentence(page: Page, change: Transit) -> str:
    # A minute on, so that the sky consulted is the one after the change.
    page.moments.append(change.instant + dt.timedelta(minutes=1))
    return page.item(transits.coming, change)


def _longest_stay(page: Page, graha: Graha, start: dt.datetime, end: dt.datetime) -> dt.datetime:
    """`start`, or its entry into a later sign if the graha spends more of the stretch there."""
    changes = transits.changes(page.sky(), (graha,), start, end).one
    entries = (change.instant for change in changes if change.change is Change.INGRESS)
    first, _ = max(pairwise((start, *entries, end)), key=lambda stay: stay[1] - stay[0])
    return start if first == start else first + dt.timedelta(minutes=1)


def _stretch(page: Page, cues: Cues) -> tuple[str, dt.datetime, dt.datetime]:
    if cues.any("year", "month"):
        middle = days.moment_asked(page, cues.without("date")).astimezone(page.setting.clock)
        span = "month" if "month" in cues else "year"
        start = dt.datetime(
            middle.year, middle.month if span == "month" else 1, 1, tzinfo=page.setting.clock
        )
        beyond = start + dt.timedelta(days=32 if span == "month" else 367)
        return span, start, beyond.replace(day=1)
    span = next(iter(cues.values("span")), "year")
    length = dt.timedelta(days=days.LENGTH_DAYS[span])
    step = sum(cues.numbers("step")) or cues.fit("next !many") - ("previous" in cues)
    if span == "year" and step and "step" not in cues and "months" not in cues:
        return _stretch(page, Cues((f"year:{page.setting.today.year + step}",)))
    start = page.now + length * (0 if span == "year" and "step" not in cues else step)
    return span, start, start + length
