"""A day as one band of good and avoided hours."""

import datetime as dt
from dataclasses import dataclass

from django.utils.translation import gettext as _

from charts.jyotish.panchang import Interval
from charts.language.wording import Wording
from charts.subjects import hours
from charts.subjects.hours.telling import stretches
from charts.subjects.sheet import Sheet

# The dark hours on either side are drawn short, so that the daylight can be read on a phone.
NIGHT_PERCENT = 10


@dataclass(frozen=True, slots=True)
class Stripe:
    look: str
    x: str  # per cent of the band, as text so that no locale rewrites it
    width: str


@dataclass(frozen=True, slots=True)
class Band:
    stripes: list[Stripe]
    ticks: list[tuple[str, str]]  # where, and what time
    good: str
    avoided: str
    now: str  # where it falls, if the day is today
    now_anchor: str
    now_is: str


def band(sheet: Sheet, words: Wording) -> Band | None:
    day, setting = hours.day(sheet).known, sheet.setting
    if day is None or not day.has_sun:
        return None

    def percent(at: dt.datetime) -> float:
        if day.sunrise <= at <= day.sunset:
            return NIGHT_PERCENT + (100 - 2 * NIGHT_PERCENT) * (
                (at - day.sunrise) / day.daylight.length
            )
        dark = min(abs(at - day.sunrise), abs(at - day.sunset)) / dt.timedelta(hours=8)
        inside = NIGHT_PERCENT * max(1 - dark, 0.1)
        return inside if at < day.sunrise else 100 - inside

    def stripe(look: str, each: Interval) -> Stripe:
        start, end = percent(each.start), percent(each.end)
        return Stripe(look, f"{start:.2f}", f"{end - start:.2f}")

    kinds = {"good": hours.good(sheet).one, "avoided": hours.avoided(sheet).one}
    stripes = [stripe(look, each) for look, found in kinds.items() for each in found]
    ticks = (day.sunrise, day.daylight.part(1, 2).end, day.sunset)
    now, now_is = percent(setting.now), ""
    for look, sentence in (
        ("good", _("Now is a good time, until %(time)s.")),
        ("avoided", _("Now is a customary pause, until %(time)s.")),
    ):
        for each in (each for each in kinds[look] if each.start <= setting.now < each.end):
            now_is = sentence % {"time": words.time(each.end)}
    return Band(
        [stripe("daylight", day.daylight), *stripes],
        [(f"{percent(at):.2f}", words.time(at)) for at in ticks],
        good=stretches(words, kinds["good"], day.date) or "—",
        avoided=stretches(words, kinds["avoided"], day.date),
        now="" if setting.moment else f"{now:.2f}",
        now_anchor="start"
        if now < NIGHT_PERCENT
        else "end"
        if now > 100 - NIGHT_PERCENT
        else "middle",
        now_is=now_is,
    )
