"""The birth form. It ends in the same `settle` as a typed sentence does."""

import datetime as dt
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from charts.births.clocks import ABBREVIATIONS, parse_offset, zone_names
from charts.births.dates import parse_date
from charts.births.draft import Choice, Draft, Outcome, settle
from charts.births.place import Place, place_at
from charts.births.times import parse_time
from charts.jyotish.birth import Birth, InvalidBirth, format_offset
from charts.profiles.place_form import Answer, PlaceForm, Question, place_answers, place_fields
from charts.wording import language, words

__all__ = ["BirthForm", "PlaceForm"]

_NAMED_CLOCKS = {*ABBREVIATIONS, "LMT", "BOMBAY", "CALCUTTA"}


def _typed(placeholder: object) -> forms.TextInput:
    # Not a native picker: that follows the browser's locale, and so swaps day and month unseen.
    return forms.TextInput({"placeholder": placeholder, "autocomplete": "off"})


class BirthForm(PlaceForm):
    """When valid, it has `birth`, `draft` and `notes`. Render it with charts/_birth_fields.html."""

    name = forms.CharField(
        label=gettext_lazy("Name"), max_length=100, widget=forms.TextInput({"autocomplete": "off"})
    )
    date = forms.CharField(
        label=gettext_lazy("Date of birth"),
        max_length=60,
        widget=_typed(gettext_lazy("14 Aug 1995")),
    )
    time = forms.CharField(
        label=gettext_lazy("Time of birth"), max_length=60, required=False, widget=_typed("9:30 am")
    )
    time_unknown = forms.BooleanField(label=gettext_lazy("I don't know the time"), required=False)
    offset = forms.CharField(
        label=gettext_lazy("Offset from UTC"),
        help_text=gettext_lazy("Leave it empty to use the clock in force there on that date."),
        max_length=64,
        required=False,
        widget=_typed("+05:30"),
    )
    # The birth for which the offset was filled in, so that it is never carried to another unasked.
    offset_for = forms.CharField(required=False, widget=forms.HiddenInput)

    birth: Birth
    notes: tuple[str, ...] = ()  # what was assumed, to be shown with the chart

    def __init__(
        self,
        data: Mapping[str, Any] | None = None,
        *,
        today: dt.date,
        draft: Draft | None = None,
        name_required: bool = True,
        prefix: str | None = None,
    ) -> None:
        super().__init__(data, prefix=prefix)
        self.today = today
        self.draft = draft or Draft()
        self.initial = _prefilled(self.draft)
        self.fields["place"].label = _("Place of birth")
        if not name_required:
            self.fields["name"].required = False
            self.fields["name"].label = _("Name (optional)")
        if not self.is_bound and self.draft.place_options:
            self.question = Question(_("Which place?"), place_answers(self.draft.place_options))

    def clean_date(self) -> tuple[dt.date, ...]:
        """Each date that the text could mean, day first."""
        text, readings = self.cleaned_data["date"], []
        for day_first in (True, False):
            with suppress(InvalidBirth):
                readings.append(parse_date(text, day_first, today=self.today))
        if not readings:
            message = _("“%(text)s” isn't a date on the calendar. Write it like 14 Aug 1995.")
            raise forms.ValidationError(message, params={"text": text})
        return tuple(dict.fromkeys(readings))

    def clean_time(self) -> tuple[dt.time, ...]:
        """Each time that the text could mean."""
        text, readings = self.cleaned_data["time"], []
        with suppress(InvalidBirth):
            return (parse_time(text),) if text else ()
        for half in ("am", "pm"):
            with suppress(InvalidBirth):
                readings.append(parse_time(f"{text} {half}"))
        if len(set(readings)) < 2:
            message = _("“%(text)s” isn't a time on the clock. Write it like 9:30 am or 21:30.")
            raise forms.ValidationError(message, params={"text": text})
        return tuple(readings)

    def clean_offset(self) -> dt.timedelta | str:
        """An offset, or else the name of a clock, which is empty for the usual one."""
        text: str = self.cleaned_data["offset"]
        if not text or text in zone_names():
            return text
        if text.upper() in _NAMED_CLOCKS:
            return text.upper()
        try:
            return parse_offset(text)
        except InvalidBirth:
            message = _("Write the offset like +05:30 or -04:00, within 16 hours.")
            raise forms.ValidationError(message) from None

    def clean(self) -> None:
        if self.cleaned_data.get("time") and self.cleaned_data["time_unknown"]:
            self.add_error("time", _("Give either the time or a tick for “I don't know the time”."))
        super().clean()
        self.draft = self._drafted()
        if self.errors:
            return
        outcome = settle(self.draft, today=self.today, lang=language())
        self.draft = outcome.draft
        if outcome.birth is None:
            self._report(outcome)
        elif self._offset_is_stale(outcome.birth):
            self._ask_about_offset(outcome.birth)
        else:
            self.birth, self.notes = outcome.birth, outcome.notes

    def _drafted(self) -> Draft:
        given = self.cleaned_data
        dates, times, offset = given.get("date", ()), given.get("time", ()), given.get("offset", "")
        is_offset = isinstance(offset, dt.timedelta)
        return Draft(
            name=given.get("name", ""),
            date=dates[0] if len(dates) == 1 else None,
            date_options=dates if len(dates) > 1 else (),
            order_unclear=len(dates) > 1,
            date_typed=self._sent("date").strip() if len(dates) > 1 else "",
            time=times[0] if len(times) == 1 else None,
            time_options=times if len(times) > 1 else (),
            time_unknown=given["time_unknown"] or given.get("time") == (),
            place=self.chosen if is_offset else _with_zone(self.chosen),
            offset=offset if is_offset else None,
            clock="" if is_offset else offset,
            check="place" if self._is_new_clock(offset) else "",
        )

    def _is_new_clock(self, given: dt.timedelta | str) -> bool:
        """Whether she has just typed this offset or zone, rather than chosen or saved it."""
        if isinstance(given, str):
            return "/" in given
        meant_for = self.cleaned_data.get("offset_for", "")
        # Zero says that the time was noted in UTC.
        return bool(given) and not meant_for.startswith(f"{format_offset(given)} ")

    def _report(self, outcome: Outcome) -> None:
        if outcome.choices:
            answers = tuple(_answer(choice, outcome.draft) for choice in outcome.choices)
            self.ask(Question(outcome.message, answers))
        else:
            self.add_error(outcome.about, outcome.message)

    def _offset_is_stale(self, birth: Birth) -> bool:
        """Whether an offset that we filled in has outlived the birth that it was meant for."""
        meant_for = self.cleaned_data.get("offset_for", "")
        if self.draft.offset is None or meant_for == _offset_fields(self.draft).get("offset_for"):
            return False
        if not meant_for.startswith(f"{format_offset(birth.utc_offset)} "):
            return False
        by_rule = replace(self.draft, offset=None, place=_with_zone(self.draft.place))
        usual = settle(by_rule, today=self.today).birth
        return usual is None or usual.utc_offset != birth.utc_offset

    def _ask_about_offset(self, birth: Birth) -> None:
        offset = {"offset": format_offset(birth.utc_offset)}
        answers = (
            Answer(_("Use the clock in force there"), {"offset": "", "offset_for": ""}),
            Answer(_("Keep UTC%(offset)s") % offset, _offset_fields(self.draft)),
        )
        message = _("UTC%(offset)s was set before you changed these details. Is it still right?")
        self.ask(Question(message % offset, answers))


def _with_zone(place: Place | None) -> Place | None:
    """An imported birth may have come with an offset and no zone."""
    if place and not place.zone:
        with suppress(InvalidBirth):
            return replace(place, zone=place_at(place.lat, place.lon).zone)
    return place


def _answer(choice: Choice, before: Draft) -> Answer:
    """A choice as the fields that it changes."""
    old, new = _prefilled(before), _prefilled(choice.draft)
    return Answer(choice.label, {name: new[name] for name in new if new[name] != old.get(name)})


def _offset_fields(draft: Draft) -> dict[str, str]:
    if draft.offset is None:
        return {"offset": draft.clock}
    offset = format_offset(draft.offset)
    if draft.date is None or draft.place is None or draft.check:
        return {"offset": offset}
    meant_for = f"{offset} {draft.date} {draft.time} {draft.place.lat} {draft.place.lon}"
    return {"offset": offset, "offset_for": meant_for}


def _prefilled(draft: Draft) -> dict[str, str]:
    """What the fields hold for a draft, whole or not."""
    fields = {"name": draft.name, "date": _date_text(draft), **_offset_fields(draft)}
    if draft.time is not None:
        fields["time"] = words().time(draft.time, seconds=True)
    elif draft.time_unknown:
        fields["time_unknown"] = "on"
    elif len({(time.hour % 12, time.minute) for time in draft.time_options}) == 1:
        either = draft.time_options[0]
        fields["time"] = f"{either.hour % 12 or 12}:{either.minute:02}"
    if draft.place:
        return fields | place_fields(draft.place)
    first_option = draft.place_options[0].name if draft.place_options else ""
    return fields | {"place": draft.place_typed or first_option}


def _date_text(draft: Draft) -> str:
    if draft.date:
        return words().date(draft.date)
    month = words().month_name(draft.month) if draft.month else None
    return draft.date_typed or " ".join(
        str(part) for part in (draft.day, month, draft.year) if part
    )
