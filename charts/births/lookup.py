"""Look-ups by name and by position, in the index that `build_index` writes."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from rapidfuzz import fuzz, process

from charts.births.index import index_files
from charts.births.place import KM_PER_DEGREE, Candidate, Place
from charts.births.store import AFTER_ALL, Store
from charts.births.text import entries, load, name_key, romanised, sound_key
from charts.births.villages import Villages

_DWARFS = 10  # times the score
MIN_LIKENESS = 80  # out of 100
ANYWHERE: frozenset[str] = frozenset()
_IN_FULL = {
    name_key(short): name_key(name)
    for name, listing in load("short_names").items()
    for short in entries(listing)
}


class Lookup:
    """Read-only, and safe to share between threads."""

    def __init__(self, path: Path) -> None:
        towns, villages = index_files(path)
        self._rows = Store(towns).rows
        self._region_names: dict[str, str] = dict(self._rows("SELECT code, name FROM regions"))
        parents = load("regions")["parents"]
        codes: defaultdict[str, set[str]] = defaultdict(set)
        for key, code in self._rows("SELECT key, code FROM region_names"):
            codes[key].update([code, *parents.get(code, ())])
        self._regions = {key: frozenset(found) for key, found in codes.items()}
        self.villages = Villages(villages, self._region_names)

    def get(self, id: int) -> Place | None:
        if not 0 < id < 2**63:
            return None
        rows = self._rows("SELECT * FROM places WHERE id = ?", [id])
        if rows:
            return self._place(rows[0])
        return village.place if (village := self.villages.get(id)) else None

    def nearest(self, lat: float, lon: float) -> Place | None:
        """The closest town, or None if there is none within about 500 km."""
        for degrees in (0.25, 1, 5):
            rows = self._rows(
                "SELECT * FROM places WHERE lat BETWEEN ? AND ?"
                " AND abs(lon - ?) NOT BETWEEN ? AND ?",
                [lat - degrees, lat + degrees, lon, 4 * degrees, 360 - 4 * degrees],
            )
            best = min(map(self._place, rows), key=lambda p: p.km_from(lat, lon), default=None)
            if best and best.km_from(lat, lon) <= degrees * KM_PER_DEGREE:
                return best
        return None

    def named(self, key: str) -> list[Candidate]:
        """Every town with this `name_key`, the likeliest first."""
        query, key = "SELECT id, score, main, key FROM names WHERE key = ?", _IN_FULL.get(key, key)
        found = self._candidates(query, [key])
        if key.isascii() or any(candidate.main for candidate in found):
            return found
        # The data may know a name in Devanagari for a lesser town, and not for its namesake.
        spelt = {candidate.place for candidate in found}
        alike = [c for c in self._candidates(query, [sound_key(key)]) if c.place not in spelt]
        return _by_spelling(key, found, alike)

    def regions(self, key: str) -> frozenset[str]:
        """The codes of the countries and states with this `name_key`."""
        return self._regions.get(key, ANYWHERE)

    def lies_in(self, place: Place, regions: frozenset[str]) -> bool:
        rows = self._rows("SELECT region FROM places WHERE id = ?", [place.id])
        if not rows and place.id and (village := self.villages.get(place.id)):
            rows = [(village.district.region,)]
        return place.country_code in regions or any(row[0] in regions for row in rows)

    def regions_spelt_like(self, key: str) -> frozenset[str]:
        best = process.extractOne(key, list(self._regions), scorer=fuzz.ratio, score_cutoff=84)
        return self._regions[best[0]] if best else ANYWHERE

    def spelt_like(self, key: str, regions: frozenset[str] = ANYWHERE) -> list[Candidate]:
        """Places that `key` may be a misspelling of, the likeliest first."""
        if len(key) < 4:
            return []
        clause, values = _starting(key[0], regions)
        # The short list has every Indian town, and only the larger ones elsewhere.
        is_state_abroad = any("." in code and not code.startswith("IN.") for code in regions)
        table = "names" if is_state_abroad else "known_names"
        query = f"SELECT DISTINCT key FROM {table} {clause} AND abs(length(key) - ?) < 4"
        keys = [row[0] for row in self._rows(query, [*values, len(key)])]
        alike = process.extract(key, keys, scorer=fuzz.ratio, score_cutoff=MIN_LIKENESS, limit=8)
        # Each five points of likeness count as much as ten times the people.
        ranked = [
            (candidate.score * 10 ** (likeness / 5), candidate)
            for other, likeness, _ in alike
            for candidate in self.named(other)[:30]
            if not regions or candidate.within(regions)
        ]
        ranked.sort(key=lambda pair: -pair[0])
        return [candidate for rank, candidate in ranked if rank * 300 >= ranked[0][0]]

    def starting(self, town: str, region: str, limit: int) -> list[Candidate]:
        """Towns for the start of a name, in any region whose name starts so."""
        key, region_key = name_key(town), name_key(region)
        regions = self.regions_starting(region_key)
        if not key or (region_key and not regions):
            return []
        clause, values = _starting(key, regions)
        found: list[Candidate] = []
        for table in ("known_names", "names"):
            # A name typed in full outranks a longer one, and a town's own name its other names.
            found = self._candidates(
                "SELECT id, max(score * (1 + 9 * main) * (1 + 19 * (key = ?))) AS rank, main, key"
                f" FROM {table} {clause} GROUP BY id ORDER BY rank DESC LIMIT ?",
                [key, *values, limit],
            )
            if len(found) == limit or (found and len(key) < 3):
                break
        return found

    def regions_starting(self, prefix: str) -> frozenset[str]:
        if not prefix:
            return ANYWHERE
        return ANYWHERE.union(*(c for key, c in self._regions.items() if key.startswith(prefix)))

    def _candidates(self, names_query: str, values: Sequence[object]) -> list[Candidate]:
        rows = self._rows(
            f"WITH found (id, score, main, key) AS ({names_query})"
            " SELECT places.*, score, main, key FROM found JOIN places USING (id)"
            " ORDER BY score DESC",
            values,
        )
        return [Candidate(row[9], self._place(row), row[2], row[7], bool(row[8])) for row in rows]

    def _place(self, row: tuple[Any, ...]) -> Place:
        id, name, region, lat, lon, zone, population = row[:7]
        state, country = (self._region_names.get(code, "") for code in (region, region[:2]))
        return Place(id, name, state, country, region[:2], lat, lon, zone, population)


def _by_spelling(key: str, found: list[Candidate], alike: list[Candidate]) -> list[Candidate]:
    """Those `found` under a name in Devanagari, and of those that sound `alike` the closest."""
    roman = romanised(key)
    exact = [c for c in (*found, *alike) if roman.fullmatch(name_key(c.place.name))]
    best = max(exact, key=lambda each: each.score, default=None)
    # A village that is spelt just so does not hide a city that is spelt a little otherwise.
    cities = [c for c in alike if c not in exact and (not best or c.score >= _DWARFS * best.score)]
    if best and best.place.population:  # a town may well be meant, so she is to be asked
        cities = [replace(each, score=best.score) for each in cities]
    towns = [replace(each, main=True, score=2 * each.score) for each in exact]
    towns += [each for each in found if each not in exact] + cities
    return sorted(towns, key=lambda each: -each.score)


def _starting(prefix: str, regions: frozenset[str]) -> tuple[str, list[str]]:
    """A WHERE clause, and its values, for names with this prefix in any of these regions."""
    clause = "WHERE key >= ? AND key < ?"
    if not regions:
        return clause, [prefix, prefix + AFTER_ALL]
    marks = ", ".join("?" * len(regions))
    clause += f" AND (region IN ({marks}) OR substr(region, 1, 2) IN ({marks}))"
    return clause, [prefix, prefix + AFTER_ALL, *regions, *regions]
