"""Saturn's passages over and around the natal Moon."""

import datetime as dt
from enum import StrEnum
from functools import lru_cache

from charts.jyotish.options import DEFAULTS, Options
from charts.jyotish.search import Span
from charts.jyotish.terms import Graha, Sign
from charts.jyotish.transits import stays

# Saturn backs out and returns within a year; the next passage is over twenty years away.
_SAME_PASSAGE = dt.timedelta(days=2 * 365)
_PASSAGE_REACH = dt.timedelta(days=10 * 365)


# From Saturn's first entry into some signs to its last exit, with each stay in one of them.
Passage = Span[tuple[Span[Sign], ...]]


class Phase(StrEnum):
    RISING = "sade_sati_rising"
    PEAK = "sade_sati_peak"
    SETTING = "sade_sati_setting"
    DHAIYA_FOURTH = "dhaiya_fourth"
    DHAIYA_EIGHTH = "dhaiya_eighth"

    @property
    def is_sade_sati(self) -> bool:
        return self in (Phase.RISING, Phase.PEAK, Phase.SETTING)


_PHASES = {
    12: Phase.RISING,
    1: Phase.PEAK,
    2: Phase.SETTING,
    4: Phase.DHAIYA_FOURTH,
    8: Phase.DHAIYA_EIGHTH,
}


def phase(moon_sign: Sign, saturn_sign: Sign) -> Phase | None:
    return _PHASES.get(saturn_sign.counted_from(moon_sign))


@lru_cache(maxsize=256)
def visits(
    signs: frozenset[Sign], start: dt.datetime, end: dt.datetime, options: Options = DEFAULTS
) -> tuple[Passage, ...]:
    """Each whole passage through the signs that overlaps the dates."""
    groups: list[list[Span[Sign]]] = []
    for stay in stays(Graha.SATURN, start - _PASSAGE_REACH, end + _PASSAGE_REACH, options):
        if stay.value not in signs:
            continue
        if groups and stay.start - groups[-1][-1].end < _SAME_PASSAGE:
            groups[-1].append(stay)
        else:
            groups.append([stay])
    whole = (Span(tuple(group), group[0].start, group[-1].end) for group in groups)
    return tuple(passage for passage in whole if passage.end > start and passage.start <= end)
