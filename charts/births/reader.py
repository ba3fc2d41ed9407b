"""The one reader of typed birth details, in English, Hinglish and Hindi."""

import datetime as dt
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from charts.births.clauses import joined, split_clauses
from charts.births.clocks import Check, parse_offset
from charts.births.dates import (
    MAX_LENGTH,
    DateParts,
    DateText,
    find_date,
    full_year,
    month_number,
    parse_date,
)
from charts.births.details import Details, read_details
from charts.births.draft import About, Choice, Draft, Outcome, problem, settle
from charts.births.mentions import Mention, find_mentions
from charts.births.place import Place
from charts.births.places import PlaceIndex
from charts.births.scan import tidy, with_digits
from charts.births.script import as_written, respelt
from charts.births.terms import content_words
from charts.births.text import cue, name_key, pattern
from charts.births.times import NO_TIME, TimeText, lone_time, parse_time
from charts.jyotish.birth import InvalidBirth
from charts.language.wording import say

__all__ = [
    "Mention",
    "find_date",
    "find_mentions",
    "parse_date",
    "parse_time",
    "read_birth",
]

MAX_CORRECTIONS = 4
MAX_OPTIONS = 6

_RESTART = pattern(
    rf"(?P<unknown>{NO_TIME}|{cue('unknown')})|{cue('restart')}|(?<=, )no(?=[ ,]+\d)"
)
_DENIED = pattern(
    rf"(?!{cue('unknown')})\b(?:not|instead of|wasn't|was not) (?!know|remember|recall|have)"
    r"(?:(?! but | it | i )(?:[^,;.()\n]|\.(?=\w))){1,40}"
)
_YES = pattern(rf"(?:(?:{cue('yes')}|{cue('it_is')})[ ,.!]*)+")
_NTH = pattern(r"(?:the )?([1-6])th(?: 1)?[.!]?")
_LONE_NUMBER = pattern(
    r"(?P<before>\D{0,20})(?P<number>\d{1,4})(?P<ordinal>st|nd|rd|th)?(?P<after>\D{0,20})"
)


class _Refusal(Exception):
    """An impossible value. It carries the draft with that value left out."""

    def __init__(self, about: About, key: str, typed: str, draft: Draft) -> None:
        self.about, self.key, self.typed, self.draft = about, key, typed, draft


def read_birth(
    text: str,
    places: PlaceIndex,
    *,
    today: dt.date,
    draft: Draft | None = None,
    lang: str = "en",
) -> Outcome:
    """Read typed details. With a `draft`, the text completes or corrects it."""
    current = draft or Draft()
    if len(text) > MAX_LENGTH:
        return problem("invalid", "date", say("births.too_long", lang), current)
    if draft and (choice := _chosen(text, settle(draft, today=today, lang=lang))):
        return settle(choice.draft, today=today, lang=lang)
    mentions = find_mentions(text, places, today=today)
    mine = [mention for mention in mentions if mention.is_hers or not mention.owner]
    if len(mentions) > len(mine) == 1:
        text = mine[0].text  # a relative's birth beside the writer's own
    refusals: dict[About, _Refusal] = {}
    steps: dict[About, Callable[[Draft, Details], Draft]] = {
        "date": partial(_apply_date, today=today),
        "time": _apply_time,
        "place": partial(_apply_place, places=places),
    }
    for part in _corrections(_birth_text(text, places)):
        details = _with_lone_value(_read_within(part, current, places), part, current)
        for about, apply in steps.items():
            try:
                updated = apply(current, details)
            except _Refusal as refusal:
                refusals[about], current = refusal, refusal.draft
                continue
            if updated != current:  # a correction mends what was refused before it
                refusals.pop(about, None)
            current = updated
        current = replace(current, name=details.name or current.name)
        if details.shrug and _lacks_only_time(current):
            current = current.with_time(None, unknown=True)
    outcome = settle(_as_written(current, text, places), today=today, lang=lang)
    for refused in refusals.values():
        # With the date still missing, words that we don't know were probably never a place.
        if refused.key == "unknown_place" and outcome.about == "date" and not current.date_options:
            continue
        message = say(f"births.{refused.key}", lang, typed=refused.typed[:80])
        return problem("invalid", refused.about, message, current)
    return outcome


def _as_written(draft: Draft, text: str, places: PlaceIndex) -> Draft:
    options = tuple(as_written(place, text, places) for place in draft.place_options)
    place = draft.place and as_written(draft.place, text, places)
    if place and place.id is None:
        place = replace(place, name=respelt(place.name, text))
    typed = respelt(draft.place_typed, text)
    return replace(draft, place=place, place_options=options, place_typed=typed)


def _chosen(text: str, asked: Outcome) -> Choice | None:
    """The choice that a typed reply picks: by its label, "yes", or "the second one"."""
    choices, reply = asked.choices, with_digits(tidy(text))
    if (
        asked.status == "ambiguous"
        and len(choices) == 1
        and len(reply) < 40
        and _YES.fullmatch(reply)
    ):
        return choices[0]
    if (nth := _NTH.fullmatch(reply)) and int(nth[1]) <= len(choices) and not text[0].isdigit():
        return choices[int(nth[1]) - 1]
    key = name_key(text)
    by_label = [c for c in choices if key in (name_key(c.label), name_key(c.label.split("(")[0]))]
    return by_label[0] if len(by_label) == 1 else None


def _birth_text(message: str, places: PlaceIndex) -> str:
    """The message without its questions and asides, which may hold other dates and places."""
    clauses = split_clauses(message, places)
    kept = [clause for clause in clauses if clause.is_birth]
    questions = [clause for clause in clauses if clause.kind == "question"]
    if not any(clause.has_number for clause in questions):
        return joined(kept)
    if read_details(joined(kept), places).dates:
        return joined(kept)
    # "What is the lagna for 14 Aug 1995, 9:30 am, Mumbai?"
    dated = {clause.sentence for clause in questions if read_details(clause.raw, places).dates}
    if any(clause.kind == "birth" for clause in kept):
        dated = set()
    return joined([c for c in clauses if c.is_birth or (c in questions and c.sentence in dated)])


def _corrections(text: str) -> list[str]:
    """The text cut at each "sorry, I mean", and without whatever follows a "not"."""
    text = _DENIED.sub(",", tidy(text))
    cuts = [match for match in _RESTART.finditer(text) if not match["unknown"]][:MAX_CORRECTIONS]
    starts = [0, *(cut.end() for cut in cuts)]
    ends = [*(cut.start() for cut in cuts), len(text)]
    return [text[start:end] for start, end in zip(starts, ends, strict=True)]


def _read_within(text: str, draft: Draft, places: PlaceIndex) -> Details:
    """Read the text, looking for its town in any state that was given earlier without one."""
    details = read_details(text, places)
    if draft.place or draft.place_doubt or not draft.place_typed or not details.has_place:
        return details
    narrowed = read_details(f"{text}, {draft.place_typed}", places)
    return narrowed if isinstance(narrowed.place.result, Place) else details


def _with_lone_value(details: Details, text: str, draft: Draft) -> Details:
    """Give a bare "95", "14th", "7" or "March" the meaning that the draft leaves open."""
    if details.dates or details.times or details.offset or draft == Draft():
        return details
    typed = text.strip(" ,.")
    if month := month_number(typed):
        return replace(details, dates=[DateText(typed, (DateParts(None, month, None),))])
    match = _LONE_NUMBER.fullmatch(with_digits(text))
    if not match or content_words(match["before"] + match["after"]):
        return details
    number, is_short = int(match["number"]), len(match["number"]) <= 2
    if is_short and not match["ordinal"] and draft.month and draft.day:
        parts = DateParts(number, None, None)
    elif is_short and (match["ordinal"] or draft.month or draft.date_options):
        parts = DateParts(None, None, number)
    else:
        return replace(details, times=lone_time(match["number"]))
    return replace(details, dates=[DateText(typed, (parts,))])


def _lacks_only_time(draft: Draft) -> bool:
    return draft.time is None and draft.date is not None and draft.place is not None


def _known_dates(draft: Draft) -> list[DateParts]:
    dates = [draft.date] if draft.date else draft.date_options
    whole = [DateParts(date.year, date.month, date.day) for date in dates]
    return whole or [DateParts(draft.year, draft.month, draft.day)]


def _apply_date(draft: Draft, details: Details, today: dt.date) -> Draft:
    if not details.dates:
        return draft
    typed = details.dates[0].typed
    cleared = replace(draft.with_date(None), weekday=details.weekday)
    if details.other_calendar:
        raise _Refusal("date", "other_calendar", typed, cleared)
    said = [reading for date in details.dates for reading in date.readings][: MAX_OPTIONS * 2]
    # "12 March or 13 March 1965": each reading borrows what it lacks, lastly from the draft.
    readings = [parts.filled_from(other) for parts in said for other in said]
    known = _known_dates(draft)
    readings = [parts.filled_from(other) for parts in readings for other in known]
    if draft.date_options:  # "April" picks among them
        readings = [parts for parts in readings if parts in known] or readings
    try:
        dates = [date for parts in readings if (date := parts.whole(today.year))]
    except ValueError:
        raise _Refusal("date", "bad_date", typed, cleared) from None
    if not dates:
        first = readings[0]
        year = None if first.year is None else full_year(first.year, today.year)
        if any(date.order_unclear for date in details.dates):  # "03/04" is best asked for afresh
            return cleared
        return replace(cleared, year=year, month=first.month, day=first.day)
    options = tuple(dict.fromkeys(dates))[:MAX_OPTIONS]
    unclear = [date.typed for date in details.dates if date.order_unclear]
    is_short = any(parts.year is not None and parts.year < 100 for parts in said)
    cleared = replace(cleared, date_typed=typed if unclear or is_short else "")
    if len(options) == 1:
        return _on_new_day(replace(cleared, date=options[0]), draft)
    order_unclear = len(options) == 2 and (bool(unclear) or draft.order_unclear)
    return _on_new_day(replace(cleared, date_options=options, order_unclear=order_unclear), draft)


def _on_new_day(draft: Draft, before: Draft) -> Draft:
    """An offset chosen for one date says nothing about another."""
    if before.date is None:
        return replace(draft, night=before.night)
    has_rules = draft.place is None or draft.place.zone
    return replace(draft, offset=None) if draft.date != before.date and has_rules else draft


def _apply_time(draft: Draft, details: Details) -> Draft:
    draft = _apply_clock(draft, details)
    times = details.times
    if not times and details.no_time:
        return draft.with_time(None, unknown=True)
    if not times and details.hints:  # "pm", in answer or as a correction
        earlier = draft.time_options or (() if draft.time is None else (draft.time,))
        times = [TimeText("", t.hour % 12 or 12, t.minute, t.second) for t in earlier]
    if not times:
        return draft
    options: set[dt.time] = set()
    for time in times:
        try:
            options.update(time.readings(details.hints))
        except ValueError:
            raise _Refusal("time", "bad_time", time.typed, draft.with_time(None)) from None
    if draft.time is not None and len(times) == 1 and len(options) == 2 and not details.hints:
        options = _same_half(options, draft.time)
    if details.times:
        draft = replace(draft, approximate=details.approximate or len(times) > 1, night="")
    if "night" in details.hints or times[0].hour == 24:
        at_midnight = dt.time() in options
        draft = replace(draft, night="ask" if at_midnight or details.night_of else "note")
    if len(options) == 1 and not details.open_ended:
        return draft.with_time(options.pop())
    return replace(draft.with_time(None), time_options=tuple(sorted(options))[:MAX_OPTIONS])


def _same_half(options: set[dt.time], earlier: dt.time) -> set[dt.time]:
    """After "4 pm", "sorry, 4:30" is still the afternoon."""
    return {time for time in options if abs(time.hour - earlier.hour) <= 1} or options


def _apply_clock(draft: Draft, details: Details) -> Draft:
    if details.offset:
        try:
            offset = parse_offset(details.offset)
        except InvalidBirth:
            raise _Refusal("time", "bad_offset", details.offset, draft.with_time(None)) from None
        return replace(draft, offset=offset, clock="", check="place" if offset else "")
    # "IST" or "UTC" beside a foreign town says how the time was noted. A zone says where it is.
    check: Check = "place" if "/" in details.clock else ""
    return replace(draft, offset=None, clock=details.clock, check=check) if details.clock else draft


def _apply_place(draft: Draft, details: Details, places: PlaceIndex) -> Draft:
    found, result = details.place, details.place.result
    moved = draft.with_place(None)
    if draft.place and not (details.offset or details.clock):
        moved = replace(moved, offset=None, clock="")  # they belonged to the old place
    if isinstance(result, Place):
        if result == draft.place:
            return draft
        return replace(moved, place=result, place_typed=found.typed)
    if result.status == "ambiguous":
        return moved.with_place_options(result)
    if details.bad_coordinates:
        raise _Refusal("place", "bad_coordinates", result.typed, moved)
    if result.status == "invalid":
        # Beside a new date or time, a stray word doesn't unseat a place that is already known.
        if draft.place and (details.dates or details.times or details.hints or details.no_time):
            return draft
        if found.villages and (draft.date or draft.date_options):
            return replace(moved, place_options=found.villages)
        raise _Refusal("place", "unknown_place", result.typed, moved)
    if found.villages and not draft.place and draft.date and not (details.dates or details.times):
        return replace(moved, place_options=found.villages)  # a PIN code, in answer
    if inside := [place for place in draft.place_options if places.lies_in(place, found.regions)]:
        if len(inside) == 1:
            return draft.with_place(inside[0])
        return replace(draft, place_options=tuple(inside))
    if result.typed and not draft.place:
        return replace(moved, place_typed=result.typed)
    return draft
