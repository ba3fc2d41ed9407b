"""Place search through Photon or Nominatim, for villages that the index lacks.

The caller throttles and caches: public Nominatim allows one request a second and no type-ahead.
"""

from dataclasses import replace
from typing import Any, Literal

from charts.births.place import Place, place_at

USER_AGENT = "AstroAgent (birthplace search)"
TIMEOUT_SECONDS = 6
MAX_RESULTS = 8
_SETTLEMENTS = frozenset(
    {"city", "town", "village", "hamlet", "municipality", "borough", "city_district", "suburb"}
    | {"quarter", "neighbourhood", "locality", "isolated_dwelling"}
)


class SearchUnavailable(Exception):
    """The service gave no usable answer. That says nothing about whether the place exists."""


def search_online(
    query: str,
    *,
    service: Literal["photon", "nominatim"],
    domain: str | None = None,
    scheme: str | None = None,
) -> list[Place]:
    """Places that the service finds for `query`; an empty list means that it knows none."""
    # geopy brings aiohttp with it, which is slow to import and seldom needed.
    from geopy.exc import GeopyError
    from geopy.geocoders import Nominatim, Photon

    if not query.strip():
        return []
    options = {"user_agent": USER_AGENT, "timeout": TIMEOUT_SECONDS, "scheme": scheme}
    if domain:
        options["domain"] = domain
    search = {"exactly_one": False, "limit": MAX_RESULTS, "language": "en"}
    try:
        if service == "photon":
            results = Photon(**options).geocode(query, osm_tag="place", **search) or []
            found = [(result, result.raw["properties"]) for result in results]
        else:
            results = (
                Nominatim(**options).geocode(
                    query, addressdetails=True, featuretype="settlement", **search
                )
                or []
            )
            found = [(result, result.raw | result.raw["address"]) for result in results]
        places = [_place(result, details) for result, details in found if _is_settlement(details)]
    except (GeopyError, LookupError, TypeError, ValueError, AttributeError) as error:
        # geopy does not check an answer's shape, so a strange one fails as any of these.
        raise SearchUnavailable(f"The {service} search is not answering.") from error
    return list(dict.fromkeys(places))


def _is_settlement(details: dict[str, Any]) -> bool:
    """The services are asked for nothing else, yet also give shops, roads and whole states."""
    kind = details.get("osm_value") or details.get("addresstype") or details.get("type")
    return kind is None or kind in _SETTLEMENTS


def _place(result: Any, details: dict[str, Any]) -> Place:
    name = details.get("name") or result.address.split(",")[0]
    # Villages share names within a state, so the district is shown too.
    district = details.get("state_district") or details.get("county")
    return replace(
        place_at(result.latitude, result.longitude, str(name)),
        district=str(district or ""),
        state=str(details.get("state") or ""),
        country=str(details.get("country", "")),
        country_code=str(details.get("countrycode") or details.get("country_code", "")).upper(),
    )
