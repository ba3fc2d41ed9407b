"""The clock times between which each varga's lagna holds, and a step to another time."""

import datetime as dt
from collections.abc import Iterator

from charts.jyotish.vargas import DIVISIONS
from charts.language.wording import Wording
from charts.subjects import birth_time, showing
from charts.subjects.birth_time.stepping import MOST_MINUTES, changes, stepped
from charts.subjects.parts import Cell, Drawing, Json, Part, Query, Table, Text, instant_json
from charts.subjects.sheet import Sheet
from charts.subjects.vargas.drawing import figures, placed_in

_STEPS = (-10, -5, -1, 1, 5, 10)
_CONTROLS = ("tried", "recorded", "minutes", "go", "back", "changes", "was")
_SECOND = dt.timedelta(seconds=1)


def tool(sheet: Sheet, words: Wording, query: Query) -> Iterator[Part]:
    minutes = _minutes(query)
    tried = None if minutes is None else stepped(sheet, minutes)
    if minutes is None or tried is None:
        yield Text(words.say("birth_time.too_far", most=MOST_MINUTES), "notice")
        minutes, tried = 0, sheet
    person = tried.people[0]
    clock = Wording(words.lang, person.birth.clock)
    born = person.kundli.charts[0].instant
    steps = [
        (f"{step:+}", minutes + step) for step in _STEPS if abs(minutes + step) <= MOST_MINUTES
    ]
    said = {name: words.say(f"birth_time.controls.{name}") for name in _CONTROLS}
    data = {"minutes": minutes, "steps": steps, "most": MOST_MINUTES, "words": said}
    data["time"] = f"{clock.time(born, seconds=True)}, {clock.short_date(born)}"
    yield Drawing("birth_time/stepper.html", data)
    yield figures(placed_in(tried), placed_in(tried, 9))
    if minutes:
        named = Wording(words.lang, words.clock, person.name)
        groups = [
            (words.say(f"{subject.key}.title"), found)
            for subject in showing.of_a_chart().values()
            if (found := list(dict.fromkeys(changes(subject, sheet, tried, named))))
        ]
        yield Drawing("birth_time/changes.html", {"groups": groups, "words": said})
    yield from parts(tried, words)


def parts(sheet: Sheet, words: Wording) -> Iterator[Part]:
    birth = sheet.people[0].birth
    clock = Wording(words.lang, birth.clock)

    def time(moment: dt.datetime) -> str:
        shown = clock.time(moment, seconds=True)
        is_same_day = moment.astimezone(birth.clock).date() == birth.date
        return shown if is_same_day else f"{shown}, {clock.short_date(moment)}"

    def row(division: int) -> tuple[object, ...]:
        span = birth_time.holds(sheet, division).one
        # Rounded inwards, so that the lagna holds at both of the times shown.
        first, last = time(span.start + 2 * _SECOND), time(span.end - _SECOND)
        return Cell(f"D{division}", words.term(f"d{division}")), words.sign(span.value), first, last

    rows = list(map(row, DIVISIONS))
    yield Text(words.say("birth_time.holds"), "heading")
    yield Table(words.messages["birth_time.headings"], rows, "plain")
    yield Text(words.say("birth_time.about"), "method")


def json(sheet: Sheet) -> Json:
    spans = {each: birth_time.holds(sheet, each).known for each in DIVISIONS}
    found = {
        f"D{each}": {
            "lagna": span.value,
            "start": instant_json(span.start),
            "end": instant_json(span.end),
        }
        for each, span in spans.items()
        if span
    }
    return {"birth_time": found or None}


def _minutes(query: Query) -> int | None:
    try:
        minutes = int(next(iter(query.get("minutes", ())), "") or 0)
    except ValueError:
        return None
    return minutes if abs(minutes) <= MOST_MINUTES else None
