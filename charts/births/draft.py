"""What is known of a birth so far, and the one function that decides whether it is enough."""

import datetime as dt
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, Literal

from pydantic import TypeAdapter

from charts.births.clocks import INDIA, Check, Clock, Clocks, against, clocks_for
from charts.births.place import Place, PlaceDoubt, Problem
from charts.births.text import name_key
from charts.jyotish import ephemeris
from charts.jyotish.birth import FIRST_YEAR, LAST_YEAR, Birth, InvalidBirth, format_offset
from charts.jyotish.options import DEFAULTS
from charts.language.names import Names
from charts.language.wording import say

Status = Literal["ok", "ambiguous", "invalid", "incomplete"]
About = Literal["date", "time", "place"]


@dataclass(frozen=True, slots=True)
class Draft:
    date: dt.date | None = None
    time: dt.time | None = None
    time_unknown: bool = False
    place: Place | None = None
    offset: dt.timedelta | None = None  # given by hand; it overrides every clock rule
    name: str = ""

    # The parts of a date that is not whole yet.
    year: int | None = None
    month: int | None = None
    day: int | None = None

    # Readings to choose between.
    date_options: tuple[dt.date, ...] = ()
    time_options: tuple[dt.time, ...] = ()
    place_options: tuple[Place, ...] = ()
    order_unclear: bool = False  # the two date options are day first, then month first

    # What else the text said.
    weekday: int | None = None  # 0 is Monday
    night: Literal["", "note", "ask"] = ""  # the time may belong to the night after the date
    approximate: bool = False
    clock: str = ""  # a clock given by name; see `clocks_for`
    date_typed: str = ""  # kept only where our reading should be read back
    place_typed: str = ""
    place_doubt: PlaceDoubt = ""
    check: Check = ""  # of the offset or the clock against the place; a choice ends it

    @classmethod
    def from_birth(cls, birth: Birth, name: str = "") -> "Draft":
        """A draft to correct. It keeps the offset only where the clock rules would not give it."""
        place = Place(None, birth.place, "", "", "", birth.lat, birth.lon, birth.zone)
        draft = cls(birth.date, birth.time, birth.time is None, place, name=name)
        if birth.zone and settle(draft, today=None).birth == birth:
            return draft
        return replace(draft, offset=birth.utc_offset)

    def to_json(self) -> dict[str, Any]:
        """Plain JSON values, for a JSONField, a session or `json.dumps`."""
        data: dict[str, Any] = _DRAFT.dump_python(self, mode="json", exclude_defaults=True)
        return data

    @classmethod
    def from_json(cls, data: object) -> "Draft":
        """The reverse of `to_json`. Anything else raises ValueError."""
        return _DRAFT.validate_python(data)

    def with_date(self, date: dt.date | None) -> "Draft":
        """This draft with the date given outright, and every doubt about it dropped."""
        whole = replace(self, date=date, year=None, month=None, day=None, weekday=None)
        return replace(whole, date_options=(), order_unclear=False, date_typed="", night="")

    def with_time(self, time: dt.time | None, *, unknown: bool = False) -> "Draft":
        return replace(self, time=time, time_unknown=unknown, time_options=())

    def with_place(self, place: Place | None) -> "Draft":
        return replace(self, place=place, place_options=(), place_typed="", place_doubt="")

    def with_place_options(self, asked: Problem) -> "Draft":
        typed = asked.typed if asked.doubt else ""
        draft = replace(self.with_place(None), place_options=asked.choices)
        return replace(draft, place_doubt=asked.doubt, place_typed=typed)


_DRAFT = TypeAdapter(Draft)


@dataclass(frozen=True, slots=True)
class Choice:
    """One answer to a question. Hand its draft to `settle`."""

    label: str
    draft: Draft


@dataclass(frozen=True, slots=True)
class Outcome:
    status: Status
    birth: Birth | None
    about: About | None
    message: str  # the question or refusal; when ok, the birth read back
    choices: tuple[Choice, ...]
    notes: tuple[str, ...]  # what was assumed, to be shown with the chart
    draft: Draft


def problem(
    status: Status, about: About, message: str, draft: Draft, choices: Iterable[Choice] = ()
) -> Outcome:
    return Outcome(status, None, about, message, tuple(choices), (), draft)


def settle(draft: Draft, *, today: dt.date | None, lang: str = "en") -> Outcome:
    """The birth, or the next thing to ask. With `today=None` a future birth is allowed."""
    draft = _narrow_dates(draft, today)
    date, place = draft.date, draft.place
    if date and (refusal := _refuse_date(date, today, lang)):
        return problem("invalid", "date", refusal, draft.with_date(None))
    # The place may settle a day-or-month doubt, so it is asked for first.
    if date is None and (place or not draft.order_unclear):
        return _ask_date(draft, lang)
    if place is None or date is None:
        return _ask_place(draft, lang)
    if draft.time is None and not draft.time_unknown:
        return _ask_time(draft, lang)
    return _doubt_date(draft, date, lang) or _set_clock(draft, date, place, lang)


def _narrow_dates(draft: Draft, today: dt.date | None) -> Draft:
    options = draft.date_options
    if not options:
        return draft
    if draft.order_unclear:
        options = tuple(d for d in options if d.weekday() == draft.weekday) or options
        if draft.place and draft.place.zone == INDIA:
            options = options[:1]
    options = tuple(d for d in options if today is None or d <= today) or options[:1]
    if len(options) == 1:
        return replace(draft, date=options[0], date_options=(), order_unclear=False)
    return draft


def _refuse_date(date: dt.date, today: dt.date | None, lang: str) -> str:
    if not FIRST_YEAR <= date.year <= LAST_YEAR:
        return say("births.bad_year", lang, year=date.year, first=FIRST_YEAR, last=LAST_YEAR)
    if today and date > today:
        return say("births.future", lang, date=date)
    return ""


def _ask_date(draft: Draft, lang: str) -> Outcome:
    if draft.date_options:
        choices = [
            Choice(Names(lang).date(date), replace(draft.with_date(date), night=draft.night))
            for date in draft.date_options
        ]
        return problem("ambiguous", "date", say("births.which_date", lang), draft, choices)
    if draft.month and draft.day:
        message = say("births.need_year", lang, day=draft.day, month=draft.month)
    elif draft.month and draft.year:
        message = say("births.need_day", lang, year=draft.year, month=draft.month)
    else:
        message = say("births.need_date", lang)
    return problem("incomplete", "date", message, draft)


def _ask_place(draft: Draft, lang: str) -> Outcome:
    if draft.place_options:
        labels = [place.label for place in draft.place_options]
        choices = [
            Choice(
                f"{label} ({place.point})"
                if labels.count(label) > 1 or (draft.place_doubt and place.point not in label)
                else label,
                draft.with_place(place),
            )
            for label, place in zip(labels, draft.place_options, strict=True)
        ]
        why = draft.place_doubt or "which_place"
        message = say(f"births.{why}", lang, typed=draft.place_typed)
        return problem("ambiguous", "place", message, draft, choices)
    key = "need_town" if draft.place_typed else "need_place"
    return problem(
        "incomplete", "place", say(f"births.{key}", lang, typed=draft.place_typed), draft
    )


def _ask_time(draft: Draft, lang: str) -> Outcome:
    choices = [Choice(Names(lang).time(time), draft.with_time(time)) for time in draft.time_options]
    if choices:
        return problem("ambiguous", "time", say("births.which_time", lang), draft, choices)
    unknown = Choice(say("births.no_time", lang), draft.with_time(None, unknown=True))
    return problem("incomplete", "time", say("births.need_time", lang), draft, [unknown])


def _doubt_date(draft: Draft, date: dt.date, lang: str) -> Outcome | None:
    """Ask when the weekday, or a birth around midnight, points to a neighbouring date."""
    if draft.weekday is not None and draft.weekday != date.weekday():
        other = date + dt.timedelta(days=(draft.weekday - date.weekday() + 3) % 7 - 3)
        message = say("births.wrong_weekday", lang, date=date, other=other)
    elif draft.night == "ask" and draft.time is not None and draft.time.hour < 6:
        other = date + dt.timedelta(days=1)
        message = say("births.which_night", lang)
    else:
        return None
    choices = [
        Choice(say("births.day", lang, day=day), draft.with_date(day)) for day in (date, other)
    ]
    return problem("ambiguous", "date", message, draft, choices)


def _set_clock(draft: Draft, date: dt.date, place: Place, lang: str) -> Outcome:
    if draft.offset is not None:
        clocks = against(place, date, draft.time, Clock("given", draft.offset), draft.check)
    elif not place.zone:
        return _ask_place(draft.with_place(None), lang)
    else:
        clocks = clocks_for(place, date, draft.time, draft.clock)
        if draft.clock and clocks.doubt is None:
            clocks = against(place, date, draft.time, clocks.options[0], draft.check)
    if clocks.doubt is None:
        return _finish(draft, date, place, clocks.options[0], lang)
    message = say(f"births.{clocks.doubt}", lang, place=place.name, date=date, time=draft.time)
    if clocks.doubt == "skipped":
        return problem("invalid", "time", message, draft)
    choices = [
        Choice(
            say(f"births.clock_{clock.name}", lang, offset=format_offset(clock.offset)),
            replace(draft, offset=clock.offset, check=""),
        )
        for clock in clocks.options
    ]
    if draft.time is not None and len(choices) > 1:
        holds = _has_one_lagna(dt.datetime.combine(date, draft.time), place, clocks)
        message += " " + say("births.lagna_holds" if holds else "births.lagna_changes", lang)
    return problem("ambiguous", "time", message, draft, choices)


def _has_one_lagna(local: dt.datetime, place: Place, clocks: Clocks) -> bool:
    instants = (local.replace(tzinfo=dt.timezone(clock.offset)) for clock in clocks.options)
    return len({ephemeris.lagna(at, place.lat, place.lon, DEFAULTS).sign for at in instants}) == 1


def _finish(draft: Draft, date: dt.date, place: Place, clock: Clock, lang: str) -> Outcome:
    label = place.label if place.name else ""  # a birth saved with no name for it keeps none
    try:
        birth = Birth(date, draft.time, place.lat, place.lon, clock.offset, label, place.zone)
    except InvalidBirth as error:
        if error.about == "place":
            return problem("invalid", "place", str(error), draft.with_place(None))
        return problem("invalid", "time", str(error), replace(draft, offset=None))
    offset = format_offset(clock.offset)
    notes = []
    if draft.date_typed:
        notes.append(say("births.read_as", lang, typed=draft.date_typed, value=date))
    if draft.place_typed:
        key = "namesake" if name_key(draft.place_typed) == name_key(place.name) else "read_as"
        notes.append(say(f"births.{key}", lang, typed=draft.place_typed, value=place.label))
    if draft.night and draft.time is not None and draft.time.hour < 6:
        notes.append(say("births.note_small_hours", lang, time=draft.time, date=date))
    if draft.approximate and draft.time is not None:
        notes.append(say("births.note_approximate", lang))
    if clock.name == "mean" and not draft.clock:
        notes.append(say("births.note_mean", lang, offset=offset))
    if clock.forward:
        notes.append(say("births.note_forward", lang, offset=offset))
    key = "ok_no_time" if draft.time is None else "ok"
    message = say(
        f"births.{key}", lang, date=date, time=draft.time, place=place.label, offset=offset
    )
    return Outcome("ok", birth, None, message, (), tuple(notes), draft)
