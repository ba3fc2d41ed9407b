from contextlib import suppress
from dataclasses import astuple

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_safe

from astroagent.accounts.visitors import public
from charts import visitor
from charts.births.place import Place
from charts.births.places import MAX_QUERY, parse_coordinates
from charts.gazetteer import places
from charts.jyotish.birth import InvalidBirth
from charts.person import Location
from charts.profiles.place_form import PlaceForm, place_answers
from charts.views.profiles import posted, require_form
from charts.views.setting import setting_of


@public("places")
@require_safe
def suggest(request: HttpRequest) -> JsonResponse:
    """Type-ahead. It reads the offline index only: the public geocoders forbid this use."""
    found = _matching(request.GET.get("q", "")[:MAX_QUERY])
    options = [
        {**answer.fills, "detail": answer.detail, "lat": place.lat, "lon": place.lon}
        for place, answer in zip(found, place_answers(found), strict=True)
    ]
    return JsonResponse({"places": options})


@public("page")
@require_form
def set_home(request: HttpRequest) -> HttpResponse:
    """Where she lives now, which gives Today and the chat their sunrise and clock."""
    user, form = request.user, PlaceForm(posted(request))
    if "forget" in request.POST:
        home = None
    elif form.is_valid() and (place := form.chosen) and place.zone:
        home = Location(place.label[:200], place.lat, place.lon, place.zone)
    else:
        context = {"form": form, "home": setting_of(request).place}
        return render(request, "charts/home.html", context)
    onward = request.GET.get("next", "")
    is_ours = url_has_allowed_host_and_scheme(onward, None) and onward[0] == "/"
    response = redirect(onward if is_ours else "chat:today")
    if not user.is_authenticated:
        return visitor.HOME.write(response, home) if home else visitor.HOME.erase(response)
    fields = astuple(home) if home else ("", None, None, "")
    user.home_place, user.home_lat, user.home_lon, user.home_zone = fields
    user.save(update_fields=["home_place", "home_lat", "home_lon", "home_zone"])
    return response


def _matching(text: str) -> list[Place]:
    with suppress(InvalidBirth):
        if parse_coordinates(text):
            found = places().resolve(text)
            # Where the name and the point disagree, sending the form asks which is right.
            return [found] if isinstance(found, Place) else []
    return places().suggest(text)
