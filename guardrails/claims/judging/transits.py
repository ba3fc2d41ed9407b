"""Whether something holds of the moving sky when a claim says that it does."""

import datetime as dt
from collections.abc import Callable, Sequence
from itertools import pairwise

from charts.jyotish.terms import Graha
from charts.setting import Setting
from guardrails.claims.claims import Dated, Tense
from guardrails.claims.judging.dates import window

Predicate = Callable[[dt.datetime], bool]
# Shorter than the graha's stay in a nakshatra, and than its spells of moving backwards.
_STEP_DAYS = {Graha.MOON: 0.4, Graha.SUN: 8, Graha.MERCURY: 5, Graha.VENUS: 8, Graha.MARS: 12}
_SLOW_STEP_DAYS = 30
# How far a claim with no date is followed, and the most samples that any claim may cost.
_STEPS = 40
_MOST_SAMPLES = 120


def step_of(grahas: Sequence[Graha]) -> dt.timedelta:
    days = (_STEP_DAYS.get(graha, _SLOW_STEP_DAYS) for graha in grahas)
    return dt.timedelta(days=min(days, default=_SLOW_STEP_DAYS))


def implied(tense: Tense, setting: Setting, step: dt.timedelta) -> list[dt.datetime]:
    """The moments besides the present at which a claim with no date may hold."""
    match tense:
        case "today":
            # The almanac's day runs on to the next sunrise.
            midnight = dt.datetime.combine(setting.today, dt.time(), setting.clock)
            return [midnight + dt.timedelta(hours=hours) for hours in (5, 14, 24, 30)]
        case "future" | "next" | "unfinished":
            return [setting.now + step * count for count in range(1, _STEPS)]
        case "ended" | "previous":
            return [setting.now - step * count for count in range(1, _STEPS)]
    return []


def on_date(is_true: Predicate, date: Dated, step: dt.timedelta) -> bool:
    for days in date.readings:
        first, last = window(days, rough=date.rough, exact=True)
        count = min(int((last - first) / step) + 1, _MOST_SAMPLES)
        values = (is_true(first + (last - first) * at / count) for at in range(count + 1))
        if date.role == "during":
            found = any(values)
        else:
            found = ((False, True) if date.role == "start" else (True, False)) in pairwise(values)
        if found:
            return True
    return False
