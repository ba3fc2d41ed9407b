"""Today, or any other day: the almanac where she lives, and the sky over a chart."""

import datetime as dt
from contextlib import suppress

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from astroagent.accounts.http import UserRequest
from astroagent.accounts.visitors import public
from charts.almanac.band import band
from charts.almanac.day import cards, kept_today
from charts.births.dates import parse_date
from charts.jyotish.birth import InvalidBirth
from charts.profiles.birth_form import PlaceForm
from charts.setting import FIRST_DAY, LAST_DAY
from charts.subjects import dashas, panchang
from charts.subjects.sheet import Sheet
from charts.views import lookup
from charts.views.setting import placed, setting_of
from chat.today import almanac, sky
from chat.today.day import Day

_DAY = dt.timedelta(days=1)


@public("page")
@require_safe
def show(request: UserRequest) -> HttpResponse:
    if lookup.is_choosing(request):
        return render(request, "chat/today_chart.html", lookup.picker(request, "profile"))
    profile = lookup.open_on(request)
    typed = request.GET.get("date", "").strip()
    asked = _date(typed)
    own = setting_of(request)
    # A visitor has come for the almanac, so she gets one before she is asked where she lives.
    setting = (own if request.user.is_authenticated else placed(own)).on(asked)
    sheet = Sheet(setting, profile.person) if profile else Sheet(setting)
    unborn = None in dashas.lord(sheet, 1).options
    day = Day(Sheet(sheet.setting) if unborn else sheet)
    context = {
        "day": day,
        "heading": f"{day.words.vara(panchang.vara(sheet).one)}, {day.words.date(day.date)}",
        "bad_date": bool(typed) and asked is None,
        "first_day": FIRST_DAY,
        "last_day": LAST_DAY,
        "previous": day.date > FIRST_DAY and day.date - _DAY,
        "next": day.date < LAST_DAY and day.date + _DAY,
        "conventions": day.words.conventions(sheet.setting.options),
        "home": own.place,
        "place": setting.place,
        "zone": setting.clock.key,
        "profile": profile,
        "unborn": unborn,
        "reflection": sky.reflection(day),
        "passing": list(sky.passing(day)),
        "coming": sky.coming(day),
        "dashas": list(sky.periods(day)),
        "dashas_need_time": dashas.running(sheet).lacks,
        "dasha_passage": sky.dasha_passage(day),
    }
    if found := panchang.day(sheet).known:
        context |= {
            "panchang": found,
            "before_sunrise": day.is_today and found.sunrise and setting.now < found.sunrise,
            "limbs": list(almanac.limbs(day)),
            "hours": list(almanac.hours(day)),
            "band": band(day.sheet, day.words),
            "kept": kept_today(day.sheet, day.words),
            "more": cards(day.sheet, day.words),
        }
    else:
        context["form"] = PlaceForm()
    return render(request, "chat/today.html", context)


def _date(typed: str) -> dt.date | None:
    with suppress(InvalidBirth):
        if FIRST_DAY <= (date := parse_date(typed, day_first=True)) <= LAST_DAY:
            return date
    return None
