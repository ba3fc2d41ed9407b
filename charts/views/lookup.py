"""Finding profiles. Every view goes through these, so nobody reaches one that is not hers."""

from typing import Any
from urllib.parse import urlencode

from django.core.paginator import Paginator
from django.http import Http404
from django.shortcuts import get_object_or_404

from astroagent.accounts.http import UserRequest
from charts.models import Profile
from charts.profiles import search
from charts.views.setting import setting_of
from charts.wording import words

LONGEST_SEARCH = 100
PICKER_SIZE = 8


def owned(request: UserRequest, pk: int) -> Profile:
    return get_object_or_404(Profile.objects.owned_by(request.user), pk=pk)


def visible(request: UserRequest, pk: int) -> Profile:
    profiles = Profile.objects.visible_to(request.user).select_related("owner")
    return get_object_or_404(profiles, pk=pk)


def chosen(request: UserRequest, slot: str) -> Profile | None:
    """The profile that a query parameter names, if it is given."""
    if not (text := request.GET.get(slot)):
        return None
    try:
        return visible(request, int(text))
    except ValueError:
        raise Http404 from None


def usual(request: UserRequest) -> Profile | None:
    """Her own chart, or until she marks one, the first that she saved."""
    return request.user.profiles.order_by("-is_self", "pk").first()


def open_on(request: UserRequest) -> Profile | None:
    """The chart that an almanac page is read over. A visitor has none."""
    if not request.user.is_authenticated:
        return None
    return chosen(request, "profile") or usual(request)


def is_choosing(request: UserRequest) -> bool:
    asks = "choose" in request.GET and "profile" not in request.GET
    return asks and request.user.is_authenticated


def searched(request: UserRequest, size: int, without: Profile | None = None) -> dict[str, Any]:
    """The page of profiles that the query's `q` and `page` ask for."""
    query = request.GET.get("q", "").replace("\0", "").strip()[:LONGEST_SEARCH]
    fits, read_as = search.matching(query, request.user.pk, setting_of(request), words())
    found = Profile.objects.visible_to(request.user).filter(fits).in_order_for(request.user)
    found = found.defer("notes", "found_by", "found_by_notes", "features")
    if without:
        found = found.exclude(pk=without.pk)
    page = Paginator(found, size).get_page(request.GET.get("page"))
    return {"query": query, "read_as": read_as, "page": page}


def picker(request: UserRequest, slot: str, without: Profile | None = None) -> dict[str, Any]:
    """For charts/_picker.html, whose links put a profile in the query parameter `slot`."""
    own = (slot, f"{slot}_star", "q", "page")
    kept = {key: request.GET[key] for key in request.GET if key not in own}
    return searched(request, PICKER_SIZE, without) | {
        "slot": slot,
        "kept": kept,
        "link": f"{request.path}?{urlencode(kept | {slot: ''})}",  # lacks only the profile's number
        "back": f"{request.path}?{urlencode(kept)}",
    }
