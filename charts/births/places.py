"""Offline place search: the one place that some text names, or those that it may become."""

from charts.births.address import read_place
from charts.births.agreement import read_located
from charts.births.coordinates import parse_coordinates
from charts.births.lookup import Lookup
from charts.births.place import Place, Problem, place_at
from charts.births.rural import PIN, is_same_town
from charts.births.script import as_written
from charts.births.terms import METROPOLIS
from charts.births.text import name_key
from charts.jyotish.birth import InvalidBirth

__all__ = ["Place", "PlaceIndex", "Problem", "parse_coordinates", "place_at"]

MAX_QUERY = 200
SHORTEST_VILLAGE = 4  # letters typed before villages are suggested


class PlaceIndex(Lookup):
    def resolve(self, text: str) -> Place | Problem:
        """The one place that this text names, or the reason why there is not just one."""
        if len(text) > MAX_QUERY:
            return Problem("invalid", text[:MAX_QUERY])
        try:
            return (read_located(text, self) or read_place(text, self)).result
        except InvalidBirth:
            return Problem("invalid", text)

    def suggest(self, text: str, limit: int = 8) -> list[Place]:
        """Places for a half-typed name, the likeliest first. Towns come before villages."""
        if pin := PIN.fullmatch(text.strip()):
            return [village.place for village in self.villages.with_pin(int(pin[0]))][:limit]
        town, _, rest = text[:MAX_QUERY].partition(",")
        region, words = rest.split(",")[0], town.split()
        found = self._starting(town, region, limit)
        for cut in (-1, -2):  # "salem ore", with no comma
            if not found and not rest and words[:cut]:
                found = self._starting(" ".join(words[:cut]), " ".join(words[cut:]), limit)
        if not found or not (rest or any(place.population for place in found)):
            key, regions = name_key(town), self.regions_starting(name_key(region))
            # A half-typed region fits states the world over, whose names are too many to compare.
            regions = self.regions(name_key(region)) or frozenset(code[:2] for code in regions)
            alike = self.spelt_like(key, regions) if key.isascii() else self.named(key)
            if not found:
                alike = alike or self.starting(town, "", limit)
            towns = [candidate.place for candidate in alike]
            # Some village has each misspelling of a metropolis as its name.
            first = [t for t in towns if t.population >= METROPOLIS or not key.isascii()]
            found = [*first, *found[: limit - 2], *towns, *found]
        return [as_written(place, town, self) for place in list(dict.fromkeys(found))[:limit]]

    def _starting(self, town: str, region: str, limit: int) -> list[Place]:
        towns = [candidate.place for candidate in self.starting(town, region, limit)]
        key, region_key = name_key(town), name_key(region)
        if len(key) < SHORTEST_VILLAGE:
            return towns
        within = None
        if region_key:
            within = {
                *self.villages.districts_starting(region_key),
                *self.villages.districts_in(self.regions_starting(region_key)),
            }
        named = [
            each for each in self.villages.named(key) if within is None or each.district in within
        ]
        villages = [
            village.place
            for village in (*named[:limit], *self.villages.starting(key, within, limit))
            if not any(is_same_town(village.place, other) for other in towns)
        ]
        # A village typed in full is not pushed off the list by longer names.
        return [*towns[: limit - min(len(named), 2)], *villages, *towns]
