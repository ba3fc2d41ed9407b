"""What a link shows: the report of its owner's page, without her notes or any control."""

from dataclasses import replace
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from astroagent.accounts.visitors import public
from charts.almanac.forms import MuhurtaForm
from charts.links.models import Link
from charts.person import Location
from charts.setting import Setting
from charts.subjects.sheet import Sheet
from charts.views import kundli, match, muhurta
from charts.views.setting import setting_of


@public("reading")
@require_safe
def show(request: HttpRequest, token: str) -> HttpResponse:
    if link := Link.objects.live().filter(token=token).first():
        context = _REPORTS[link.kind](link, setting_of(request))
        context |= {"link": link, "read_only": True, "style": link.owner.chart_style}
        response = render(request, f"links/{link.kind}.html", context)
    else:
        response = render(request, "links/ended.html", status=404)
    response["X-Robots-Tag"] = "noindex, nofollow"
    return response


def _chart(link: Link, setting: Setting) -> dict[str, Any]:
    [profile] = link.profiles
    sheet = Sheet(setting, profile.person)
    return kundli.drawn(profile, sheet) | kundli.report(profile, sheet)


def _match(link: Link, setting: Setting) -> dict[str, Any]:
    bride, groom = (
        match.Side.saved(profile) if profile else match.told(star)
        for profile, star in zip((link.first, link.second), link.details["stars"], strict=True)
    )
    return match.report(setting, bride, groom)


def _muhurta(link: Link, setting: Setting) -> dict[str, Any]:
    setting = replace(setting, place=Location(**link.details["place"]))
    form = MuhurtaForm(link.details["search"], setting.today)
    form.full_clean()
    context = {"place": setting.place, "person": link.first, "second": link.second}
    return context | muhurta.results(Sheet(setting), form, link.profiles)


_REPORTS = {"chart": _chart, "match": _match, "muhurta": _muhurta}
