from contextlib import suppress

from django.http import JsonResponse
from django.views.decorators.http import require_safe

from astroagent.accounts.http import UserRequest
from charts.births.place import Place
from charts.births.places import MAX_QUERY, parse_coordinates, place_at
from charts.gazetteer import places
from charts.jyotish.birth import InvalidBirth
from charts.place_form import place_answers


@require_safe
def suggest(request: UserRequest) -> JsonResponse:
    """Type-ahead. It reads the offline index only: the public geocoders forbid this use."""
    found = _matching(request.GET.get("q", "")[:MAX_QUERY])
    options = [
        {**answer.fills, "detail": answer.detail, "lat": place.lat, "lon": place.lon}
        for place, answer in zip(found, place_answers(found), strict=True)
    ]
    return JsonResponse({"places": options})


def _matching(text: str) -> list[Place]:
    with suppress(InvalidBirth):
        if point := parse_coordinates(text):
            return [place_at(*point)]
    return places().suggest(text)
