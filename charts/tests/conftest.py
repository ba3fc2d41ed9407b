import sys
from pathlib import Path

import pytest

from charts.births.index import build_index, index_is_current
from charts.births.places import PlaceIndex


@pytest.fixture(scope="session")
def places():
    path = Path(sys.prefix) / "test-home" / "places.sqlite3"
    if not index_is_current(path):
        build_index(path)
    return PlaceIndex(path)
