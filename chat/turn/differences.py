"""How the values in a remark differ from a birth that we hold."""

import datetime as dt
from dataclasses import dataclass, replace

from charts.births.dates import DateParts, DateText, full_year
from charts.births.place import Place
from charts.births.places import PlaceIndex
from charts.births.times import TimeText
from charts.jyotish.birth import Birth
from charts.language.names import Names
from chat.turn.values import Values, clock_as_text, month_of, time_as_text, unknown_time

_NEAR_MINUTES = 100
_SAME_PART_OF_DAY_MINUTES = 180
_NEAR_YEARS = 5
_SAME_TOWN_KM = 15


@dataclass(frozen=True, slots=True)
class Fit:
    """What a remark would change in one person's birth."""

    new: tuple[str, ...] = ()  # for the birth reader
    facets: frozenset[str] = frozenset()  # date, time, place
    names_old: bool = False  # it also gives the value that we hold
    is_near: bool = False  # as a slip would be
    fills_gap: bool = False  # it gives the time that she had not known
    distance: int = 0  # in minutes or years, by which to choose between two people


def fit_of(
    birth: Birth, kept: Values, denied: Values, says: set[str], places: PlaceIndex, today: dt.date
) -> Fit:
    """`denied` are the values after a "not", and `says` has the facets that she named."""
    kept = _with_days(birth.date, _without_echoes(birth.date, kept), says)
    kept, names_old = _with_numbers(birth, kept, denied, says, today)
    names_old = names_old or birth.date.day in kept.days + denied.days
    fits = {
        "date": _date_fit(birth.date, kept, denied, today),
        "time": _time_fit(birth.time, kept, denied),
        "place": _place_fit(birth, kept, denied, places),
    }
    changed = {facet: fit for facet, fit in fits.items() if fit.new}
    # Beside a real change, a stray "din" or the year of a move changes nothing.
    if len(changed) > 1 and not (kept.times or kept.no_time or kept.shift or "time" in says):
        changed.pop("time", None)
    if "place" in changed and not (kept.has_whole_date or fits["date"].names_old or "date" in says):
        changed.pop("date", None)
    return Fit(
        tuple(text for fit in changed.values() for text in fit.new),
        frozenset(changed),
        names_old or any(fit.names_old for fit in changed.values()),
        any(fit.is_near for fit in changed.values()),
        any(fit.fills_gap for fit in changed.values()),
        sum(fit.distance for fit in changed.values()),
    )


def _place_fit(birth: Birth, kept: Values, denied: Values, places: PlaceIndex) -> Fit:
    def is_old(typed: str) -> bool:
        found = places.resolve(typed)
        towns = [found] if isinstance(found, Place) else found.choices
        return any(town.km_from(birth.lat, birth.lon) < _SAME_TOWN_KM for town in towns)

    new = [town for town in kept.towns if not is_old(town)]
    return Fit(tuple(new[:1]), names_old=any(map(is_old, kept.towns + denied.towns)))


def _without_echoes(held: dt.date, kept: Values) -> Values:
    """In "he wrote 05.03., so the fifth of March", the numbers are the date's and no time."""
    if not kept.dates or kept.hints:
        return kept
    echo = {held.day, held.month}
    times = (time for time in kept.times if time.half or {time.hour, time.minute} != echo)
    return replace(kept, times=tuple(times))


def _with_days(held: dt.date, kept: Values, says: set[str]) -> Values:
    """Give "the 31st" its month: that of the birth, or the next one if it is only a night away."""
    days = [day for day in kept.days if day != held.day]
    if not days or kept.dates or kept.months or not says & {"sure", "likely"}:
        return kept
    beside = (held + dt.timedelta(days=step) for step in (-1, 1))
    date = next((each for each in beside if each.day == days[-1]), held)
    typed = f"{days[-1]} {Names('en').month_name(date.month)} {date.year}"
    return replace(kept, dates=(DateText(typed, (DateParts(date.year, date.month, days[-1]),)),))


def _with_numbers(
    birth: Birth, kept: Values, denied: Values, says: set[str], today: dt.date
) -> tuple[Values, bool]:
    """Give "16, not 15" its meaning by which part of this birth the 15 is, and say if one was."""
    if (
        not kept.numbers
        or kept.years
        or any(parts.day for date in kept.dates for parts in date.readings)
    ):
        return kept, False
    days = [p.day for date in denied.dates for p in date.readings if p.day is not None]
    said = {*kept.numbers, *denied.numbers, *days, *(year % 100 for year in denied.years)}
    said_hours = said | {time.hour for time in denied.times}
    hour = birth.time and (birth.time.hour % 12 or 12)
    old = {"day": birth.date.day, "year": birth.date.year % 100, "hour": hour}
    is_of_years = any(number > 31 for number in kept.numbers) and old["year"] in said
    part = "year" if is_of_years else next((p for p in ("day", "year") if old[p] in said), "")
    is_of_hours = not kept.times and ("time" in says or "date" not in says)
    part = part or ("hour" if hour in said_hours and is_of_hours else "")
    is_named = bool(part)
    if not part and len(kept.numbers) == 1 and says & {"sure", "likely"} and not kept.times:
        part = "hour" if "time" in says else "day" if "date" in says else ""
        part = "year" if part == "day" and kept.numbers[0] > 31 else part
    others = [number for number in kept.numbers if number != old.get(part)]
    if not part and "told" in says and not (kept.dates or kept.towns or "time" in says):
        part, others = _slipped(birth.date, kept.numbers)
    limits = {"day": 31, "hour": 24}
    new = next((number for number in others if 0 < number <= limits.get(part, 99)), None)
    if part == "year":
        new = next((n for n in others if abs(n - birth.date.year % 100) <= 2 * _NEAR_YEARS), None)
    if new is None or not part:
        return kept, False
    if part == "hour":
        return replace(kept, times=(TimeText(f"{new}:00", new),)), is_named
    kept = replace(kept, times=tuple(time for time in kept.times if not time.named))
    parts = DateParts(full_year(new, today.year), None, None)
    parts = parts if part == "year" else DateParts(None, None, new)
    return replace(kept, dates=(DateText("", (parts,)),)), is_named


def _slipped(date: dt.date, numbers: tuple[int, ...]) -> tuple[str, list[int]]:
    """The part of the date that one of the numbers is a slip away from: 91 for 90, 14 for 4."""
    if years := [n for n in numbers if n > 31 and abs(n - date.year % 100) <= _NEAR_YEARS]:
        return "year", years
    days = [n for n in numbers if abs(n - date.day) in (1, 2, 10) and 0 < n <= 31]
    return "day" if days else "", days


def _date_fit(old: dt.date, kept: Values, denied: Values, today: dt.date) -> Fit:
    held = DateParts(old.year, old.month, old.day)

    def dates(values: Values) -> list[tuple[str, DateParts]]:
        lone = [("", DateParts(None, month_of(word), None)) for word in values.months]
        told = [(date.typed, date.readings[0]) for date in values.dates]
        return [each for each in told if (each[1].month or 1) <= 12] + lone

    def shared(parts: DateParts) -> int:
        whole = parts.filled_from(held)
        year = full_year(whole.year or 0, today.year)
        return (year == old.year) + (whole.month == old.month) + (whole.day == old.day)

    names_old = any(shared(parts) == 3 for _, parts in dates(kept) + dates(denied))
    new = [(typed, parts) for typed, parts in dates(kept) if shared(parts) < 3]
    # "2001" and "5 August" are of one date.
    if len(new) == 2 and new[0][1].year is None and new[1][1].day is None is new[1][1].month:
        new = [(f"{new[0][0]} {new[1][0]}", new[0][1].filled_from(new[1][1]))]
    if not new:
        return Fit()
    typed, parts = max(new, key=lambda each: shared(each[1]))
    whole = parts.filled_from(held)
    year = full_year(whole.year or 0, today.year)
    is_whole = None not in (parts.year, parts.month, parts.day)
    text = typed if is_whole else f"{whole.day} {Names('en').month_name(whole.month or 1)} {year}"
    # One part always leaves two that agree, so a lone year is near only if it is close.
    is_near = shared(parts) == 2 and abs(year - old.year) <= 3 and bool(typed)
    is_near = is_near or (year, whole.month, whole.day) == (old.year, old.day, old.month)
    if abs(year - old.year) > 10 and not (is_whole or names_old):
        return Fit()
    return Fit((text,), names_old=names_old, is_near=is_near, distance=abs(year - old.year))


def _time_fit(old: dt.time | None, kept: Values, denied: Values) -> Fit:
    def readings(time: TimeText, hints: frozenset[str]) -> list[dt.time]:
        try:
            return time.readings(hints)
        except ValueError:
            return []

    if kept.shift:
        moved = old and dt.datetime.combine(dt.date(2000, 1, 2), old) + dt.timedelta(
            minutes=kept.shift
        )
        # Across midnight the date would change too, which she had better say herself.
        return Fit((f"{moved:%H:%M} hrs",), is_near=True) if moved and moved.day == 2 else Fit()
    if kept.no_time and not kept.times:
        return Fit((unknown_time(),) if old else ())
    if old and len(kept.hints) > 1:  # "I wrote am, and it was the evening"
        held = TimeText("", old.hour % 12 or 12, old.minute)
        others = frozenset(h for h in kept.hints if old not in readings(held, frozenset([h])))
        kept = replace(kept, hints=others or kept.hints)
    new = [time for time in kept.times if old not in readings(time, kept.hints)]
    if old is None:
        return (
            Fit((time_as_text(new[0], kept.hints),), is_near=True, fills_gap=True) if new else Fit()
        )
    same = TimeText("", old.hour % 12 or 12, old.minute, old.second)
    if not kept.times and kept.hints and len(flipped := readings(same, kept.hints)) == 1:
        names_old = bool(denied.hints) and readings(same, denied.hints) == [old]
        changes = flipped != [old]
        return Fit((time_as_text(same, kept.hints),) * changes, names_old=names_old)
    if not new:
        return Fit()
    said = (*kept.times, *denied.times)
    faces = [
        each
        for time in said
        for each in readings(replace(time, half="", is_24_hour=False), frozenset())
    ]
    options = readings(new[-1], kept.hints)
    apart = min((_minutes_apart(each, old) for each in options), default=24 * 60)
    names_old = old in faces
    # With no am or pm, a mended time stays in the same part of the day.
    nearest = min(options, key=lambda each: _minutes_apart(each, old), default=None)
    is_settled = len(options) > 1 and apart <= _SAME_PART_OF_DAY_MINUTES
    return Fit(
        (clock_as_text(nearest) if nearest and is_settled else time_as_text(new[-1], kept.hints),),
        names_old=names_old,
        is_near=apart <= _NEAR_MINUTES,
        distance=apart,
    )


def _minutes_apart(one: dt.time, other: dt.time) -> int:
    apart = abs((one.hour - other.hour) * 60 + one.minute - other.minute)
    return min(apart, 24 * 60 - apart)
