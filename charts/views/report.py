"""A printed report of the sections that she chooses. The choice is in the address."""

from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from astroagent.accounts.http import UserRequest
from charts.subjects import placements, showing
from charts.subjects.parts import Facts
from charts.subjects.placements.show import headlines
from charts.subjects.sheet import Sheet
from charts.views import lookup
from charts.views.kundli import style_of
from charts.views.setting import setting_of
from charts.wording import words

_DRAWINGS = "chart"


@require_safe
def show(request: UserRequest, pk: int) -> HttpResponse:
    profile = lookup.visible(request, pk)
    sheet = Sheet(setting_of(request), profile.person)
    names = words(sheet.setting.clock)
    subjects = {key: each for key, each in showing.of_a_chart().items() if not each.is_local}
    titles = {_DRAWINGS: _("The chart"), **{key: names.say(f"{key}.title") for key in subjects}}
    usual = [_DRAWINGS, *(key for key, each in subjects.items() if not each.tab)]
    chosen = request.GET.getlist("section") if request.GET.keys() & {"section", "chosen"} else usual
    context = {
        "profile": profile,
        "person": profile.person,
        "style": style_of(request),
        "sections": [(key, title, key in chosen) for key, title in titles.items()],
        "is_drawn": _DRAWINGS in chosen,
        "timed": placements.sign(sheet, "lagna").is_known,
        "headlines": Facts(headlines(sheet, names), "headlines"),
        "cards": [showing.card(it, sheet, names) for key, it in subjects.items() if key in chosen],
    }
    return render(request, "charts/report.html", context)
