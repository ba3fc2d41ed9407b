"""The same birth some minutes earlier or later, and every value that then differs."""

import datetime as dt
from collections.abc import Iterator
from dataclasses import replace
from itertools import zip_longest

from charts.jyotish.birth import InvalidBirth
from charts.language.wording import Wording
from charts.subjects.sheet import Missing, Sheet
from charts.subjects.subject import Entry, Subject

MOST_MINUTES = 720


def stepped(sheet: Sheet, minutes: int) -> Sheet | None:
    """None if that leaves the years that we cast."""
    person = sheet.people[0]
    if (born := person.birth.instant) is None:
        raise Missing("time")
    moved = born + dt.timedelta(minutes=minutes)
    try:
        birth = replace(person.birth, date=moved.date(), time=moved.time())
    except InvalidBirth:
        return None
    return Sheet(sheet.setting, replace(person, birth=birth))


def changes(subject: Subject, was: Sheet, now: Sheet, words: Wording) -> Iterator[tuple[str, str]]:
    """Each as what would be said with the new time, and what it replaces."""
    for field in (each for each in subject.fields if not each.detail):
        for old in field.entries(was):
            new = field.entry(now, *old.args)
            if new.value == old.value:
                continue
            before, after = _clauses(old, words), _clauses(new, words)
            gone = [each for each in before if each not in after]
            come = [each for each in after if each not in before]
            is_named = old.value.known and not isinstance(old.value.known, bool | str)
            if gone and come and is_named and not field.is_list:
                gone = [words.format_field(old.value.known, field.kind)]
            yield from zip_longest(come, gone, fillvalue="")


def _clauses(entry: Entry, words: Wording) -> list[str]:
    """Of periods, only those that are running."""
    if not entry.field.is_list:
        return list(map(words.sentence, entry.clauses(words)))
    at = entry.sheet.setting.at
    items = (
        each for each in entry.value.sure() if not hasattr(each, "holds_at") or each.holds_at(at)
    )
    return [words.sentence(entry.clause(words, item)) for item in items]
