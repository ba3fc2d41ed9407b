"""Making, listing and ending links. A link to a search takes the query of the page it shows."""

import datetime as dt
from dataclasses import asdict
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from astroagent.accounts import limits
from astroagent.accounts.http import UserRequest
from charts.almanac.forms import MuhurtaForm
from charts.links.models import Link
from charts.models import Profile
from charts.views import lookup, match, muhurta
from charts.views.setting import placed, setting_of
from charts.wording import words

_SECOND_TAP = dt.timedelta(minutes=1)


@require_safe
def index(request: UserRequest) -> HttpResponse:
    clock = setting_of(request).clock
    rows = [
        {
            "link": link,
            "address": request.build_absolute_uri(link.get_absolute_url()),
            "until": words().date(link.expires_at.astimezone(clock).date()),
        }
        for link in Link.objects.live().filter(owner=request.user).select_related("first", "second")
    ]
    return render(request, "links/list.html", {"rows": rows})


@require_POST
def of_chart(request: UserRequest, profile_id: int) -> HttpResponse:
    return _make(request, Link.Kind.CHART, lookup.owned(request, profile_id), None, {})


@require_POST
def of_match(request: UserRequest) -> HttpResponse:
    bride, groom = (match.chosen(request, slot, {}) for slot in ("bride", "groom"))
    if bride is None or groom is None:
        raise Http404
    stars = [None if side.profile else side.name for side in (bride, groom)]
    return _make(request, Link.Kind.MATCH, bride.profile, groom.profile, {"stars": stars})


@require_POST
def of_muhurta(request: UserRequest) -> HttpResponse:
    setting = placed(setting_of(request))
    form = MuhurtaForm(request.GET, setting.today)
    if not (form.is_valid() and setting.place):
        raise Http404
    # With its dates and town settled, the list is the same for whoever opens it, and whenever.
    search = {name: request.GET.get(name, "") for name in form.fields}
    search |= {name: form.cleaned_data[name].isoformat() for name in ("first", "last")}
    first, second = muhurta.people_of(request).values()
    details = {"search": search, "place": asdict(setting.place)}
    return _make(request, Link.Kind.MUHURTA, first, second, details)


@require_POST
def end(request: UserRequest, pk: int) -> HttpResponse:
    get_object_or_404(Link, owner=request.user, pk=pk).delete()
    messages.success(request, _("That link no longer opens."))
    return redirect("links:list")


def _make(
    request: UserRequest,
    kind: Link.Kind,
    first: Profile | None,
    second: Profile | None,
    details: dict[str, Any],
) -> HttpResponse:
    user = request.user
    fields = {"owner": user, "kind": kind, "first": first, "second": second}
    lately = Link.objects.filter(**fields, created_at__gt=timezone.now() - _SECOND_TAP)
    if any(each and each.owner_id != user.pk for each in (first, second)):
        messages.error(request, _("A chart that was shared with you cannot go in a link."))
    elif not limits.allow("share", user.pk):
        messages.error(request, _("That was a lot of sharing. Please try again in an hour."))
    elif all(each.details != details for each in lately):
        Link.objects.expired().delete()
        Link.objects.create(**fields, details=details)
    return redirect("links:list")
