"""Whether the dates and tense of a claim fit the spans of time that were computed."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass

from guardrails.claims.claims import Dated, Timing
from guardrails.claims.parsing.phrase import Days

# Other software differs from ours by days, and "until March" may mean the 1st of April.
_SLACK_DAYS = ((1, 4), (31, 10), (366, 20))
_ROUGH_DAYS = 60
_FURTHEST_ZONE = dt.timedelta(hours=14)


@dataclass(frozen=True, slots=True)
class Stretch:
    """A period. Saturn backs out of a sign and returns, so one may start and end several times."""

    starts: tuple[dt.datetime, ...]
    ends: tuple[dt.datetime, ...]

    def holds_at(self, moment: dt.datetime) -> bool:
        return any(start <= moment < end for start, end in zip(self.starts, self.ends, strict=True))


def window(days: Days, *, rough: bool, exact: bool = False) -> tuple[dt.datetime, dt.datetime]:
    """The instants that a written date can mean, in any time zone."""
    length = (days.last - days.first).days + 1
    slack = next((slack for most, slack in _SLACK_DAYS if length <= most), _SLACK_DAYS[-1][1])
    margin = _FURTHEST_ZONE if exact else dt.timedelta(days=slack)
    if rough:
        margin += dt.timedelta(days=min(length * 2, _ROUGH_DAYS) + min(length, 366) / 4)
    first, last = (dt.datetime.combine(day, dt.time(), dt.UTC) for day in (days.first, days.last))
    return first - margin, last + dt.timedelta(days=1) + margin


def fits(stretches: Sequence[Stretch], timing: Timing, now: dt.datetime, born: dt.datetime) -> bool:
    """Whether any one of the stretches, which are in order, is as the claim says."""
    dated = [each for each in stretches if all(_has(each, date, born) for date in timing.dates)]
    if timing.dates:
        is_present = timing.tense in ("now", "today")
        is_bounded = any(date.role != "during" for date in timing.dates)
        return (
            any(each.holds_at(now) for each in dated) if is_present and is_bounded else bool(dated)
        )
    match timing.tense:
        case "now" | "today":
            return any(each.holds_at(now) for each in dated)
        case "birth":
            return any(each.holds_at(born) for each in dated)
        case "begun":
            return any(each.holds_at(now) or born < each.ends[-1] <= now for each in dated)
        case "ended" | "previous":
            return any(born < each.ends[-1] <= now for each in dated)
        case "future" | "next":
            return any(each.starts[-1] > now for each in dated)
        case "unfinished":
            return any(each.ends[-1] > now for each in dated)
    return bool(dated)


def _has(stretch: Stretch, date: Dated, born: dt.datetime) -> bool:
    for days in date.readings:
        first, last = window(days, rough=date.rough)
        if date.role == "during":
            if stretch.starts[0] <= last and first <= stretch.ends[-1]:
                return True
            continue
        moments = stretch.ends if date.role == "end" else stretch.starts
        if date.role == "start" and stretch.holds_at(born):
            moments += (born,)
        if any(first <= moment <= last for moment in moments):
            return True
    return False
