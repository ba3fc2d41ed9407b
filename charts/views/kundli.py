"""A profile's chart page, which is also its printed report."""

from typing import Any
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import replace_url

from astroagent.accounts.http import UserRequest
from charts.jyotish.vargas import DIVISIONS
from charts.language.names import degrees
from charts.models import Profile
from charts.subjects import placements, showing
from charts.subjects.parts import Facts
from charts.subjects.placements.show import headlines, points
from charts.subjects.sheet import Sheet
from charts.subjects.vargas.drawing import STYLES
from charts.views import desk, lookup
from charts.views.setting import setting_of
from charts.wording import coordinates, words

# The rasi is always drawn, and one of these beside it.
_VARGAS = {str(division): division for division in DIVISIONS[1:]}
_NAVAMSA = 9


@require_safe
def show(request: UserRequest, pk: int) -> HttpResponse:
    """Only the tab that is open is computed."""
    profile = lookup.visible(request, pk)
    sheet = Sheet(setting_of(request), profile.person)
    names = words(sheet.setting.clock)
    tabs = desk.tabs(names)
    tab = asked if (asked := request.GET.get("tab", "")) in tabs else ""
    context = _drawings(request, profile, sheet) | {"tabs": tabs, "tab": tab}
    if tab:
        return render(
            request, "charts/desk.html", context | desk.opened(tab, sheet, names, request.GET)
        )
    return render(request, "charts/profile.html", context | report(profile, sheet))


def report(profile: Profile, sheet: Sheet) -> dict[str, Any]:
    names = words(sheet.setting.clock)
    subjects = [subject for subject in showing.of_a_chart().values() if not subject.tab]
    cards = {card.key: card for each in subjects if (card := showing.card(each, sheet, names))}
    return {
        "coordinates": coordinates(profile.lat, profile.lon),
        "key": [(names.short(point), names.term(point)) for point in points(sheet)],
        "headlines": Facts(headlines(sheet, names), "headlines"),
        "ayanamsa": degrees(placements.ayanamsa(sheet).one),
        "cards": cards,
        "further": [card for key, card in cards.items() if key not in showing.USUAL],
    }


@require_safe
def drawings(request: UserRequest, pk: int) -> HttpResponse:
    profile = lookup.visible(request, pk)
    context = _drawings(request, profile, Sheet(setting_of(request), profile.person))
    response = render(request, "charts/_drawings.html", context)
    # With the choice in the address, a reload keeps it.
    chosen = urlencode({"style": context["style"], "varga": context["division"]})
    return replace_url(response, f"{profile.get_absolute_url()}?{chosen}")


@require_POST
def keep_style(request: UserRequest) -> HttpResponse:
    """North or South, for every drawing and match from now on."""
    if (style := request.POST.get("style")) not in STYLES:
        return HttpResponseBadRequest(_("Choose the North Indian or the South Indian style."))
    request.user.chart_style = style
    request.user.save(update_fields=["chart_style"])
    back = request.POST.get("next", "")
    is_ours = back.startswith("/") and url_has_allowed_host_and_scheme(back, None)
    return redirect(back) if is_ours else HttpResponse(status=204)


def style_of(request: HttpRequest) -> str:
    asked = request.GET.get("style", "")
    usual = request.user.chart_style if request.user.is_authenticated else "north"
    return asked if asked in STYLES else usual


def drawn(profile: Profile, sheet: Sheet, division: int = _NAVAMSA) -> dict[str, Any]:
    return {
        "profile": profile,
        "person": profile.person,
        "timed": placements.sign(sheet, "lagna").is_known,
        "division": division,
    }


def _drawings(request: UserRequest, profile: Profile, sheet: Sheet) -> dict[str, Any]:
    names = words()
    return drawn(profile, sheet, _VARGAS.get(request.GET.get("varga", ""), _NAVAMSA)) | {
        "is_owner": profile.owner_id == request.user.pk,
        "style": style_of(request),
        "vargas": [(n, names.varga(n), names.meaning(f"d{n}")) for n in _VARGAS.values()],
    }
