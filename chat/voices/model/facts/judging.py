"""The judgement of an area, as a model is told it."""

import datetime as dt
from collections.abc import Iterator, Sequence

from charts.language.wording import Wording
from charts.subjects import houses, judgement
from charts.subjects.judgement.areas import ALL_AREAS, Reason
from charts.subjects.judgement.telling import Teller
from chat.voices.model.facts import reports
from chat.voices.model.facts.lines import Line, Rank, clauses, remark
from chat.voices.model.facts.reports import EN
from chat.voices.model.facts.telling import Telling

_MAIN_AREAS = ("career", "money", "love", "family")
_MOST_REASONS = 5


def of_birth(area: str, telling: Telling) -> Iterator[Line]:
    """What supports and strains it, and the house, lord and varga that an astrologer would open."""
    sheet, of = telling.sheet, ALL_AREAS[area]
    yield from _weighed(judgement.promise(sheet, area).one, area, telling)
    yield from reports.house_in_full(of.house, telling)
    for karaka in of.karakas:
        yield from clauses(telling.placed(karaka), Rank.USEFUL)
    if lord := houses.lord(sheet, of.house).known:
        yield from clauses(telling.in_varga(of.varga, lord))
        yield from clauses(telling.in_varga(of.varga, "lagna"))
        yield from clauses(telling.in_varga(of.varga, of.karakas[0]), Rank.USEFUL)


def of_season(area: str, start: dt.date, end: dt.date, telling: Telling) -> Iterator[Line]:
    yield from _weighed(judgement.reasons(telling.sheet, area, start, end).one, area, telling)


def windows(area: str, telling: Telling) -> Iterator[Line]:
    """A finer area has seasons of its own, for which there is no clause."""
    if area in judgement.WITH_WINDOWS:
        for count, clause in enumerate(telling.of(judgement.windows, area)):
            yield Line(clause, Rank.USEFUL if count else Rank.ASKED, "a supportive stretch")


def across_life(start: dt.date, end: dt.date, telling: Telling) -> Iterator[Line]:
    for area in _MAIN_AREAS:
        lean = judgement.season(telling.sheet, area, start, end).one.lean
        yield remark(f"{EN.say(f'judgement.life.{area}').capitalize()}: {lean}")
        yield from list(of_season(area, start, end, telling))[:1]


def of_whole_life(telling: Telling) -> Iterator[Line]:
    """The chief support and strain of each main area, for a full reading."""
    for area in ("self", *_MAIN_AREAS):
        life = EN.say(f"judgement.life.{area}")
        for line in _weighed(judgement.promise(telling.sheet, area).one, area, telling):
            if line.rank is Rank.ASKED:
                yield Line(line.text, Rank.RELEVANT, f"{life}, {line.note}")


def _weighed(reasons: Sequence[Reason], area: str, telling: Telling) -> Iterator[Line]:
    """The weightiest of each side comes first, so that no small window shows one side alone."""
    sheet = telling.sheet
    hers, english = Teller(sheet, telling.wording, area), Teller(sheet, Wording(), area)
    sides: set[str] = set()
    for count, reason in enumerate(reasons):
        side = "helps" if reason.weight > 0 else "strains"
        if side not in sides or count < _MOST_REASONS:
            rank = Rank.ASKED if side not in sides else Rank.RELEVANT if count < 3 else Rank.USEFUL
            yield Line(hers.fact(reason), rank, f"{side}: {english.meaning(reason)}")
        sides.add(side)
