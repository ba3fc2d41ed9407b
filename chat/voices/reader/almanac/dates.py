"""The days that a message proposes, or the span that it names."""

import datetime as dt
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise, takewhile

from charts.almanac.month import month_of
from charts.births.dates import find_date
from charts.jyotish.almanac.days import DAY
from charts.jyotish.panchang import weekday
from charts.language.sentences import split
from charts.language.words import either, listed, word_lists
from charts.setting import FIRST_DAY, LAST_DAY
from chat.question.almanac import days_of_the_month, small_words, tags_in
from chat.question.cues import Cues, cues_of
from chat.question.words import STOP, hear

_NUMERIC = re.compile(r"(?<!\d)\d{1,4}[/.-]\d\d?[/.-]\d{2,4}(?!\d)")
_CLOCK = re.compile(r"(?<![\d./-])\d\d?[:.]\d\d(?![\d./-])")
_GRAMMAR = word_lists("almanac")["grammar"]
HOUR_WORD, THROUGH = (either(listed(_GRAMMAR[name])) for name in ("hour", "through"))
_HOURS = re.compile(rf"\b\d\d? ?(?:-|{THROUGH}) ?\d\d? ?(?:{HOUR_WORD})", re.IGNORECASE)
_DASHED = re.compile(r"(?<![\d/.-])(\d\d?) ?[-–] ?(\d\d?)(?![\d/.-])")
_MOST_DAYS = 8
_SMALLEST_ALONE = 5
_LONGEST_SENTENCE, _ASKING_TAIL = 28, 12  # words
_AROUND = 14 * DAY
_LENGTH = {"week": 7, "month": 30, "year": 365}


@dataclass(slots=True)
class Named:
    days: list[dt.date] = field(default_factory=list)
    first: dt.date | None = None
    last: dt.date | None = None
    weekdays: tuple[int, ...] = ()  # to which a search is confined
    shunned: tuple[int, ...] = ()  # weekdays that she rules out

    def __bool__(self) -> bool:
        return bool(self.days or self.first or self.last or self.weekdays or self.shunned)

    def allows(self, day: dt.date) -> bool:
        return weekday(day) in (self.weekdays or range(7)) and weekday(day) not in self.shunned


@dataclass(slots=True)
class _Run:
    """Days of a month that stand together: "10, 11 and 15 Feb"."""

    start: int
    end: int
    numbers: list[int]
    is_range: bool = False
    month: int = 0
    year: int = 0


def named(text: str, today: dt.date, *, ahead: bool = True) -> Named:
    """What the question itself names, or else the story before it.

    Looking `ahead`, a date with no year is the coming one, and past dates (births) are left out.
    """
    sentences = [each for each in split(text) if each.strip()]
    asking = " ".join([each for each in sentences if "?" in each] or sentences[-1:])
    if len(words := asking.split()) > _LONGEST_SENTENCE:  # dictated, with no stops
        asking = " ".join(words[-_ASKING_TAIL:])
    whole = _Reading(text, today, ahead)
    if len(asking.split()) == len(text.split()):
        return whole.named()
    part = _Reading(asking, today, ahead, whole.months)
    own, found = part.named(), whole.named(is_story=True)
    # "My ticket is for 6 April. Is the day good?"
    if own and not ("that_day" in part.cues and found.days):
        return replace(own, shunned=found.shunned)
    wants_one_found = part.cues.any("which", "when", "limb:vara", "suggest")
    if ahead and wants_one_found and len(found.days) == 1:
        # A lone date in a story is a deadline or someone's arrival, so look up to it and past it.
        return replace(found, days=[], first=max(found.days[0] - _AROUND, today), last=None)
    return found


def past_days(text: str, today: dt.date) -> list[dt.date]:
    """Wherever in the message they stand."""
    return [day for day in _Reading(text, today, ahead=False).named().days if day < today]


class _Reading:
    def __init__(
        self, text: str, today: dt.date, ahead: bool, months: Sequence[dt.date] = ()
    ) -> None:
        self.today, self.ahead = today, ahead
        self.written = [find_date(found, today=today) for found in _NUMERIC.findall(text)]
        self.heard = hear(_DASHED.sub(r"\1 to \2", _CLOCK.sub(" ", _HOURS.sub(" ", text))))
        self.cues = cues_of(self.heard)
        self.runs = list(self._runs())
        self.own_months = list(self._months())
        self.months = self.own_months or list(months)

    def named(self, *, is_story: bool = False) -> Named:
        found = Named([day for day in self.written if day and self._counts(day)])
        # In a story, a choice of days is what she asks about, and a lone date may be anything.
        choices = [run for run in self.runs if len(run.numbers) > 1]
        for run in (is_story and choices) or self.runs:
            self._add(found, run)
        if not (found.days or found.first or found.last):
            self._add_span(found)
        words = [word for each in self.heard for word in each.words]
        found.shunned = tuple(_shunned(words))
        varas = Cues().plus(*tags_in(words))
        varas = Cues(tuple(t for t in varas.tags if t not in (f"vara:{v}" for v in found.shunned)))
        if found.first or found.last:
            is_a_week = (
                "span:week" in self.cues and not varas.any("weekend", "confined") and not is_story
            )
            if is_a_week and varas.any("vara"):
                assert found.first is not None
                found = Named([coming(found.first, vara) for vara in varas.numbers("vara")])
            elif not is_story or varas.any("weekend", "confined"):
                found.weekdays = varas.numbers("vara")
        elif not found.days:
            self._add_loose_days(found, varas, is_story)
        found.days = sorted(set(found.days))[:_MOST_DAYS]
        return found

    def _add(self, found: Named, run: _Run) -> None:
        if not (days := [d for n in run.numbers if (d := self._date(n, run)) and self._counts(d)]):
            return
        if run.is_range and len(run.numbers) == 2:
            # Both are of one month, even if the first has passed.
            last = days[-1]
            first = (
                last.replace(day=min(run.numbers)) if run.numbers[0] < run.numbers[1] else days[0]
            )
            found.first, found.last = first, last
        elif len(run.numbers) > 1:
            found.days += days
        elif self._follows(run.start, "before") or self._precedes(run.end, "before_post"):
            found.last = days[0]
        elif self._follows(run.start, "after") or self._precedes(run.end, "after_post"):
            found.first = days[0] + DAY * (not self._follows(run.start, "opening"))
        elif self._follows(run.start, "through") or (self._is_between() and found.days):
            found.first, found.last = (found.days.pop() if found.days else found.first), days[0]
        else:
            found.days += days

    def _add_span(self, found: Named) -> None:
        cues, today = self.cues, self.today
        years = [y for y in cues.numbers("year") if self._counts(dt.date(max(y, 1), 12, 31))]
        # "This week" and "the next 3 months" are spans, and "a boy of 11 months" is none.
        at = next((at for at in range(len(self.heard)) if self._is_a_span(at)), None)
        span = "" if at is None else self.heard[at].value("span") or ""
        is_next = at is not None and "next" in self.heard[at - 1].cues
        count = int(self.heard[at - 1].value("number") or 0) if at else 0
        if self.own_months:
            found.first, found.last = min(self.own_months), month_of(max(self.own_months))[1]
            self._by_role(found)
        elif years:
            found.first, found.last = dt.date(min(years), 1, 1), dt.date(max(years), 12, 31)
        elif span and count:
            length = _LENGTH["month" if "months" in cues else span]
            found.first, found.last = today, today + DAY * length * min(count, 99)
        elif span == "week":
            found.first = coming(today + DAY, 1) if is_next else today
            found.last = found.first + 6 * DAY
        elif span == "month":
            found.first, found.last = month_of(month_of(today)[1] + DAY if is_next else today)
        elif span == "year":
            year = today.year + is_next
            found.first, found.last = dt.date(year, 1, 1), dt.date(year, 12, 31)

    def _is_a_span(self, at: int) -> bool:
        if not self.heard[at].value("span"):
            return False
        before = at - 1 - bool(at and self.heard[at - 1].value("number"))
        is_next = before >= 0 and "next" in self.heard[before].cues
        return (
            is_next or (before == at - 1 and self._is(before, "this")) or len(self._words(at)) > 1
        )

    def _by_role(self, found: Named) -> None:
        """ "Before June" and "after March" leave the month itself out."""
        assert found.first is not None
        assert found.last is not None
        (at, *others) = (at for at in range(len(self.heard)) if self._month(at))
        if not others and (self._is(at - 1, "before") or self._precedes(at + 1, "before_post")):
            found.last, found.first = found.first - DAY, None
        elif not others and (
            (self._is(at - 1, "after") and not self._is(at - 1, "opening"))
            or self._precedes(at + 1, "after_post")
        ):
            found.first, found.last = found.last + DAY, None

    def _add_loose_days(self, found: Named, varas: Cues, is_story: bool) -> None:
        is_any = self.cues.any("which", "when", "suggest")
        is_one = len(varas.numbers("vara")) == 1 and not self.cues.any("day", "clock", "hora")
        is_any_weekend = "weekend" in varas and not (
            "next" in self.cues or any(self._is(at, "this") for at in range(len(self.heard)))
        )
        is_confined = varas.fit("vara confined") and not self.cues.any("day", "clock", "hora")
        if (
            (is_one and is_any)
            or is_confined
            or is_any_weekend
            or (is_story and "weekend" in varas)
        ):
            found.weekdays = varas.numbers("vara")
        else:
            found.days = [self.today + DAY * step for step in self.cues.numbers("day") if step >= 0]
            start = self.today + DAY * ("next" in self.cues)
            found.days += [coming(start, vara) for vara in varas.numbers("vara")]

    def _runs(self) -> Iterator[_Run]:
        at = 0
        while at < len(self.heard):
            if not (number := self._number(at)):
                at += 1
                continue
            run = _Run(at, at + 1, [number])
            while step := self._link(run.end):
                run.is_range = self._is(run.end, "through") or self._is_between()
                run.numbers.append(self._number(run.end + step))
                run.end += step + 1
            at = run.end
            if self._with_month(run) or self._stands_alone(run):
                yield run

    def _number(self, at: int) -> int:
        if not 0 <= at < len(self.heard):
            return 0
        each, word = self.heard[at], self.heard[at].words[0]
        digits = (each.value("number") or each.value("ordinal")) if word[0].isdigit() else 0
        number = int(digits or days_of_the_month().get(word, 0))
        return number if number <= 31 else 0

    def _link(self, at: int) -> int:
        """How many words join the number before `at` to another."""
        step = 0
        while step < 2 and (
            self._is(at + step, "among", "through", "aside") or self._words(at + step) == (",",)
        ):
            step += 1
        return step if step and self._number(at + step) else 0

    def _with_month(self, run: _Run) -> bool:
        after = run.end + self._is(run.end, "aside")
        # In "June 7 and June 14" the month stands first, and "and" keeps the second from the 7th.
        if month := self._month(after):
            run.month, run.end = month, after + 1
        elif self._words(run.start)[0] not in days_of_the_month() and (
            month := self._month(run.start - 1)
        ):
            run.month, run.start = month, run.start - 1
        at = run.end + (self._words(run.end) == (",",))
        if month and at < len(self.heard):
            run.year = int(self.heard[at].value("year") or 0)
        return bool(month)

    def _stands_alone(self, run: _Run) -> bool:
        if self._is(run.end, "clock_word"):
            return False
        # The word for 2 is also "give", and none so small is a date without its month.
        if self._words(run.start)[0] in days_of_the_month() and run.numbers[0] < _SMALLEST_ALONE:
            return False
        is_ordinal = self.heard[run.start].value("ordinal") is not None
        is_last = run.end == len(self.heard) or STOP in self.heard[run.end].cues
        is_choice = len(run.numbers) > 1 or (
            is_last and (run.start == 0 or self._is(run.start - 1, "among"))
        )
        has_a_role = self._precedes(run.end, "before_post") or self._precedes(run.end, "after_post")
        return is_ordinal or is_choice or has_a_role or self._is(run.end, "date_word")

    def _months(self) -> Iterator[dt.date]:
        """The first of each month that is named, but for those of past dates."""
        years = [y for y in self.cues.numbers("year") if self._counts(dt.date(max(y, 1), 12, 31))]
        for at in range(len(self.heard)):
            if not (month := self._month(at)):
                continue
            run = next((run for run in self.runs if run.start <= at < run.end), None)
            own = int(self.heard[at + 1].value("year") or 0) if at + 1 < len(self.heard) else 0
            year = (run and run.year) or own or next(iter(years), 0)
            first = dt.date(year or self.today.year + (month < self.today.month), month, 1)
            last = run and run.year and self._date(run.numbers[0], run)
            if self._counts(last or month_of(first)[1]):
                yield first

    def _month(self, at: int) -> int:
        if not 0 <= at < len(self.heard):
            return 0
        month = self.heard[at].value("month")
        is_verb = self._words(at) == ("may",) and (
            self._is(at + 1, "after_may") or self._is(at - 1, "before_may")
        )
        return int(month) if month and not is_verb else 0

    def _date(self, number: int, run: _Run) -> dt.date | None:
        today = self.today
        if run.month:
            is_over = self.ahead and (run.month, number) < (today.month, today.day)
            first = dt.date(run.year or today.year + is_over, run.month, 1)
        elif self.months:
            first = self.months[0]
        elif self.cues.fit("span:month next"):
            first = month_of(today)[1] + DAY
        else:
            first = month_of(today)[1] + DAY if number < today.day else today
        return first.replace(day=number) if number <= month_of(first)[1].day else None

    def _counts(self, day: dt.date) -> bool:
        return (self.today if self.ahead else FIRST_DAY) <= day <= LAST_DAY

    def _words(self, at: int) -> tuple[str, ...]:
        return self.heard[at].words if 0 <= at < len(self.heard) else ()

    def _is(self, at: int, *lists: str) -> bool:
        return any(self._words(at) in small_words(name) for name in lists)

    def _is_between(self) -> bool:
        return any((word,) in small_words("between") for each in self.heard for word in each.words)

    def _follows(self, start: int, name: str) -> bool:
        return self._is(start - 1 - self._is(start - 1, "aside"), name)

    def _precedes(self, end: int, name: str) -> bool:
        end += self._is(end, "date_word") and not self._is(end, "place_post")
        return (*self._words(end), *self._words(end + 1)) in small_words(name)


def _shunned(words: Sequence[str]) -> Iterator[int]:
    """The weekdays of "not a Friday" and "mangalvar chhodkar"."""
    for at, word in enumerate(words):
        before = takewhile(str.isalnum, reversed(words[max(at - 3, 0) : at]))
        after = list(takewhile(lambda each: each not in ",.?।", words[at + 1 : at + 5]))
        following = {*zip(after), *pairwise(after)}
        if small_words("shun") & set(zip(before)) or small_words("shun_post") & following:
            yield from Cues().plus(*tags_in([word])).numbers("vara")


def coming(start: dt.date, vara: int) -> dt.date:
    return start + DAY * ((vara - weekday(start)) % 7)
