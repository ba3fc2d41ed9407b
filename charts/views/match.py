"""Matching two profiles. The pair is in the address, so a match can be bookmarked."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from astroagent.accounts.http import UserRequest
from charts.jyotish.terms import Graha
from charts.models import Profile
from charts.setting import Setting
from charts.subjects import matching, placements
from charts.subjects.certainty.show import moon_through_the_day
from charts.subjects.mangal.show import tests
from charts.subjects.matching.show import exceptions, kootas, mangal_dosha
from charts.subjects.parts import Facts, spread
from charts.subjects.placements.show import headlines
from charts.subjects.sheet import Sheet
from charts.views import lookup
from charts.views.kundli import style_of
from charts.views.setting import setting_of
from charts.wording import words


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
    sheet, names = Sheet(setting_of(request), bride.person, groom.person), words()
    context |= {
        "total": spread(names, matching.total(sheet), "g"),
        "ends": matching.total(sheet).ends,
        "bands": matching.match(sheet).map(lambda each: each.band).options,
        "cards": [kootas(sheet, names, bride.name, groom.name), exceptions(sheet, names)],
        "mangal": mangal_dosha(sheet, names),
        "sides": [_side(_("Bride"), bride, sheet.setting), _side(_("Groom"), groom, sheet.setting)],
        "style": style_of(request),
    }
    return render(request, "charts/match.html", context)


def _side(role: str, profile: Profile, setting: Setting) -> dict[str, Any]:
    sheet, names = Sheet(setting, profile.person), words()
    is_open = placements.position(sheet, Graha.MOON).is_open
    return {
        "role": role,
        "profile": profile,
        "headlines": Facts(headlines(sheet, names), "facts brief"),
        "mangal": tests(sheet, names),
        "moon_that_day": is_open and Facts(moon_through_the_day(sheet, names)),
    }
