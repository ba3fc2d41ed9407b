"""A profile's chart page, which is also its printed report."""

from collections.abc import Iterable
from typing import Any

from django.http import HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_safe

from astroagent.accounts.http import UserRequest
from charts import drawing
from charts.jyotish.terms import PLANETS, Graha
from charts.jyotish.vargas import DIVISIONS
from charts.models import Profile
from charts.report import birth, findings, periods
from charts.views import lookup
from charts.wording import coordinates, date_on, meaning, words

# The rasi is always drawn, and one of these beside it.
_VARGAS = {str(division): division for division in DIVISIONS[1:]}
_NAVAMSA = 9


@require_safe
def show(request: UserRequest, pk: int) -> HttpResponse:
    profile = lookup.visible(request, pk)
    kundli, clock, now = profile.person.kundli, profile.birth.clock, timezone.now()
    context = _drawings(request, profile) | {
        "today": date_on(now, clock),
        "coordinates": coordinates(profile.lat, profile.lon),
        "key": _abbreviated(["lagna", *Graha] if kundli.exact else Graha),
        "headlines": birth.headlines(kundli),
        "almanac": birth.almanac(kundli),
        "ayanamsa": birth.ayanamsa(kundli),
        "yogas": findings.yoga_list(kundli),
        "mangal": findings.mangal_tests(kundli),
        "saturn": periods.saturn_seasons(kundli, now),
    }
    if chart := kundli.exact:
        context |= {
            "intervals": birth.intervals(kundli),
            "timeline": periods.timeline(chart, clock, now),
            "points": findings.points_by_sign(chart),
            "planets": _abbreviated(PLANETS),
        }
    else:
        context |= {
            "intervals": birth.moon_through_the_day(kundli),
            "open_dashas": periods.open_dashas(kundli, now),
        }
    return render(request, "charts/profile.html", context)


@require_safe
def drawings(request: UserRequest, pk: int) -> HttpResponse:
    return render(request, "charts/_drawings.html", _drawings(request, lookup.visible(request, pk)))


def style_of(request: UserRequest) -> str:
    asked = request.GET.get("style", "")
    return asked if asked in drawing.STYLES else request.user.chart_style


def _abbreviated(keys: Iterable[str]) -> list[tuple[str, str]]:
    return [(words().short(key), words().term(key)) for key in keys]


def _drawings(request: UserRequest, profile: Profile) -> dict[str, Any]:
    return {
        "profile": profile,
        "person": profile.person,
        "is_owner": profile.owner_id == request.user.pk,
        "timed": profile.time is not None,
        "style": style_of(request),
        "division": _VARGAS.get(request.GET.get("varga", ""), _NAVAMSA),
        "vargas": [(n, drawing.title(n, words()), meaning(f"d{n}")) for n in _VARGAS.values()],
    }
