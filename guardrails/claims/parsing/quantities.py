"""Numbers that mean something: dates, degrees, padas, scores and counts."""

import calendar
import datetime as dt
import re
from dataclasses import dataclass, replace

from charts.jyotish.birth import FIRST_YEAR, LAST_YEAR
from guardrails.claims.parsing.phrase import NOTHING, Days, Phrase, Rules, every, first, spanning

_RULES = Rules()
_on = _RULES.on
# The months that "early", "mid" and "late" in a year can mean, and the degrees in a sign.
_MONTHS = {"early": (1, 5), "mid": (4, 9), "late": (8, 12)}
_DEGREES = {"early": (0, 12), "mid": (8, 22), "late": (18, 30)}


@dataclass(frozen=True, slots=True)
class Calendar:
    """What a date that is not written in full is counted from."""

    today: dt.date
    born: dt.date | None
    year: int  # the one last spoken of


def quantities(phrases: list[Phrase], known: Calendar) -> list[Phrase]:
    return [_dated(p, known) if p.kind == "date" else p for p in _RULES.apply(phrases)]


def _value(phrase: Phrase) -> float:
    return float(phrase.key)


def _is_year(phrase: Phrase) -> bool:
    return phrase.key.isdecimal() and FIRST_YEAR < int(phrase.key) < LAST_YEAR


@_on("number dash? (number|ordinal)")
def _compound(found: list[Phrase]) -> list[Phrase] | None:
    """Twenty-four."""
    if found[0].text in ("twenty", "thirty") and _value(found[-1]) < 10:
        return [spanning(found, found[-1].kind, f"{_value(found[0]) + _value(found[-1]):g}")]
    return None


@_on("number colon number (colon number)?")
def _clock(found: list[Phrase]) -> list[Phrase] | None:
    is_clock = found[0].end + 1 == found[2].start and len(found[2].key) == 2
    minutes = _value(found[0]) * 60 + _value(found[2])
    return [replace(spanning(found, "clock"), amounts=(minutes,))] if is_clock else None


@_on(
    "roughly? number dash? degree_word (number minute_word (number minute_word{0,2})?)?",
    "degree_word colon roughly? number",
)
def _degree(found: list[Phrase]) -> list[Phrase]:
    numbers = every(found, "number")
    value = _value(numbers[0]) + (_value(numbers[1]) / 60 if len(numbers) > 1 else 0)
    # A whole degree may have been rounded or cut short.
    below, above = (0.5, 1.0) if len(numbers) == 1 and value.is_integer() else (0.15, 0.15)
    if first(found, "roughly") is not NOTHING:
        below, above = 2.0, 2.0
    return [replace(spanning(found, "degree"), amounts=(value - below, value + above))]


@_on("degree (?=from|apart|of graha|word (from|of) graha)", "(?<=from_post) degree")
def _distance(found: list[Phrase]) -> list[Phrase]:
    """ "Two degrees from the Sun" is no place in a sign."""
    return [replace(found[0], kind="distance")]


@_on("in degree")
def _within(found: list[Phrase]) -> list[Phrase] | None:
    return [replace(found[1], kind="distance")] if found[0].text == "within" else None


@_on("(lasts|word) (?=pada_word)")
def _last_pada(found: list[Phrase]) -> list[Phrase] | None:
    return (
        [replace(found[0], kind="ordinal", key="4")] if found[0].text in ("last", "final") else None
    )


@_on("degree_word colon (?=degree)")
def _degree_label(found: list[Phrase]) -> list[Phrase]:
    return [found[1]]


@_on("part dash? (?=sign)")
def _part_of_sign(found: list[Phrase]) -> list[Phrase]:
    return [replace(spanning(found, "degree", "part"), amounts=_DEGREES[found[0].key])]


@_on("ordinal dash? pada_word", "pada_word (colon|dash|be)? (number|ordinal)", "number pada_word")
def _pada(found: list[Phrase]) -> list[Phrase]:
    pada = spanning(found, "pada", first(found, "ordinal", "number").key)
    return [replace(pada, text=first(found, "pada_word").text)]


@_on("(?<=nakshatra) dash number (?!degree_word|word|unit)")
def _pada_after_a_hyphen(found: list[Phrase]) -> list[Phrase] | None:
    return [spanning(found, "pada", found[1].key)] if found[1].key in ("1", "2", "3", "4") else None


@_on("ordinal (and word|open rising close)? period_word")
def _phase(found: list[Phrase]) -> list[Phrase]:
    return [spanning(found, "phase", found[0].key)]


@_on(
    "(number|ordinal) of? month (comma? number)?",
    "month (number|ordinal) comma? number",
    "(part dash?)? month (of|comma)? (number|ordinal)?",
)
def _knowndate(found: list[Phrase]) -> list[Phrase] | None:
    if found[0].kind == "month" and len(found) > 2 and _is_year(found[1]):
        return [*(_knowndate(found[:2]) or ()), *found[2:]]
    if found[0].kind == "ordinal" and not found[0].text[0].isdigit() and found[1].kind != "of":
        return [found[0], *(_knowndate(found[1:]) or found[1:])]  # "the third, from June"
    numbers = every(found, "number", "ordinal")
    year = next((p.key for p in numbers if _is_year(p)), "")
    day = next((p.key for p in numbers if p.key.isdecimal() and 1 <= int(p.key) <= 31), "")
    if len(numbers) > bool(year) + bool(day) or (not day and found[0].kind == "number"):
        return None
    date = spanning(found, "date", f"calendar {year}/{first(found, 'month').key}/{day}")
    return [date, *every(found[-1:], "comma", "of")]


@_on("number (dash|slash) number")
def _short_range(found: list[Phrase]) -> list[Phrase] | None:
    """2028-35."""
    if _is_year(found[0]) and len(found[2].key) == 2:
        return [*found[:2], replace(found[2], key=found[0].key[:2] + found[2].key)]
    return None


@_on("date (to|dash|and|until|from_post) date")
def _shared_year(found: list[Phrase]) -> list[Phrase] | None:
    """June to October 2029."""
    early, late = (re.fullmatch(r"calendar (\d*)/(\d+)/(\d*)", p.key) for p in found[::2])
    if not (early and late) or early[1] or not late[1]:
        return None
    year = int(late[1]) - (int(early[2]) > int(late[2]))
    return [replace(found[0], key=f"calendar {year}/{early[2]}/{early[3]}"), *found[1:]]


@_on("(part dash?)? number")
def _year(found: list[Phrase]) -> list[Phrase] | None:
    if not _is_year(found[-1]):
        return None
    return [spanning(found, "date", f"year {found[-1].key} {first(found, 'part').key}")]


@_on("relative_date comma? (?=date)")
def _weekday_of_a_date(found: list[Phrase]) -> list[Phrase] | None:
    """In "Monday, 22 March", the weekday is not one of this week."""
    return [] if found[0].key == "week 0" and " " not in found[0].text else None


@_on("part? relative_date")
def _relative(found: list[Phrase]) -> list[Phrase]:
    return [spanning(found, "date", f"relative {found[-1].key}")]


@_on("age (of|colon)? roughly? number", "number unit of_post age")
def _age(found: list[Phrase]) -> list[Phrase]:
    return [spanning(found, "date", f"age {first(found, 'number').key}")]


@_on("roughly? number unit (of|in) graha dasha ago")
def _time_left(found: list[Phrase]) -> list[Phrase] | None:
    """Seven years of Moon dasha left."""
    if found[-1].key != "more":
        return None
    return [*found[-3:-1], *_from_now([*found[:-4], found[-1]])]


@_on("another roughly? number unit", "number ago unit", "number unit ago")
def _from_now(found: list[Phrase]) -> list[Phrase]:
    back = first(found, "ago").key == "ago"
    count = _value(first(found, "number")) * (-1 if back else 1)
    date = spanning(found, "date", f"offset {count} {first(found, 'unit').key}")
    return [date] if back else [Phrase("until"), date]


@_on("about date and date", "date (and|from_post) date between")
def _between(found: list[Phrase]) -> list[Phrase] | None:
    """Some time between two dates, which is not a period's start and end."""
    if found[0].kind == "about" and found[0].text != "between":
        return None
    one, other = every(found, "date")
    return [replace(spanning(found, "date", "between"), parts=(one, other))]


@_on("roughly date", "date roughly")
def _rough_date(found: list[Phrase]) -> list[Phrase]:
    return [replace(first(found, "date"), text="roughly")]


@_on("number dash? unit")
def _length(found: list[Phrase]) -> list[Phrase]:
    years = _value(found[0]) * _value(found[-1]) / 365
    return [replace(spanning(found, "length"), amounts=(years,))]


@_on("number points? (out_of|slash|of) number")
def _score(found: list[Phrase]) -> list[Phrase]:
    amounts = (_value(found[0]), _value(found[-1]))
    if first(found, "out_of").key == "reversed":
        amounts = amounts[::-1]
    return [replace(spanning(found, "score"), amounts=amounts), *every(found, "points")]


@_on(
    "number (?=points)", "(?<=points) (of|be|colon|begin|to|placed|on){0,3} number (?!planet_word)"
)
def _points(found: list[Phrase]) -> list[Phrase]:
    return [replace(spanning(found, "score"), amounts=(_value(found[-1]),))]


@_on(
    "about (number|score) and (number|score)",
    "(number|score) and (number|score) (?=points? between)",
    "(score|(?<!comma) number) points? (to|dash|or|from_post) (number|score)",
)
def _range(found: list[Phrase]) -> list[Phrase] | None:
    """Between 16.5 and 25.5 out of 36."""
    ends = every(found, "number", "score")
    least, most = (end.amounts[0] if end.amounts else _value(end) for end in ends)
    if least >= most or (found[0].kind == "about" and found[0].text != "between"):
        return None
    fullest = max(ends, key=lambda end: len(end.amounts))
    whole = replace(fullest, start=ends[0].start, end=ends[1].end, parts=tuple(ends))
    return [whole, *every(found, "points")]


@_on("number (of? planet_word)")
def _count(found: list[Phrase]) -> list[Phrase]:
    return [spanning(found, "count", found[0].key)]


def _dated(phrase: Phrase, known: Calendar) -> Phrase:
    """Give a date its readings. One that no calendar has keeps none, and so matches nothing."""
    if phrase.parts:
        since, until = (_dated(part, known).days for part in phrase.parts)
        days = tuple(Days(a.first, b.last) for a in since for b in until if a.first <= b.last)
        return replace(phrase, parts=(), days=days)
    try:
        readings = _readings(phrase.key, known)
    except (ValueError, OverflowError):
        return phrase
    kept = (d for d in readings if d.first.year > FIRST_YEAR and d.last.year < LAST_YEAR)
    return replace(phrase, days=tuple(kept))


def _readings(key: str, known: Calendar) -> list[Days]:
    today, born = known.today, known.born
    match key.split():
        case ["calendar", written]:
            year, month, day = written.split("/")
            near = (today.year, today.year + 1, today.year - 1, known.year, known.year + 1)
            years = [int(year)] if year else dict.fromkeys(near)
            return [_days(each, int(month), int(day or 0)) for each in years]
        case ["year", year, *part]:
            since, until = _MONTHS[part[0]] if part else (1, 12)
            return [Days(_days(int(year), since).first, _days(int(year), until).last)]
        case ["relative", "year", step]:
            return _readings(f"year {today.year + int(step)}", known)
        case ["relative", "month", step]:
            years_on, month_index = divmod(today.month - 1 + int(step), 12)
            return [_days(today.year + years_on, month_index + 1)]
        case ["relative", unit, step]:
            length = 7 if unit == "week" else 1
            return [_around(today, int(step) * length, length - 1)]
        case ["offset", count, unit]:
            return [_around(today, float(count) * int(unit), int(unit) * 0.8)]
        case ["age", age]:
            return [_around(born, (float(age) + 0.25) * 365.25, 280)] if born else []
    numbers = [int(number) for number in re.findall(r"\d+", key)]
    if numbers[0] < 100:
        return [_days(*reversed(numbers))]
    return [_days(*numbers)]


def _days(year: int, month: int, day: int = 0) -> Days:
    last = day or calendar.monthrange(year, month)[1]
    return Days(dt.date(year, month, day or 1), dt.date(year, month, last))


def _around(origin: dt.date, offset: float, reach: float) -> Days:
    return Days(origin + dt.timedelta(offset - reach), origin + dt.timedelta(offset + reach))
