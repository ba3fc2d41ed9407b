"""A verdict on a day in words, for the muhurta page, the terminal and both voices."""

import datetime as dt
from collections import Counter
from dataclasses import replace

from charts.jyotish.almanac.muhurta import Reason, Undertaking, Verdict
from charts.language.wording import Wording
from charts.subjects.hours.telling import stretches
from charts.subjects.muhurta import judged
from charts.subjects.sheet import Sheet

_MOST_CLOSURES = 2
_OF_AN_OPEN_DAY = ("good_star", "waxing", "waning", "strict_tithi", "strict_weekday")


def grade(it: Verdict) -> str:
    """ "barred" by the occasion's rules; "mixed" if it meets them and has a drawback."""
    if not it.windows:
        return "barred"
    return "good" if it.suits_everyone and it.is_handy else "mixed"


def hours(words: Wording, it: Verdict) -> str:
    return stretches(words, it.hours, it.date)


def reason(words: Wording, it: Reason) -> str:
    whom = words.say("muhurta.for_name" if it.who else "muhurta.for_you", name=it.who)
    return words.say(f"muhurta.reason.{it.key}", value=it.value, whom=whom)


def reasons(words: Wording, it: Verdict) -> str:
    return "; ".join(reason(words, each) for each in it.reasons)


def closures(
    sheet: Sheet, words: Wording, what: Undertaking, first: dt.date, last: dt.date
) -> list[str]:
    """Why a span has no day: the seasons that bar it, or else whatever bars the most days."""
    dates = (first + dt.timedelta(days=step) for step in range((last - first).days + 1))
    against = [
        r for date in dates for r in judged(sheet, replace(what, people=()), date).one.reasons
    ]
    against = [each for each in against if each.key not in _OF_AN_OPEN_DAY]
    gravest = min((each.weight for each in against), default=0)
    counted = Counter(each for each in against if each.weight == gravest)
    return [reason(words, each) for each, _ in counted.most_common(_MOST_CLOSURES)]
