"""Matching a pair, or one person with several. Who they are is in the address, to bookmark."""

from dataclasses import dataclass
from typing import Any
from urllib.parse import urlencode

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from astroagent.accounts.http import UserRequest
from charts.jyotish.moons import ToldMoon
from charts.jyotish.poruthams import WEIGHTIEST
from charts.jyotish.terms import Graha
from charts.language.moons import UnreadableMoon, described, one_moon
from charts.models import Profile
from charts.person import Person
from charts.setting import Setting
from charts.subjects import guru_balam, mangal, matching, papasamyam, placements, poruthams, showing
from charts.subjects.certainty.show import moon_through_the_day
from charts.subjects.mangal.show import tests
from charts.subjects.matching.show import exceptions, kootas, mangal_dosha
from charts.subjects.papasamyam.show import card as papasamyam_card
from charts.subjects.parts import Facts, cell, spread
from charts.subjects.placements.show import headlines
from charts.subjects.poruthams.show import card as poruthams_card
from charts.subjects.poruthams.show import verdict
from charts.subjects.poruthams.telling import standing_of
from charts.views import lookup
from charts.views.kundli import style_of
from charts.views.setting import setting_of
from charts.wording import words

MOST_PROPOSALS = 12
_OTHER = {"bride": "groom", "groom": "bride"}


@dataclass(frozen=True, slots=True)
class Side:
    """A profile, or a star as it was typed."""

    name: str
    of: Person | ToldMoon
    profile: Profile | None = None

    @classmethod
    def saved(cls, profile: Profile) -> "Side":
        return cls(profile.name, profile.person, profile)

    @property
    def code(self) -> str:
        return str(self.profile.pk) if self.profile else self.name

    def query(self, slot: str) -> dict[str, str]:
        return {slot if self.profile else f"{slot}_star": self.code}


@require_safe
def show(request: UserRequest) -> HttpResponse:
    problems: dict[str, str] = {}
    bride, groom = (chosen(request, slot, problems) for slot in _OTHER)
    twice = bride and groom and bride.profile and bride.profile == groom.profile
    if bride is None or groom is None or twice:
        slot, one = ("groom", bride) if bride else ("bride", groom)
        context = _picker(request, slot, one, problems) | {"one": one, "twice": twice}
        context["several"] = one and urlencode(one.query(_OTHER[slot]))
        return render(request, "charts/match_pick.html", context)
    context = report(setting_of(request), bride, groom) | {
        "style": style_of(request),
        "keeping_bride": urlencode(bride.query("bride")),
        "keeping_groom": urlencode(groom.query("groom")),
        "swapped": urlencode(groom.query("bride") | bride.query("groom")),
        "more_grooms": urlencode(bride.query("bride") | {"proposals": groom.code}),
        "more_brides": urlencode(groom.query("groom") | {"proposals": bride.code}),
    }
    return render(request, "charts/match.html", context)


def report(setting: Setting, bride: Side, groom: Side) -> dict[str, Any]:
    sheet, names = matching.sheet_for(setting, bride.of, groom.of), words(setting.clock)
    return {
        "bride": bride,
        "groom": groom,
        "are_saved": bool(sheet.people),
        "total": spread(names, matching.total(sheet), "g"),
        "ends": matching.total(sheet).ends,
        "bands": matching.match(sheet).map(lambda each: each.band).options,
        "cards": [kootas(sheet, names, bride.name, groom.name), exceptions(sheet, names)],
        "count": spread(names, poruthams.count(sheet), "g"),
        "standing": standing_of(sheet, names),
        "southern": [poruthams_card(sheet, names), papasamyam_card(sheet, names)],
        "mangal": sheet.people and mangal_dosha(sheet, names),
        "sides": [_side(_("Bride"), bride, setting), _side(_("Groom"), groom, setting)],
    }


@require_safe
def proposals(request: UserRequest) -> HttpResponse:
    problems: dict[str, str] = {}
    slot = "bride" if request.GET.keys() & {"bride", "bride_star"} else "groom"
    if (one := chosen(request, slot, problems)) is None:
        return redirect("charts:match")

    def address(sides: list[Side]) -> str:
        listed = {"proposals": ";".join(each.code for each in sides)}
        return f"{request.path}?{urlencode(one.query(slot) | listed)}"

    codes = [*dict.fromkeys(filter(None, request.GET.get("proposals", "").split(";")))]
    listed = [side for code in codes[:MOST_PROPOSALS] if (side := _listed(request, code))]
    is_full = len(listed) == MOST_PROPOSALS
    if (added := chosen(request, "add", problems)) and not is_full:
        return redirect(address([*(each for each in listed if each.code != added.code), added]))
    setting = setting_of(request)
    rows = [
        _row(setting, slot, one, other) | {"without": address([s for s in listed if s != other])}
        for other in listed
    ]
    context = {"one": one, "role": slot, "rows": rows, "is_full": is_full, "most": MOST_PROPOSALS}
    context |= {"is_short": len(listed) < len(codes), "style": style_of(request)}
    return render(
        request, "charts/proposals.html", context | _picker(request, "add", one, problems)
    )


def chosen(request: UserRequest, slot: str, problems: dict[str, str]) -> Side | None:
    if profile := lookup.chosen(request, slot):
        return Side.saved(profile)
    if (typed := request.GET.get(f"{slot}_star")) is None:
        return None
    try:
        return told(typed)
    except UnreadableMoon as error:
        problems[slot] = words().say(error.key)
        return None


def told(typed: str) -> Side:
    name = " ".join(typed.replace(";", ",").replace("\0", "").split())
    return Side(name, one_moon(name))


def _listed(request: UserRequest, code: str) -> Side | None:
    """None for one that has since been deleted or unshared, so that the rest still show."""
    if code.isdecimal() and len(code) < 10:
        profile = Profile.objects.visible_to(request.user).filter(pk=int(code)).first()
        return Side.saved(profile) if profile else None
    try:
        return told(code)
    except UnreadableMoon:
        return None


def _picker(
    request: UserRequest, slot: str, one: Side | None, problems: dict[str, str]
) -> dict[str, Any]:
    names = words()
    return lookup.picker(request, slot, without=one.profile if one else None) | {
        "problem": problems.get(slot),
        "typed": request.GET.get(f"{slot}_star", ""),
        "stars": [names.nakshatra(number) for number in range(1, 28)],
    }


def _row(setting: Setting, slot: str, one: Side, other: Side) -> dict[str, Any]:
    pair = (one.of, other.of) if slot == "bride" else (other.of, one.of)
    sheet, names = matching.sheet_for(setting, *pair), words()
    alone, query = matching.sheet_for(setting, other.of), other.query(_OTHER[slot])
    stars = alone.resolve(lambda given: given.moons[0].nakshatra, countless=True)
    return {
        "name": other.name,
        "star": cell(names, stars, "star"),
        "address": f"{reverse('charts:match')}?{urlencode(one.query(slot) | query)}",
        "total": spread(names, matching.total(sheet), "g"),
        "count": spread(names, poruthams.count(sheet), "g"),
        "cells": [
            *(verdict(sheet, key, names) for key in WEIGHTIEST),
            *(spread(names, matching.points(sheet, key), "g") for key in ("nadi", "bhakoot")),
            cell(names, papasamyam.balanced(sheet)),
            cell(names, mangal.dosha(alone, "lagna").map(lambda it: it == "present")),
        ],
    }


def _side(role: str, side: Side, setting: Setting) -> dict[str, Any]:
    sheet, names = matching.sheet_for(setting, side.of), words(setting.clock)
    names.owner = side.name
    shown = {"role": role, "name": side.name, "profile": side.profile}
    context = shown | {"guru_balam": showing.facts(guru_balam.SUBJECT, sheet, names)}
    if isinstance(side.of, ToldMoon):
        return context | {"told": described(side.of, names)}
    is_open = placements.position(sheet, Graha.MOON).is_open
    return context | {
        "headlines": Facts(headlines(sheet, names), "facts brief"),
        "mangal": tests(sheet, names),
        "moon_that_day": is_open and Facts(moon_through_the_day(sheet, names)),
    }
