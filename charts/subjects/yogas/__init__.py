"""Named combinations in the birth chart."""

from charts.jyotish.yogas import Yoga, yogas
from charts.subjects.sheet import Given, Missing
from charts.subjects.subject import Subject, working

FAMILIES = {
    "mahapurusha": ("ruchaka", "bhadra", "hamsa", "malavya", "shasha"),
    "viparita": ("harsha", "sarala", "vimala"),
    "parivartana": ("maha_parivartana", "khala_parivartana", "dainya_parivartana"),
}
# Found without a lagna, so a chart with no birth time can be said not to have them.
_OF_SIGNS_ALONE = frozenset(
    {"gajakesari", "sunapha", "anapha", "durudhara", "vesi", "vasi", "ubhayachari", "adhi"}
    | {"budhaditya", "chandra_mangala", "guru_chandala", "grahana", "kala_sarpa"}
)
# Kemadruma cannot stand beside one of these, whatever the lagna.
_MOON_FLANKED = frozenset({"sunapha", "anapha", "durudhara"})

SUBJECT = Subject("yogas", order=50)


@SUBJECT.value(shape="list", variant=lambda yoga, _: "cancelled" if yoga.cancelled_by else "")
def found(given: Given) -> tuple[Yoga, ...]:
    """Without a lagna, only those that need none."""
    return yogas(given.chart)


@working
def named(given: Given, key: str) -> tuple[Yoga, ...]:
    """Each way in which one yoga, or a family of them, forms."""
    every = found.compute(given)
    ways = tuple(yoga for yoga in every if yoga.key in FAMILIES.get(key, (key,)))
    is_ruled_out = key == "kemadruma" and any(yoga.key in _MOON_FLANKED for yoga in every)
    if not (ways or given.chart.lagna or key in _OF_SIGNS_ALONE or is_ruled_out):
        raise Missing("time")
    return ways
