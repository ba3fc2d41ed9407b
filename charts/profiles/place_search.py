"""Searching online for a place, within the usage policies of the public geocoders."""

import hashlib
import logging
from urllib.parse import urlsplit

from django.conf import settings
from django.core.cache import cache

from charts.births.online import SearchUnavailable, search_online
from charts.births.place import Place

logger = logging.getLogger(__name__)

SECONDS_BETWEEN_REQUESTS = 1
REMEMBER_SECONDS = 30 * 24 * 3600


class SearchBusy(Exception):
    """Somebody on this site searched less than a second ago."""


def is_offered() -> bool:
    return settings.GEOCODER in ("photon", "nominatim")


def search(query: str) -> list[Place]:
    """Raises SearchBusy or SearchUnavailable; an empty list means that there is no such place."""
    if not is_offered():
        raise SearchUnavailable("Online search is turned off.")
    query = " ".join(query.split())
    asked = f"{settings.GEOCODER} {settings.GEOCODER_URL} {query.casefold()}"
    key = f"settlements:{hashlib.sha256(asked.encode(errors='replace')).hexdigest()}"
    try:
        found: list[Place] | None = cache.get(key)
        if found is None:
            found = _ask(query)
            cache.set(key, found, REMEMBER_SECONDS)
    except (SearchBusy, SearchUnavailable):
        raise
    except Exception as error:
        # With the cache away we could not keep to the service's limit, so we do not ask it.
        logger.warning("The online place search failed: %s", type(error).__name__)
        raise SearchUnavailable("The search could not be made.") from error
    return found


def _ask(query: str) -> list[Place]:
    # `add` is atomic and the cache is shared, so this holds across every worker.
    if not cache.add("geocoder:busy", True, SECONDS_BETWEEN_REQUESTS):
        raise SearchBusy
    address = settings.GEOCODER_URL
    url = urlsplit(address if "//" in address else f"https://{address}")
    return search_online(
        query,
        service="photon" if settings.GEOCODER == "photon" else "nominatim",
        domain=(url.netloc + url.path).rstrip("/") or None,
        scheme=url.scheme,
    )
