"""This installation's place index."""

from functools import cache

from django.conf import settings

from charts.births.index import build_index, index_is_current
from charts.births.places import PlaceIndex


@cache
def places() -> PlaceIndex:
    """Opened once a process, and built first if `prepare` has not done that."""
    if not index_is_current(settings.PLACE_INDEX):
        build_index(settings.PLACE_INDEX)
    return PlaceIndex(settings.PLACE_INDEX)
