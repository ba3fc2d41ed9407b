"""Whether the computed facts support a claim."""

import datetime as dt
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from charts.jyotish import matching
from charts.jyotish.chart import Chart
from charts.jyotish.dashas import YEARS
from charts.jyotish.options import DEFAULTS
from charts.jyotish.panchang import Panchang, limbs, panchang
from charts.jyotish.position import Position
from charts.jyotish.terms import NODES, Graha
from charts.jyotish.vargas import DIVISIONS
from charts.person import Person
from guardrails.claims.claims import (
    MOVING,
    Claim,
    Combination,
    Dasha,
    DashaLength,
    DayPart,
    DignityRule,
    Limb,
    Placement,
    SaturnPassage,
    Score,
    Trait,
)
from guardrails.claims.judging import records, transits
from guardrails.claims.judging.people import People
from guardrails.claims.judging.sky import Sky, Unknown, has_dignity
from guardrails.verdict import Facts

_CLOCK_SLACK_MINUTES = 5
_HALF_DAY_MINUTES = 12 * 60


@dataclass(frozen=True, slots=True)
class Ruling:
    skies: tuple[str, ...] = ()  # those in which the claim is true; none if it is unsupported
    person: Person | None = None
    unknown: str = ""  # why it could not be computed, if that is the trouble


class Judge:
    def __init__(self, facts: Facts, people: People) -> None:
        self.facts, self.people = facts, people
        self.today = facts.setting.today

    def rule(self, claim: Claim) -> Ruling:
        if isinstance(claim.statement, Score):
            return self._scored(claim, claim.statement)
        meant: list[Person | None] = [*self.people.meant(claim.owner or "you")] or [None]
        rulings = [self._for(person, claim) for person in meant]
        pick = min if claim.owner == "both" else max
        return pick(rulings, key=lambda ruling: bool(ruling.skies))

    def sky(self, name: str, chart: Chart | None, person: Person | None) -> Sky:
        def birth_of(owner: str) -> Chart:
            meant = self.people.meant(owner)
            if not meant:
                raise Unknown("no_chart")
            return chart if chart and person in meant else meant[0].kundli.charts[0]

        moment = self.facts.setting.now if name in MOVING else None
        return Sky(name, chart, person.options if person else DEFAULTS, birth_of, moment)

    def matches(self) -> list[matching.Match]:
        """Either of the two could be the bride, which changes two of the kootas."""
        subject = self.facts.subject
        if subject is None or not self.facts.others:
            raise Unknown("no_match")
        pairs = [(subject.kundli, other.kundli) for other in self.facts.others]
        pairs += [(other, one) for one, other in pairs]
        return [match for pair in pairs for match in matching.possible_matches(*pair)]

    def almanac(self, day: dt.date) -> Panchang:
        here = self.facts.setting.place
        if here is None:
            raise Unknown("no_place")
        options = self.facts.subject.options if self.facts.subject else DEFAULTS
        return panchang(day, here.lat, here.lon, self.facts.setting.clock, options)

    def _for(self, person: Person | None, claim: Claim) -> Ruling:
        """With no birth time a claim must hold all day, unless it is offered as a possibility."""
        charts: tuple[Chart | None, ...] = person.kundli.charts if person else (None,)
        is_loose = claim.possible or (bool(claim.timing.dates) and _is_rough(claim))
        true_in, unknown = [], ""
        for name in claim.skies or ("natal",):
            if name.isdecimal() and int(name) not in DIVISIONS:
                continue
            try:
                skies = (self.sky(name, chart, person) for chart in charts)
                agreed = [self._holds(claim, sky) != claim.negated for sky in skies]
            except Unknown as error:
                unknown = unknown or error.reason
                continue
            if any(agreed) if is_loose else all(agreed):
                true_in.append(name)
            elif any(agreed):
                unknown = "no_time"
        return Ruling(tuple(true_in), person, unknown)

    def _holds(self, claim: Claim, sky: Sky) -> bool:
        now = self.facts.setting.now
        match claim.statement:
            case Placement(points, tests):
                grahas = [point for point in points if isinstance(point, Graha)]
                return self._in_time(claim, sky, grahas, lambda s: s.holds_any(points, tests))
            case Limb(name, numbers):
                return self._in_time(claim, sky, [Graha.MOON], lambda s: limb(s, name) in numbers)
            case DignityRule(graha, dignity, sign):
                # The schools disagree about the nodes.
                holds = has_dignity(graha, Position(sign * 30 - 15), dignity)
                return not claim.negated if graha in NODES else holds
            case DashaLength(lord, years):
                return YEARS[lord] == years
            case Dasha() as dasha:
                return records.dasha_holds(sky.natal, dasha, claim.timing, now)
            case SaturnPassage(name):
                return records.passage_holds(sky.natal, name, claim.timing, now)
            case Combination() as said:
                return records.combination_holds(sky.natal, said, negated=claim.negated)
            case Trait(koota, value):
                return trait(sky.natal, koota) == value
            case DayPart() as part:
                return any(_is_timed(self.almanac(day), part) for day in self._days(claim))
        return False

    def _in_time(
        self, claim: Claim, sky: Sky, grahas: list[Graha], is_true: Callable[[Sky], bool]
    ) -> bool:
        if sky.moment is None:
            return is_true(sky)
        timing = claim.timing
        if claim.negated and not timing.dates:
            return is_true(sky)
        step = transits.step_of(grahas)
        return transits.holds(lambda at: is_true(replace(sky, moment=at)), timing, self.facts, step)

    def _days(self, claim: Claim) -> Iterator[dt.date]:
        dated = [days.first for date in claim.timing.dates for days in date.readings]
        moments = (self.facts.setting.now, *self.facts.other_moments)
        yield from dated or (at.astimezone(self.facts.setting.clock).date() for at in moments)

    def _scored(self, claim: Claim, score: Score) -> Ruling:
        try:
            found = [points(match, score.koota) for match in self.matches()]
        except Unknown as error:
            return Ruling(unknown=error.reason)
        is_true = any((score.least <= each <= score.most) != claim.negated for each in found)
        return Ruling(("natal",) if is_true else ())


def _is_rough(claim: Claim) -> bool:
    return any(date.rough for date in claim.timing.dates)


def points(match: matching.Match, koota: str) -> float:
    return next((each.points for each in match.kootas if each.key == koota), match.total)


def limb(sky: Sky, name: str) -> int:
    return int(getattr(limbs(sky.position(Graha.SUN), sky.position(Graha.MOON)), name))


def trait(chart: Chart, koota: str) -> str:
    return (matching.gana if koota == "gana" else matching.nadi)(chart.moon.nakshatra)


def times_of(day: Panchang, name: str) -> list[dt.datetime]:
    found = getattr(day, name)
    if found is None:
        return []
    return [found] if isinstance(found, dt.datetime) else [found.start, found.end]


def _is_timed(day: Panchang, part: DayPart) -> bool:
    true = [moment.hour * 60 + moment.minute for moment in times_of(day, part.name)]
    return all(
        any(
            (said - each + _CLOCK_SLACK_MINUTES) % _HALF_DAY_MINUTES <= 2 * _CLOCK_SLACK_MINUTES
            for each in true
        )
        for said in part.minutes
    )
