"""Which of a subject's values a question means."""

from dataclasses import replace
from typing import Any

from charts.jyotish.birth import FIRST_YEAR, LAST_YEAR
from charts.jyotish.search import Span
from charts.language.messages import messages
from charts.language.names import number_named
from charts.subjects.judgement.areas import ALL_AREAS
from charts.subjects.sheet import Sheet
from charts.subjects.subject import Entry, Field, Subject, entries_at, fields_under, subjects
from chat.question.cues import Cues
from chat.question.words import spell

_MOST_PERIODS, _MOST_ENTRIES = 12, 40


def entries_for(key: str, sheet: Sheet, cues: Cues, question: str) -> list[Entry]:
    """`key` is that of the subject, field or entry that she named."""
    if "." in key:
        fields = fields_under(key)
        entries = entries_at(key, sheet)
    else:
        fields, entries = _fields(subjects()[key], sheet, cues, question), []
    entries += [entry for field in fields for entry in field.entries(sheet)]
    meant = _narrowed(entries, cues)
    if len(meant) > _MOST_ENTRIES and "." in key:  # too many to list without naming a graha
        return entries_for(key.partition(".")[0], sheet, cues, question)
    return [_periods_meant(entry, cues, question) for entry in meant]


def year_named(subject: Subject, sheet: Sheet, cues: Cues) -> int | None:
    """Which of the subject's own years: "2028", "next year", "at 36"."""
    assert subject.years is not None
    year = None
    if cues.fit("year !month !date"):
        year = cues.numbers("year")[0]
    elif "age" in cues and cues.numbers("age") and sheet.people:
        year = sheet.people[0].birth.date.year + cues.numbers("age")[0]
    elif (
        cues.fit("many span:year !next !previous !past !future") and sheet.people
    ):  # "my 36th year"
        year = sheet.people[0].birth.date.year + cues.numbers("many")[0] - 1
    elif cues.fit("next|previous span:year !many"):
        year = subject.years.running(sheet) + (1 if "next" in cues else -1)
    return year if year and FIRST_YEAR <= year <= LAST_YEAR else None


def _fields(subject: Subject, sheet: Sheet, cues: Cues, question: str) -> list[Field[..., Any]]:
    """Those whose `asked` fits, or else all but the details; and those too, for a graha named."""
    patterns = {each: messages("en").get(f"{each.key}.asked") for each in subject.fields}
    if asked := [each for each, pattern in patterns.items() if pattern and cues.fit(pattern)]:
        return asked
    usual = [each for each in subject.fields if not each.detail]

    def takes_named(field: Field[..., Any]) -> bool:
        return any(each in args for args in field.arguments(sheet) for each in cues.grahas)

    if cues.grahas and not any(map(takes_named, usual)):
        return list(filter(takes_named, fields_under(subject.key))) or usual
    if cues.any("all", "sign", "next", "previous") or any(_by_name(f, question) for f in usual):
        return [each for each in usual if each.shape == "periods"][:1] or usual
    return usual


def _named(cues: Cues) -> list[object]:
    """As (type, value), since a sign, a house and True are all equal to some number."""
    things = (*cues.grahas, *cues.signs, *cues.houses, *cues.only("lagna"))
    return [(type(thing), thing) for thing in things]


def _narrowed(entries: list[Entry], cues: Cues) -> list[Entry]:
    """Those about the grahas, signs and houses that she named, or else that have one as a value."""
    named = _named(cues.without("house") if "all" in cues else cues)  # "all twelve houses"
    named += [(int, 1)] * cues.fit("lagna !house !graha")
    for area in () if named else cues.values("area")[:1]:  # "marriage by KP" is of the 7th
        named = [(int, ALL_AREAS[area].house)]

    def fit(entry: Entry) -> tuple[int, bool]:
        is_value = any((type(each), each) in named for each in entry.value.options)
        return sum((type(each), each) in named for each in entry.args), is_value

    best = max(map(fit, entries))
    if not best[0] and cues.fit("house !planets"):  # "the sub lords of all cusps"
        entries = [e for e in entries if int in map(type, e.args)] or entries
    return [entry for entry in entries if fit(entry) == best]


def _periods_meant(entry: Entry, cues: Cues, question: str) -> Entry:
    """The one that is running, unless she asks for the next, the last, a named one or the order."""
    at, named = entry.sheet.setting.at, _named(cues) + _by_name(entry.field, question)
    step = sum(cues.numbers("step")) or cues.fit("next !span") - cues.fit("previous !span")

    def meant(periods: tuple[Span[Any], ...]) -> tuple[Span[Any], ...]:
        gone = sum(each.end <= at for each in periods)
        if hers := [each for each in periods if (type(each.value), each.value) in named]:
            return tuple(each for each in hers if each.end > at)[:1] or (hers[-1],)
        if "all" in cues:
            return periods if len(periods) <= _MOST_PERIODS else periods[gone:][:_MOST_PERIODS]
        return periods[max(gone + step, 0) :][:1]

    return replace(entry, value=entry.value.map(meant)) if entry.field.shape == "periods" else entry


def _by_name(field: Field[..., Any], question: str) -> list[object]:
    """Those of its periods that have names of their own, as the yoginis do."""
    words = spell(question) if field.shape == "periods" and field.kind else ()
    return [(int, number) for word in words if (number := number_named(field.kind, word))]
