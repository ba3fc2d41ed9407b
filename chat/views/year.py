"""A profile's year ahead: each area of life, month by month."""

import datetime as dt
from contextlib import suppress

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from astroagent.accounts.http import UserRequest
from charts.setting import LAST_DAY
from charts.subjects.judgement.seasons import month_after
from charts.subjects.sheet import Sheet
from charts.views import lookup
from charts.views.setting import setting_of
from charts.wording import words
from chat.cards.year import MONTHS, year_from

_LONGEST_LIFE = 12 * 100
_NEARLY_OVER = 20  # the day of a month after which the year ahead begins with the next


@require_safe
def show(request: UserRequest, profile_id: int) -> HttpResponse:
    profile = lookup.visible(request, profile_id)
    sheet = Sheet(setting_of(request), profile.person)
    today, born = sheet.setting.today, profile.birth.date
    first = month_after(born, 0)
    last = min(month_after(born, _LONGEST_LIFE), month_after(LAST_DAY, 1 - MONTHS))
    usual = min(max(month_after(today, today.day > _NEARLY_OVER), first), last)
    typed = request.GET.get("from", "")
    asked = _month(typed, first, last)
    start = asked or usual
    earlier, later = month_after(start, -MONTHS), month_after(start, MONTHS)
    context = {
        "profile": profile,
        "year": year_from(start, sheet, words(sheet.setting.clock)),
        "is_usual": start == usual,
        "bad_month": bool(typed) and asked is None,
        "previous": start > first and f"{max(earlier, first):%Y-%m}",
        "next": start < last and f"{min(later, last):%Y-%m}",
    }
    return render(request, "chat/year.html", context)


def _month(typed: str, first: dt.date, last: dt.date) -> dt.date | None:
    with suppress(ValueError):
        if first <= (month := dt.date.fromisoformat(f"{typed}-01")) <= last:
            return month
    return None
