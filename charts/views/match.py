"""Matching two profiles. The pair is in the address, so a match can be bookmarked."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from astroagent.accounts.http import UserRequest
from charts.models import Profile
from charts.report import birth, findings, matching
from charts.views import lookup
from charts.views.kundli import style_of


@require_safe
def show(request: UserRequest) -> HttpResponse:
    bride, groom = lookup.chosen(request, "bride"), lookup.chosen(request, "groom")
    twice = bride is not None and bride == groom
    if twice:
        groom = None
    context: dict[str, Any] = {"bride": bride, "groom": groom}
    if bride is None or groom is None:
        picker = lookup.picker(request, "groom" if bride else "bride", without=bride or groom)
        return render(request, "charts/match_pick.html", context | picker | {"twice": twice})
    context |= {
        "score": matching.score(bride.person.kundli, groom.person.kundli),
        "sides": [_side(_("Bride"), bride), _side(_("Groom"), groom)],
        "style": style_of(request),
    }
    return render(request, "charts/match.html", context)


def _side(role: str, profile: Profile) -> dict[str, Any]:
    kundli = profile.person.kundli
    return {
        "role": role,
        "profile": profile,
        "headlines": birth.headlines(kundli),
        "mangal": findings.mangal_tests(kundli),
        "moon_that_day": [] if kundli.exact else birth.moon_through_the_day(kundli),
    }
