"""What the calendar and muhurta pages ask."""

import datetime as dt
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from charts.jyotish.almanac.hours import Direction
from charts.jyotish.almanac.muhurta import LONGEST_SEARCH_DAYS
from charts.setting import FIRST_DAY, LAST_DAY

USUAL_SEARCH = dt.timedelta(days=90)
_PROPOSED = ("date1", "date2", "date3")


class DayField(forms.DateField):
    def __init__(self, **options: Any) -> None:
        limits = {"type": "date", "min": str(FIRST_DAY), "max": str(LAST_DAY)}
        super().__init__(widget=forms.DateInput(limits, "%Y-%m-%d"), required=False, **options)

    def validate(self, value: dt.date | None) -> None:
        super().validate(value)
        if value and not FIRST_DAY <= value <= LAST_DAY:
            years = {"first": FIRST_DAY.year, "last": LAST_DAY.year}
            raise forms.ValidationError(_("Give a date from %(first)s to %(last)s.") % years)


class AnniversaryForm(forms.Form):
    since = DayField(label=_("The date that is remembered"))
    at = forms.TimeField(
        label=_("Its time, if known"), required=False, widget=forms.TimeInput({"type": "time"})
    )
    kind = forms.ChoiceField(
        label=_("What it is"),
        required=False,
        choices=[("shraddha", _("A death (shraddha)")), ("glad", _("A birth or a wedding"))],
    )


class ExportForm(forms.Form):
    years = forms.TypedChoiceField(
        label=_("From this month, for"),
        coerce=int,
        required=False,
        choices=[(1, _("one year")), (2, _("two years")), (5, _("five years"))],
    )
    fasts = forms.BooleanField(label=_("With the monthly fasts"), required=False, initial=True)
    dashas = forms.BooleanField(label=_("With this chart's dasha changes"), required=False)


class MuhurtaForm(forms.Form):
    occasion = forms.ChoiceField(
        label=_("Occasion"),
        choices=[
            ("marriage", _("Marriage")),
            ("griha_pravesh", _("Griha pravesh (entering a home)")),
            ("vehicle", _("A new vehicle")),
            ("naming", _("Naming a baby")),
            ("business", _("Opening a business")),
            ("work", _("Starting new work")),
            ("travel", _("Travel")),
            ("general", _("Something else (general good days)")),
        ],
    )
    first = DayField(label=_("From"))
    last = DayField(label=_("To"))
    towards = forms.TypedChoiceField(
        label=_("For travel: which way"),
        coerce=lambda value: Direction(int(value)),
        required=False,
        empty_value=None,
        choices=[("", "—"), (1, _("East")), (2, _("South")), (3, _("West")), (4, _("North"))],
    )
    date1 = DayField(label=_("A date to judge"))
    date2 = DayField(label=_("A second"))
    date3 = DayField(label=_("A third"))

    def __init__(self, data: Any, today: dt.date) -> None:
        super().__init__(data, initial={"first": today, "last": today + USUAL_SEARCH})
        self._today = today

    @property
    def proposed(self) -> list[dt.date]:
        return sorted(set(filter(None, map(self.cleaned_data.get, _PROPOSED))))

    def clean(self) -> dict[str, Any]:
        given = self.cleaned_data
        first = given["first"] = given.get("first") or self._today
        last = given["last"] = given.get("last") or min(first + USUAL_SEARCH, LAST_DAY)
        if last < first:
            self.add_error("last", _("This is before the first date."))
        elif (last - first).days >= LONGEST_SEARCH_DAYS:
            self.add_error("last", _("A search covers at most two years. Choose a shorter span."))
        return given
