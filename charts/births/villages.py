"""Look-ups among India's villages and districts.

Most short words are the name of some village, so these are kept apart from the towns, and are
consulted only for words that are already known to be an address.
"""

import math
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from rapidfuzz import process
from rapidfuzz.distance import OSA

from charts.births.clocks import INDIA
from charts.births.place import Place, km_between
from charts.births.store import AFTER_ALL, Store
from charts.births.text import name_key, sound_key, sound_keys
from charts.births.village_index import ids_of_pin


@dataclass(frozen=True, slots=True)
class District:
    id: int
    name: str
    region: str  # "IN.16"


@dataclass(frozen=True, slots=True)
class Village:
    place: Place
    district: District
    is_branch: bool  # otherwise it has a larger post office, as a tehsil town or a suburb has
    is_sure: bool  # of its point


class Villages:
    def __init__(self, path: Path, region_names: Mapping[str, str]) -> None:
        self._store, self._region_names = Store(path), region_names
        self._districts = {r[0]: District(*r) for r in self._store.rows("SELECT * FROM districts")}
        names = self._store.rows("SELECT key, id FROM district_names")
        self._district_keys = sorted({key for key, _ in names})
        self._by_key: defaultdict[str, list[District]] = defaultdict(list)
        for (key, id), sound in zip(names, sound_keys([key for key, _ in names]), strict=True):
            self._by_key[key].append(self._districts[id])
            self._by_key[sound].append(self._districts[id])

    def get(self, id: int) -> Village | None:
        return next(iter(self._villages("id = ?", [id])), None)

    def districts(self, key: str) -> list[District]:
        """The districts with this `name_key`. Another script is matched by sound."""
        return self._by_key.get(key if key.isascii() else sound_key(key), [])

    def districts_spelt_like(self, key: str) -> list[District]:
        slips = 0 if len(key) < 5 else 1 if len(key) < 9 else 2
        best = process.extractOne(key, self._district_keys, scorer=OSA.distance, score_cutoff=slips)
        return self._by_key[best[0]] if best else self._by_key.get(sound_key(key), [])

    def districts_starting(self, prefix: str) -> list[District]:
        keys = (key for key in self._district_keys if key.startswith(prefix))
        return [district for key in keys for district in self._by_key[key]]

    def districts_in(self, regions: frozenset[str]) -> list[District]:
        return [each for each in self._districts.values() if regions & {each.region, "IN"}]

    def named(self, key: str) -> list[Village]:
        """Every village with this `name_key`, those with a larger post office first."""
        return self._with_key(key) or ([] if key.isascii() else self._with_key(sound_key(key)))

    def sounding_like(self, key: str) -> list[Village]:
        """The nearest spellings first."""
        found = self._with_key(sound_key(key))
        return sorted(found, key=lambda each: OSA.distance(key, name_key(each.place.name)))

    def spelt_like(self, key: str, districts: Collection[District]) -> list[Village]:
        """Those of the districts a slip away, or with a word more: "Rampur Kalan" for "Rampur"."""
        query = f"SELECT id, name FROM villages WHERE district IN ({_ids(districts)})"
        slips = 0 if len(key) < 5 else 1 if len(key) < 9 else 2
        ids = [
            id
            for id, name in self._store.rows(query)
            if OSA.distance(key, name.lower().replace(" ", "")) <= slips
            or name.lower().partition(" ")[0] == key
        ]
        return self._villages(f"id IN ({', '.join(map(str, ids))})", [])

    def with_pin(self, pin: int) -> list[Village]:
        ids = ids_of_pin(pin)
        return self._villages("id BETWEEN ? AND ?", [ids[0], ids[-1]])

    def starting(
        self, prefix: str, within: Collection[District] | None, most: int
    ) -> list[Village]:
        inside = "" if within is None else f"AND district IN ({_ids(within)})"
        names = f"SELECT id FROM village_names WHERE key > ? AND key < ? {inside} LIMIT ?"
        return self._villages(f"id IN ({names})", [prefix, prefix + AFTER_ALL, most])

    def km_outside(self, districts: Collection[District], lat: float, lon: float) -> float:
        """How far a point is from the nearest post office of these districts."""
        query = f"SELECT lat, lon FROM villages WHERE is_sure AND district IN ({_ids(districts)})"
        points = self._store.rows(query)
        return min((km_between(lat, lon, *point) for point in points), default=math.inf)

    def _with_key(self, key: str) -> list[Village]:
        return self._villages("id IN (SELECT id FROM village_names WHERE key = ?)", [key])

    def _villages(self, condition: str, values: Sequence[object]) -> list[Village]:
        query = f"SELECT * FROM villages WHERE {condition} ORDER BY is_branch, is_sure DESC, id"
        found = []
        for id, name, district_id, lat, lon, is_branch, is_sure in self._store.rows(query, values):
            district = self._districts[district_id]
            state, country = (self._region_names[code] for code in (district.region, "IN"))
            place = Place(id, name, state, country, "IN", lat, lon, INDIA, district=district.name)
            found.append(Village(place, district, bool(is_branch), bool(is_sure)))
        return found


def _ids(districts: Collection[District]) -> str:
    return ", ".join(str(district.id) for district in districts)
