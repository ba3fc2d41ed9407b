"""The stretch of time that a question is about: "2027 to 2030", "by March", "after 40"."""

import datetime as dt
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

from charts.language.spelling import fold, letters, words
from charts.language.words import listed, word_lists
from charts.setting import FIRST_DAY, LAST_DAY
from charts.subjects.judgement.seasons import month_after
from chat.question.cues import Cues

FAMILIES = ("between", "ages")
_DAY = dt.timedelta(days=1)
_MOST_MONTHS = 240
_MONTHS_JUST_GONE = 6
_LONGEST_WITHOUT_A_STORY = 18  # words
_SENTENCE = re.compile(r"[^.?!।\n]+[.?!।]*")
_MONTHS_IN = {"month": 1, "year": 12}


@dataclass(frozen=True, slots=True)
class Span:
    start: dt.date
    end: dt.date  # the last day

    @property
    def days(self) -> int:
        return (self.end - self.start).days + 1


def ahead(start: dt.date, months: int) -> Span:
    """So many months, not counting one that is nearly over."""
    return Span(start, month_after(start, months + (start.day > 20)) - _DAY)


def asked(cues: Cues, today: dt.date, born: dt.date) -> Span | None:
    for ages in cues.values("ages"):
        first, last = (month_after(born, 12 * int(age)) for age in ages.split("/"))
        last = min(last - _DAY, LAST_DAY)
        if last > today:
            start = max(first, today)
            return Span(start, min(last, month_after(start, _MOST_MONTHS)))
    return between(cues)


def between(cues: Cues) -> Span | None:
    found = (each.split("/") for each in cues.values("between"))
    return next((Span(*map(dt.date.fromisoformat, days)) for days in found), None)


def year_after(span: Span) -> str:
    """As a cue: "I retire in June. How is the time after that?"."""
    year = ahead(span.end + _DAY, 12)
    return f"between:{min(year.start, LAST_DAY)}/{min(year.end, LAST_DAY)}"


def heard(text: str, today: dt.date, *, past: bool = False, days: bool = False) -> tuple[str, ...]:
    """As cues. The dates of a story are not what is asked, so only its question is read.

    `past` lets a bygone year count, and `days` lets "on 18 March" stand for its month.
    """
    sentences = _SENTENCE.findall(text) or [""]
    is_story = len(text.split()) > _LONGEST_WITHOUT_A_STORY
    if is_story:
        text = next((each for each in reversed(sentences) if "?" in each), sentences[-1])
    roles = _roles_in(text)
    span = _dated(roles, today, past=past and not is_story, days=days) or _counted(roles, today)
    if span is None:
        return _ages(roles)
    start = max(span.start, today if span.end >= today else FIRST_DAY)
    end = min(span.end, month_after(start, _MOST_MONTHS), LAST_DAY)
    return (f"between:{start}/{end}",) if start <= end else ()


def each_named(text: str, today: dt.date) -> list[Span]:
    """The coming months or years that she sets against each other, as in "April or June?"."""
    roles = _roles_in(text)
    found = [
        _dated(["within", *roles[at : at + 1 + _has_year(roles, at)]], today, past=False, days=True)
        for at, role in enumerate(roles)
        if (role != "month:may" or _is_may(roles, at)) and not (at and _has_year(roles, at - 1))
    ]
    return [Span(max(span.start, today), span.end) for span in found if span and span.end >= today]


def _has_year(roles: Sequence[str], at: int) -> bool:
    following = "".join(roles[at + 1 : at + 2])
    return roles[at].startswith("month:") and following.isdecimal() and len(following) == 4


def _dated(roles: Sequence[str], today: dt.date, *, past: bool, days: bool) -> Span | None:
    """By years and months that are named."""
    least = today.year - 60 * past
    years = [at for at, r in enumerate(roles) if r.isdecimal() and least <= int(r) < LAST_DAY.year]
    months = [at for at, role in enumerate(roles) if role.startswith("month:")]
    named: list[tuple[int, Span]] = []
    for at in months:
        if _beside(roles, at, "since") or (roles[at] == "month:may" and not _is_may(roles, at)):
            continue
        if not past and _is_a_date(roles, at, today, days):
            continue
        month = 5 if roles[at] == "month:may" else int(roles[at][6:])
        if at + 1 not in years and _is_just_gone(roles, at, (today.month - month) % 12):
            continue
        year = int(roles[at + 1]) if at + 1 in years else today.year + (month < today.month)
        first = dt.date(year, month, 1)
        named.append((at, Span(first, month_after(first) - _DAY)))
    for at in years:
        if at - 1 not in months and not _beside(roles, at, "since"):
            named.append((at, Span(dt.date(int(roles[at]), 1, 1), dt.date(int(roles[at]), 12, 31))))
    named = [each for each in named if each[1].end >= today] or named
    if len(named) != 1:
        found = [span for _, span in named]
        return Span(min(s.start for s in found), max(s.end for s in found)) if found else None
    at, span = named[0]
    last = at + (at + 1 in years)
    # Three words may come between, as in "by the end of March".
    if "by" in roles[max(0, at - 4) : at] or _beside(roles, last, "by") or _after(roles, at, "by"):
        return Span(today, span.end) if span.end >= today else span
    if _beside(roles, at, "after") or _beside(roles, last, "after"):
        return ahead(span.end + _DAY, 12 if at in months else 36)
    if _beside(roles, at, "from") or _beside(roles, last, "from"):
        return ahead(span.start, 12 if at in months else 36)
    return span


def _counted(roles: Sequence[str], today: dt.date) -> Span | None:
    """As in "this year" and "the next six months"."""
    for at, unit in enumerate(roles):
        if unit not in ("week", *_MONTHS_IN):
            continue
        before = list(roles[max(0, at - 3) : at])
        count = int(before.pop()) if before and before[-1].isdecimal() else 0
        is_next = "next" in before[-2:]
        if count and (is_next or before[-1:] == ["within"] or _after(roles, at, "within")):
            if unit == "week":
                return Span(today, today + _DAY * (7 * min(count, 99) - 1))
            return ahead(today, min(count * _MONTHS_IN[unit], _MOST_MONTHS))
        if count or (before[-1:] and before[-1] in ("since", "which")):
            continue
        if unit == "week":
            start = today + _DAY * (7 - today.weekday()) * is_next
            return Span(start, start + _DAY * 6)
        first = today.replace(day=1, month=1 if unit == "year" else today.month)
        length = _MONTHS_IN[unit]
        if is_next:
            return Span(month_after(first, length), month_after(first, 2 * length) - _DAY)
        if "this" in before[-2:] or len(roles) <= 5:
            rest = Span(today, month_after(first, length) - _DAY)
            # "This year", in its last weeks, is no question about those weeks alone.
            return rest if rest.days > 4 * length else ahead(today, length)
    return None


def _ages(roles: Sequence[str]) -> tuple[str, ...]:
    for at, role in enumerate(roles):
        following = roles[at + 1 : at + 2]
        if not (role.isdecimal() and 16 <= int(role) <= 90) or {*following} & {*_MONTHS_IN, "sum"}:
            continue
        age = int(role)
        if following == ["s"] and age % 10 == 0:
            return (f"ages:{age}/{age + 10}",)
        if _beside(roles, at, "by"):
            return (f"ages:0/{age}",)
        if _beside(roles, at, "after"):
            return (f"ages:{age}/{age + 10}",)
    return ()


def _beside(roles: Sequence[str], at: int, role: str) -> bool:
    """English puts the word before, and Hindi after."""
    return role in roles[max(0, at - 2) : at] or _after(roles, at, role)


def _after(roles: Sequence[str], at: int, role: str) -> bool:
    return f"{role}_post" in roles[at + 1 : at + 3]


def _is_a_date(roles: Sequence[str], at: int, today: dt.date, days: bool) -> bool:
    """Of something that she has told us, as in "we married on 14 September 2018"."""
    numbers = [int(role) for role in roles[max(0, at - 1) : at + 2] if role.isdecimal()]
    is_told = any(31 * days < number < today.year for number in numbers)
    return is_told and not _beside(roles, at, "by")


def _is_just_gone(roles: Sequence[str], at: int, months_ago: int) -> bool:
    """In January, "I lost my job in October" does not ask about the October to come."""
    is_ahead = _beside(roles, at, "by") or _beside(roles, at, "next")
    is_story = "gone" in roles[max(0, at - 6) : at + 6]
    return 0 < months_ago <= _MONTHS_JUST_GONE and is_story and not is_ahead


def _is_may(roles: Sequence[str], at: int) -> bool:
    following = roles[at + 1] if at + 1 < len(roles) else ""
    if following == "in_post":
        return True
    return following.isdecimal() or bool({"within", "by", "after", "from"} & {*roles[at - 1 : at]})


def _roles_in(text: str) -> list[str]:
    """ "Bad" is Hindi for "after" only in "ke bad", and not in "was 2020 a bad year?"."""
    last = words(text)[-_LONGEST_WITHOUT_A_STORY:]
    pairs = pairwise(["", *last])
    return [
        "" if word.lower() == "bad" and before.lower() not in ("ke", "k") else _role(word)
        for before, word in pairs
    ]


def _role(word: str) -> str:
    """A month must be spelt as it is listed, since "now" and "Nov" fold alike."""
    if role := _roles().get(letters(word)):
        return role
    role = _roles().get(fold(word), fold(word))
    return word if role.startswith("month:") else role


@cache
def _roles() -> dict[str, str]:
    table = word_lists("counsel")["span"]
    spelt = ((word, role) for role, listing in table.items() for word in listed(listing))
    return {form(word): role for word, role in spelt for form in (letters, fold)}
