"""Today, or any other day: the almanac where she lives, and the sky over a chart."""

import datetime as dt
from contextlib import suppress
from typing import Any

from django.http import HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_safe

from astroagent.accounts.http import UserRequest
from charts.births.clocks import zone
from charts.births.dates import parse_date
from charts.forms import PlaceForm
from charts.jyotish.birth import FIRST_YEAR, LAST_YEAR, InvalidBirth
from charts.jyotish.chart import sky_at
from charts.jyotish.options import DEFAULTS
from charts.jyotish.panchang import panchang, weekday
from charts.models import Profile, home_of
from charts.views import lookup
from charts.wording import words
from chat.today import almanac, sky
from chat.today.day import Day

FIRST_DAY, LAST_DAY = dt.date(FIRST_YEAR, 1, 1), dt.date(LAST_YEAR, 12, 31)
_DAY = dt.timedelta(days=1)


@require_safe
def show(request: UserRequest) -> HttpResponse:
    if "choose" in request.GET and "profile" not in request.GET:
        return render(request, "chat/today_chart.html", lookup.picker(request, "profile"))
    home, profile = home_of(request.user), lookup.chosen(request, "profile") or _usual(request)
    typed = request.GET.get("date", "").strip()
    asked = _date(typed)
    day = Day.of(asked, zone(home.zone) if home else dt.UTC, timezone.now())
    options = profile.options if profile else DEFAULTS
    context = _over_chart(profile, day) | {
        "day": day,
        "heading": f"{words().vara(weekday(day.date))}, {words().date(day.date)}",
        "bad_date": bool(typed) and asked is None,
        "first_day": FIRST_DAY,
        "last_day": LAST_DAY,
        "previous": day.date > FIRST_DAY and day.date - _DAY,
        "next": day.date < LAST_DAY and day.date + _DAY,
        "conventions": words().conventions(options),
        "home": home,
    }
    if home:
        found = panchang(day.date, home.lat, home.lon, day.clock, options)
        context |= {
            "panchang": found,
            "before_sunrise": day.is_today and found.sunrise and day.moment < found.sunrise,
            "limbs": almanac.limbs(found, day),
            "hours": almanac.hours(found, day),
        }
    else:
        context["form"] = PlaceForm()
    return render(request, "chat/today.html", context)


def _usual(request: UserRequest) -> Profile | None:
    """Her own chart, or until she marks one, the first that she saved."""
    return request.user.profiles.order_by("-is_self", "pk").first()


def _date(typed: str) -> dt.date | None:
    with suppress(InvalidBirth):
        if FIRST_DAY <= (date := parse_date(typed, day_first=True)) <= LAST_DAY:
            return date
    return None


def _over_chart(profile: Profile | None, day: Day) -> dict[str, Any]:
    kundli = profile.person.kundli if profile else None
    moving = sky_at(day.moment, kundli.options if kundli else DEFAULTS)
    unborn = kundli is not None and day.moment < kundli.charts[-1].instant
    if unborn:
        kundli = None
    return {
        "profile": profile,
        "unborn": unborn,
        "reflection": sky.reflection(kundli, moving, day),
        "passing": sky.passing(kundli, moving, day),
        "coming": sky.coming(kundli, moving, day),
        "dashas": kundli and sky.dashas(kundli, day),
        "dasha_passage": kundli and sky.dasha_passage(kundli, day),
    }
