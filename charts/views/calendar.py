"""A month of the almanac where she lives, and its export."""

import datetime as dt
from contextlib import suppress
from typing import Any

from django.http import HttpResponse, HttpResponseBadRequest
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from astroagent.accounts.http import UserRequest
from astroagent.accounts.visitors import public
from charts.almanac import ics, month, returning
from charts.almanac.forms import AnniversaryForm, ExportForm
from charts.jyotish.almanac.days import DAY
from charts.jyotish.almanac.observances import CUSTOMS
from charts.setting import FIRST_DAY, LAST_DAY
from charts.subjects import festivals
from charts.subjects.parts import Facts
from charts.subjects.sheet import Sheet
from charts.views import lookup
from charts.views.setting import placed, setting_of
from charts.wording import words


@public("page")
@require_safe
def show(request: UserRequest) -> HttpResponse:
    if lookup.is_choosing(request):
        return render(request, "almanac/pick.html", lookup.picker(request, "profile"))
    own = setting_of(request)
    sheet, profile = Sheet(placed(own)), lookup.open_on(request)
    names, today, site = words(sheet.setting.clock), sheet.setting.today, festivals.site(sheet).one
    asked = _month(request, today)
    first, last = month.month_of(asked or today)
    events = month.events(sheet, names, first, last)
    context: dict[str, Any] = {
        "heading": names.month(first),
        "first": first,
        "today": today,
        "bad_month": asked is None,
        "first_day": FIRST_DAY,
        "last_day": LAST_DAY,
        "previous": first > FIRST_DAY and first - DAY,
        "next": last < LAST_DAY and last + DAY,
        "month_names": [names.month_name(number) for number in range(1, 13)],
        "home": own.place,
        "place": sheet.setting.place,
        "weekdays": [(names.vara(n), names.short_vara(n)) for n in range(7)],
        "weeks": list(month.weeks(site, names, first, events)),
        "lunar_months": month.lunar_months(site, names, first),
        "is_polar": not all(day.has_sun for day in site.days(first, last)),
        "events": [(each, names.weekday(each.date)) for each in events],
        "profile": profile,
        "export": ExportForm(),
        "form": (form := AnniversaryForm(request.GET if "since" in request.GET else None)),
    }
    if profile:
        found = returning.birthdays(Sheet(sheet.setting, profile.person), names, first.year)
        context["birthdays"] = Facts(list(found))
    if form.is_valid() and (given := form.cleaned_data)["since"]:
        is_rite = given["kind"] != "glad"
        found = returning.anniversary(
            site, names, given["since"], given["at"], first.year, ancestral=is_rite
        )
        context["anniversary"] = Facts(list(found))
    return render(request, "almanac/calendar.html", context)


@require_safe
def export(request: UserRequest) -> HttpResponse:
    sheet, form = Sheet(placed(setting_of(request))), ExportForm(request.GET)
    if (first := _month(request, sheet.setting.today)) is None or not form.is_valid():
        message = _(
            "An export starts in a month from %(first)s to %(last)s, and covers 1, 2 or 5 years."
        )
        years = {"first": FIRST_DAY.year, "last": LAST_DAY.year}
        return HttpResponseBadRequest(message % years, content_type="text/plain; charset=utf-8")
    given, names = form.cleaned_data, words(sheet.setting.clock)
    last = min(first.replace(year=first.year + (given["years"] or 1)) - DAY, LAST_DAY)
    keys = (key for key, custom in CUSTOMS.items() if given["fasts"] or not custom.is_monthly)
    events = month.events(sheet, names, first, last, keys)
    if given["dashas"] and (profile := lookup.open_on(request)):
        events += ics.dasha_changes(Sheet(sheet.setting, profile.person), names, first, last)
    return HttpResponse(
        ics.export(sheet, events),
        content_type="text/calendar; charset=utf-8",
        headers={"Content-Disposition": f'attachment; filename="almanac-{first:%Y-%m}.ics"'},
    )


def _month(request: UserRequest, today: dt.date) -> dt.date | None:
    """Its first day; None if what was asked for is no month that we can show."""
    with suppress(ValueError, OverflowError):
        year, number = (int(request.GET.get(n) or getattr(today, n)) for n in ("year", "month"))
        if FIRST_DAY <= (first := dt.date(year, number, 1)) <= LAST_DAY:
            return first
    return None
