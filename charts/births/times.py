"""Clock times in English and Hindi, and the clock or offset that they were read from."""

import datetime as dt
import re
from dataclasses import dataclass, replace

from charts.births.clocks import ABBREVIATIONS, zone_names
from charts.births.scan import Scan
from charts.births.text import END, LETTER, START, any_of, cue, meanings, pattern
from charts.jyotish.birth import InvalidBirth

MAX_LENGTH = 200
_FRACTIONS = {word: int(minutes) for word, minutes in meanings("fractions").items()}
_WHOLE_TIMES = {word: int(minutes) for word, minutes in meanings("whole_times").items()}
_DAY_PARTS = meanings("day_parts")
_CLOCKS = meanings("clocks") | {name.lower(): name for name in ABBREVIATIONS}
_ZONES = {name.lower(): name for name in zone_names()}
_HOURS_OF = {
    "am": range(12),
    "pm": range(12, 24),
    "morning": range(12),
    "day": range(7, 18),
    "afternoon": range(11, 19),
    "evening": range(15, 24),
    "night": (*range(6), *range(19, 24)),
}

_FRESH = r"(?<!\d)(?<!\d[:.])"
_HALF = rf"(?P<half>[ap])(?:\.? ?m{END}\.?|(?<=\d[ap]){END}|(?<=:\d\d p)(?![.]){END})"
_OCLOCK = cue("oclock")
_TAIL = rf"(?: ?-?ish)?(?: ?(?P<hrs>{cue('hours')})| ?{_OCLOCK})?(?:[ .]{{0,2}}{_HALF})?"
_MARKED = rf"(?= ?(?:[ap]\.? ?m{END}|{_OCLOCK}))"
_DAY_PART = any_of(_DAY_PARTS)
_BY_DAY_PART = rf"(?= (?:in the |in |at )?{_DAY_PART})"
_NAMED_HOUR = rf"(?P<noon>{cue('noon')})|(?P<midnight>{cue('midnight')})"
_HOUR = rf"(?:(?P<hour>\d\d?)(?!\d|[:.]\d)|{_NAMED_HOUR})"
_MINUTES = cue("minutes")
_LEAD = (
    rf"(?:{cue('before_time')}|{cue('time_word')}|{_DAY_PART}|@)"
    rf"(?: {cue('after_lead')})?[ :=~-]{{0,3}}"
)

_WORD = rf" [{LETTER}']{{1,20}}"
_NOT_KNOWN = (
    rf"(?:{cue('lacking')}(?:{_WORD}){{0,2}}? {cue('knowing')}|{cue('forgot')}|{cue('unknown')}"
    rf"|{cue('knowing')}(?:{_WORD})?? {cue('lacking')})"
)
# "He doesn't know his time", "time kisi ko yaad nahi".
NO_TIME = (
    rf"(?:{cue('time_word')}[:,-]?(?:{_WORD}){{0,6}}? {_NOT_KNOWN}"
    rf"|{_NOT_KNOWN}(?:{_WORD}){{0,3}}? {cue('time_word')}(?![ :=-]*(?:is |was )?[\0\d])"
    rf"|{cue('clock')}(?:{_WORD}){{0,5}}? {cue('lacking')}|{cue('no_time')}"
    rf"|{cue('lacking')} (?:looked at|had|owned) (?:a |the |any )?{cue('clock')})"
)

_FORMS = [
    pattern(form + _TAIL)
    for form in (
        rf"(?P<fraction>{any_of(_FRACTIONS)}) ?(?:{_HOUR}|(?={_OCLOCK}))",
        rf"(?P<whole>{any_of(_WHOLE_TIMES)})(?: (?={_OCLOCK})|(?! ?{cue('duration')}))",
        rf"{_FRESH}(?P<minute>\d\d?) (?:{_MINUTES} )?(?:past|after) (?:the (?!\d))?{_HOUR}",
        rf"{_FRESH}(?P<to>\d\d?) {_MINUTES} (?:to|before) (?:the (?!\d))?{_HOUR}",
        # "ten to six" is no range, but "ten to eleven" may be.
        rf"{_FRESH}(?P<to>2[05]|10(?! to 1[12])|5(?! to [67])) to {_HOUR}",
        rf"{_FRESH}(?P<hour>\d\d?) {cue('short_of')} (?P<to>\d\d?)(?: {_MINUTES})?",
        rf"{_FRESH}(?P<hour>\d\d?) ?(?:{cue('and_minutes')}|{cue('hours')}|{_OCLOCK}),? ?"
        rf"(?:{cue('and')} )?(?P<minute>\d\d?) ?{_MINUTES}(?! {cue('open_ended')})",
        rf"{_FRESH}(?P<hour>\d\d?) ?{cue('and_minutes')} (?P<minute>\d\d?)"
        rf"(?!\d|[:.]\d| ?{_OCLOCK}| ?{_MINUTES})",
        rf"(?P<iso>(?<=\0)T|(?<=\0 )(?=\d\d:\d\d:))?{_FRESH}"
        r"(?P<hour>\d\d?) ?[:;] ?(?P<minute>\d{1,3})"
        r"(?:[:.](?P<second>\d\d)(?:\.\d{1,6})?)?(?!\d)",
        rf"{_FRESH}(?P<hour>\d\d?)(?:\.|(?P<iso>h))(?P<minute>\d\d)(?:\.(?P<second>\d\d))?"
        rf"(?!\d| ?{cue('not_minutes')})",
        rf"{_FRESH}(?P<hour>\d\d?)(?:,? |,|-(?!1[012]))(?P<minute>\d\d)"
        rf"(?:{_MARKED}|{_BY_DAY_PART})",
        rf"{_FRESH}(?P<hour>\d\d?)(?P<minute>\d\d)(?:{_MARKED}|(?= ?{cue('hours')}))",
        rf"{_FRESH}(?P<hour>\d\d?)(?:\.(?P<minute>\d))?(?:{_MARKED}|(?= ?(?:hrs|-?ish){END}))",
        rf"(?:{_FRESH}12 )?(?:{_NAMED_HOUR})",
    )
]
# A plain number is a time only where nothing else is.
_LAST_RESORTS = [
    pattern(form + _TAIL)
    for form in (
        rf"{_LEAD}(?P<hour>\d\d?)(?:[ -]?(?P<minute>[0-5]\d))?(?!\d|th|st|nd|rd)",
        rf"{_FRESH}(?P<hour>\d\d?){_BY_DAY_PART}",
        r"(?:(?<=\0[ ,T])|(?<=\0, ))(?P<hour>[012]\d) ?(?P<minute>\d\d)(?!\d)",
        rf"{_FRESH}(?!18|19|20)(?P<hour>[012]\d)(?P<minute>[0-5]\d)(?!\d)",
    )
]
_JOIN = rf"(?: ?[-/] ?| {cue('to')} |[ ,(]{{1,2}}{cue('or')} )"
_RANGE_START = pattern(rf"{_FRESH}(?P<hour>\d\d?)(?={_JOIN}\0)")
_RANGE_END = pattern(rf"(?<=\0){_JOIN}(?P<hour>\d\d?)(?!\d|th|st|nd|rd){_TAIL}")
_LONE_TIME = pattern(r"(?P<hour>\d\d?)(?P<minute>\d\d)?")
# "I am" and "am I" are not the morning.
_LONE_HALF = pattern(rf"(?<!i ){START}(?P<half>[ap])\.?m{END}\.?(?! i{END})")
_DAY_PART_RULE = pattern(_DAY_PART)
_EARLY = pattern(rf"{START}early(?= \0)")
_BY_DAY = pattern(rf"(?<=\0 )(?:in the )?day{END}")

_OFFSET = pattern(
    rf"{START}(?:utc|gmt) ?(?P<a>[-+] ?\d{{1,4}}(?:[:.]\d\d?(?::\d\d)?)?)"
    rf"|(?:(?<=:\d\d)|(?<=[ (:]))(?P<b>\+\d\d?(?:[:.]?\d\d)?)"
    rf"(?!\d|\.\d|[ ,]{{1,2}}[-+]?\d{{1,3}}\.)"
    rf"|(?:(?<=:\d\d:\d\d)|(?<=T\d\d:\d\d)|(?<=offset )|(?<=\())(?P<c>-\d\d?:?\d\d)(?!\d)"
    rf"|(?:(?<=:\d\d )|(?<=[ap]m ))(?P<d>-(?:0\d|1[012]):?[03]0)(?!\d| ?[ap]m)"
    rf"|(?<=:\d\d)(?:\.\d{{1,6}})?(?P<zulu>Z){END}"
)
_NAMED_CLOCK = pattern(any_of(_CLOCKS))
_ZONE = pattern(
    rf"{START}(?:Africa|America|Asia|Atlantic|Australia|Europe|Indian|Pacific)"
    rf"(?:/[\w-]{{2,30}}){{1,2}}"
)


@dataclass(frozen=True, slots=True)
class TimeText:
    """A time as written, before morning and evening are told apart."""

    typed: str
    hour: int
    minute: int = 0
    second: int = 0
    shift: int = 0  # minutes, as in "quarter to"
    half: str = ""  # "am" or "pm"
    is_24_hour: bool = False
    named: bool = False  # "noon" or "midnight"

    def readings(self, hints: frozenset[str]) -> list[dt.time]:
        """What it can mean, given "pm" or "night" elsewhere. Impossible: raises ValueError."""
        if (self.hour, self.minute, self.half) == (24, 0, ""):
            return [dt.time()]
        exact = dt.time(self.hour, self.minute, self.second)
        fixed = self.named or not 1 <= self.hour <= 12
        if fixed and self.half and self.hour not in _HOURS_OF[self.half]:
            raise ValueError(self.typed)
        hours = [self.hour % 12, self.hour % 12 + 12]
        both = [self._shifted(exact.replace(hour=hour)) for hour in hours]
        if self.half:
            options = [both[self.half == "pm"]]
        elif fixed or (self.is_24_hour and not hints):
            options = [self._shifted(exact)]
        else:
            options = both
        if {"am", "pm"} <= hints or (self.half and hints & {"am", "pm"} - {self.half}):
            return options if fixed else sorted(both)
        fitting = [t for t in options if any(t.hour in _HOURS_OF[hint] for hint in hints)]
        # "9 pm in the morning" contradicts itself, so both are offered.
        return sorted(options if self.named or not hints else fitting or both)

    def _shifted(self, time: dt.time) -> dt.time:
        moment = dt.datetime.combine(dt.date(2000, 1, 1), time)
        return (moment + dt.timedelta(minutes=self.shift)).time()


def take_offset(scan: Scan) -> str:
    """An offset from UTC as it was typed, for `parse_offset`; empty if there is none."""
    match = next(scan.take(_OFFSET), None)
    return match[match.lastgroup] if match and match.lastgroup else ""


def take_clock(scan: Scan) -> str:
    """A clock given by name, for `clocks_for`; empty if there is none."""
    names = [_ZONES.get(match[0].lower(), "") for match in scan.take(_ZONE)]
    names += [_CLOCKS[match[0].lower()] for match in scan.take(_NAMED_CLOCK)]
    return next(filter(None, names), "")


def take_times(scan: Scan) -> list[TimeText]:
    """Every time in the text, both ends of a range included."""
    before = scan.text
    found = [_time(match) for form in _FORMS[:-1] for match in scan.take(form)]
    # Beside a time, "noon" and "midnight" only tell the part of the day.
    for form in (_FORMS[-1], *_LAST_RESORTS):
        found = found or [_time(match) for match in scan.take(form)]
    for rule, neighbour in ((_RANGE_START, 1), (_RANGE_END, -1)):
        for match in rule.finditer(scan.text):
            at = scan.text.index("\0", match.end()) if neighbour == 1 else match.start() - 1
            if before[at] != "\0":  # joined to a time, not to a date
                scan.use(match)
                other = found[-1]
                found.insert(0, replace(_time(match), half=_shared_half(_time(match), other)))
    return found


def lone_time(text: str) -> list[TimeText]:
    """Bare digits, where a time is what was asked for."""
    match = _LONE_TIME.fullmatch(text)
    return [_time(match)] if match else []


def take_hints(scan: Scan) -> frozenset[str]:
    """The words that place a time in the day: "am", "pm" and the parts of the day."""
    halves = {f"{match['half'].lower()}m" for match in scan.take(_LONE_HALF)}
    parts = {_DAY_PARTS[match[0].lower()] for match in _DAY_PART_RULE.finditer(scan.whole)}
    scan.take(_DAY_PART_RULE)
    parts |= {"day" for _ in scan.take(_BY_DAY)}
    parts = parts or {"morning" for _ in scan.take(_EARLY)}
    # "din" is also just "day", as in "somvar ke din".
    return frozenset(halves | (parts - {"day"} or parts))


def _shared_half(start: TimeText, end: TimeText) -> str:
    """In "4 to 5 pm" both are pm; in "11 to 1 pm" they are not."""
    return start.half or (end.half if start.hour % 12 <= end.hour % 12 else "")


def _time(match: re.Match[str]) -> TimeText:
    parts = {name: value.lower() for name, value in match.groupdict().items() if value is not None}
    hour, minute = parts.get("hour", "1"), parts.get("minute", "00")
    named = "noon" in parts or "midnight" in parts
    if named:
        hour = "12" if "noon" in parts else "0"
    shift = _FRACTIONS.get(parts.get("fraction", ""), -int(parts.get("to", 0)))
    if "whole" in parts:
        hour, shift = "12", _WHOLE_TIMES[parts["whole"]]
    # "9:5" could be 9:05 or 9:50, so it is made impossible.
    is_cut_short = len(minute) != 2 and re.search(rf"[:;.] ?{minute}", match[0])
    return TimeText(
        typed=match[0].strip(),
        hour=int(hour),
        minute=99 if is_cut_short else int(minute),
        second=int(parts.get("second", 0)),
        shift=shift,
        half=f"{parts['half']}m" if "half" in parts else "",
        is_24_hour=("minute" in parts and hour[0] == "0") or "hrs" in parts or "iso" in parts,
        named=named,
    )


def parse_time(text: str, *, assume_24_hour: bool = False) -> dt.time:
    """One time of day. Anything else raises InvalidBirth, with the cause.

    "9:30" is refused as ambiguous unless `assume_24_hour`, which suits a column of such times.
    """
    scan = Scan(text if len(text) <= MAX_LENGTH else "")
    if re.fullmatch(r"\d{4}", scan.text):
        scan.text += " hrs"
    found, hints = take_times(scan), take_hints(scan)
    if assume_24_hour:
        found = [replace(time, is_24_hour=True) for time in found]
    try:
        options = {reading for time in found for reading in time.readings(hints)}
    except ValueError:
        raise InvalidBirth("time", f"{text.strip()} is not a time on the clock.") from None
    if not options:
        raise InvalidBirth("time", "Write the time like 9:30 am or 21:30.")
    if len(options) > 1 or found[0].hour == 24:
        raise InvalidBirth("time", f"{text.strip()} could be more than one time. Add am or pm.")
    return options.pop()
