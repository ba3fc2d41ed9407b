from contextlib import suppress

from django.http import HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_safe

from astroagent.accounts.http import UserRequest
from charts.births.place import Place
from charts.births.places import MAX_QUERY, parse_coordinates
from charts.gazetteer import places
from charts.jyotish.birth import InvalidBirth
from charts.models import home_of
from charts.profiles.place_form import PlaceForm, place_answers
from charts.views.profiles import posted, require_form


@require_safe
def suggest(request: UserRequest) -> JsonResponse:
    """Type-ahead. It reads the offline index only: the public geocoders forbid this use."""
    found = _matching(request.GET.get("q", "")[:MAX_QUERY])
    options = [
        {**answer.fills, "detail": answer.detail, "lat": place.lat, "lon": place.lon}
        for place, answer in zip(found, place_answers(found), strict=True)
    ]
    return JsonResponse({"places": options})


@require_form
def set_home(request: UserRequest) -> HttpResponse:
    """Where she lives now, which gives Today and the chat their sunrise and clock."""
    user, form = request.user, PlaceForm(posted(request))
    if "forget" in request.POST:
        user.home_place, user.home_lat, user.home_lon, user.home_zone = "", None, None, ""
    elif form.is_valid() and (place := form.chosen) and place.zone:
        user.home_place, user.home_zone = place.label[:200], place.zone
        user.home_lat, user.home_lon = place.lat, place.lon
    else:
        return render(request, "charts/home.html", {"form": form, "home": home_of(user)})
    user.save(update_fields=["home_place", "home_lat", "home_lon", "home_zone"])
    onward = request.GET.get("next", "")
    return redirect(
        onward
        if url_has_allowed_host_and_scheme(onward, None) and onward[0] == "/"
        else "chat:today"
    )


def _matching(text: str) -> list[Place]:
    with suppress(InvalidBirth):
        if parse_coordinates(text):
            found = places().resolve(text)
            # Where the name and the point disagree, sending the form asks which is right.
            return [found] if isinstance(found, Place) else []
    return places().suggest(text)
