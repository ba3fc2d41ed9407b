"""The tabs of a chart page, each of which holds the subjects that name it."""

import datetime as dt
from typing import Any

from django import forms
from django.http import QueryDict

from charts.jyotish.birth import FIRST_YEAR, LAST_YEAR
from charts.language.wording import Wording
from charts.subjects import showing
from charts.subjects.sheet import Sheet


class WhenForm(forms.Form):
    year = forms.IntegerField(required=False, min_value=FIRST_YEAR, max_value=LAST_YEAR)
    date = forms.DateField(required=False, input_formats=["%Y-%m-%d"])

    def clean_date(self) -> dt.date | None:
        date: dt.date | None = self.cleaned_data["date"]
        if date and not FIRST_YEAR <= date.year <= LAST_YEAR:
            raise forms.ValidationError("")
        return date


def tabs(words: Wording) -> dict[str, str]:
    """Their titles by their keys. The first has none."""
    keys = dict.fromkeys(each.tab for each in showing.of_a_chart().values() if each.tab)
    titles = {key: words.messages.get(f"tabs.{key}") or words.say(f"{key}.title") for key in keys}
    return {"": words.say("tabs.first"), **titles}


def opened(tab: str, sheet: Sheet, words: Wording, query: QueryDict) -> dict[str, Any]:
    """For charts/desk.html. A tab whose subjects depend on a year or a day lets her choose it."""
    subjects = [each for each in showing.of_a_chart().values() if each.tab == tab]
    form = WhenForm(query)
    context: dict[str, Any] = {"is_refused": not form.is_valid()}
    context |= {"first_year": FIRST_YEAR, "last_year": LAST_YEAR}
    if yearly := next((each for each in subjects if each.years), None):
        assert yearly.years is not None
        year = form.cleaned_data.get("year") or yearly.years.running(sheet)
        sheet, context["year"] = yearly.in_year(sheet, year), year
    elif any(each.is_daily for each in subjects):
        sheet = Sheet(sheet.setting.on(form.cleaned_data.get("date")), *sheet.people)
        context["date"] = sheet.setting.date
    cards = [showing.card(each, sheet, words, dict(query.lists())) for each in subjects]
    return context | {"cards": cards, "is_local": any(each.is_local for each in subjects)}
