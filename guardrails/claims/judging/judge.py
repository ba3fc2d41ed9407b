"""Whether the sheets support a claim."""

import datetime as dt
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial

from charts.jyotish.birth import FIRST_YEAR, LAST_YEAR
from charts.jyotish.dashas import YEARS
from charts.jyotish.position import Position
from charts.jyotish.terms import NODES, Graha
from charts.jyotish.vargas import DIVISIONS
from charts.person import Person, may_stand_so
from charts.subjects import matching
from charts.subjects.sheet import Given, Sheet, Value
from charts.subjects.subject import subjects
from guardrails.claims.claims import (
    MOVING,
    NATAL,
    Claim,
    Clock,
    Combination,
    Dasha,
    DashaLength,
    Dated,
    Deity,
    DignityRule,
    Limb,
    Named,
    Natal,
    Placement,
    SaturnPassage,
    Stated,
    Timing,
    Trait,
    Uncomputed,
)
from guardrails.claims.fields import describe
from guardrails.claims.judging import almanac, records, transits, values
from guardrails.claims.judging.people import People
from guardrails.claims.judging.sky import Sky, has_dignity
from guardrails.verdict import Facts

_OF_A_MOON = ("newborn.", "guru_balam.")


@dataclass(frozen=True, slots=True)
class Ruling:
    sheet: Sheet  # that of whoever was meant
    skies: tuple[str, ...] = ()  # those in which the claim is true; none if it is unsupported
    lacks: str = ""  # "chart", "time", "place" or "match", if that is the trouble


class Judge:
    def __init__(self, facts: Facts, people: People) -> None:
        self.facts, self.people = facts, people
        self.setting = facts.setting.on(None)
        self._moments = tuple(dict.fromkeys((self.setting.now, facts.setting.at)))
        self._moments += facts.other_moments
        self._sheets: dict[tuple[object, ...], Sheet] = {}
        told = [Sheet.of_moons(self.setting, *sides) for sides in facts.moons]
        self._told = {count: [s for s in told if len(s.told) == count] for count in (1, 2)}

    def rule(self, claim: Claim) -> Ruling:
        if isinstance(claim.statement, Uncomputed):
            return Ruling(self.sheet())
        if isinstance(claim.statement, Stated) and describe(claim.statement.key).people == 2:
            # The 36 points hardly change with the sides, and the poruthams do.
            is_sided = not claim.statement.key.startswith(matching.SUBJECT.key)
            couples = (pair for pair in self._couples() if not is_sided or may_stand_so(*pair))
            pairs = self._told[2] or [self.sheet(*couple) for couple in couples]
            rulings = [self._on(sheet, claim) for sheet in pairs]
            return max(rulings, key=_is_true, default=Ruling(self.sheet(), lacks="match"))
        meant = self.people.meant(claim.owner or "main")
        sheets = [self.sheet(person, *self._others(claim, person)) for person in meant]
        if isinstance(claim.statement, Stated) and claim.statement.key.startswith(_OF_A_MOON):
            sheets = self._told[1] or sheets
        pick = min if claim.owner == "both" else max
        return pick((self._on(sheet, claim) for sheet in sheets or [self.sheet()]), key=_is_true)

    def sheet(self, *people: Person, on: dt.date | None = None) -> Sheet:
        if (key := (on, *people)) not in self._sheets:
            self._sheets[key] = Sheet(self.setting.on(on), *people)
        return self._sheets[key]

    def daily(self, sheet: Sheet, claim: Claim) -> list[Sheet]:
        """The same people's sheet on each day that the claim could be about."""
        if sheet.told:
            return [sheet]
        if isinstance(stated := claim.statement, Stated) and stated.year:
            year = min(max(stated.year, FIRST_YEAR), LAST_YEAR)
            return [subjects()[stated.key.partition(".")[0]].in_year(sheet, year)]
        dated = [days.first for date in claim.timing.dates for days in date.readings]
        asked = (moment.astimezone(self.setting.clock).date() for moment in self._moments)
        return [self.sheet(*sheet.people, on=day) for day in dict.fromkeys(dated or asked)]

    def sky(self, name: str, sheet: Sheet, given: Given) -> Sky:
        def place_of(owner: str) -> int | None:
            meant = self.people.meant(owner)
            return next((at for at, person in enumerate(sheet.people) if person in meant), None)

        return Sky(name, given, place_of, self.setting.now if name in MOVING else None)

    def _couples(self) -> Iterator[tuple[Person, Person]]:
        """Either of the two could be the bride, which changes two of the kootas."""
        if len(about := self.facts.about) == 2:
            yield from ((about[0], about[1]), (about[1], about[0]))
        elif main := self.facts.main:
            for other in filter(None, (self.facts.subject, *self.facts.others)):
                yield from ((main, other), (other, main)) if other != main else ()

    def _others(self, claim: Claim, person: Person) -> list[Person]:
        """The second chart of a claim such as "his Mars is on your Moon"."""
        points = claim.statement.mentioned if isinstance(claim.statement, Placement) else ()
        meant = (self.people.meant(point.owner) for point in points if isinstance(point, Natal))
        return [each[0] for each in meant if each and person not in each][:1]

    def _on(self, sheet: Sheet, claim: Claim) -> Ruling:
        """With no birth time a claim must hold all day, unless it is offered as a possibility."""
        is_loose = claim.possible or any(date.rough for date in claim.timing.dates)
        true_in, lacks = [], ""
        for name in claim.skies or (NATAL,):
            if name.isdecimal() and int(name) not in DIVISIONS:
                continue
            for value in self._tried(claim, name, sheet):
                agreed = [holds != claim.negated for holds in value.options]
                if any(agreed) and (is_loose or all(agreed)):
                    true_in.append(name)
                    break
                lacks = "time" if any(agreed) else lacks or value.lacks or ""
        return Ruling(sheet, tuple(true_in), lacks)

    def _tried(self, claim: Claim, name: str, sheet: Sheet) -> Iterator[Value[bool]]:
        """Whether the statement holds, under each reading of it."""
        statement = claim.statement
        if isinstance(statement, Stated) and describe(statement.key).is_of_almanac:
            yield from self._of_almanac(almanac.settled(claim, self.setting.today), sheet)
            return
        if isinstance(statement, Stated):
            for day in self.daily(sheet, claim):
                for entry in values.entries(statement, day):
                    yield values.holds(statement, entry)
            return
        points = statement.mentioned if isinstance(statement, Placement) else ()
        named = [point for point in points if isinstance(point, Named)]

        def read(given: Given) -> tuple[bool, list[object]]:
            # With the named values beside the answer, the sheet seeks out each that could be.
            sky = self.sky(name, sheet, given)
            return self._holds(claim, sky), [sky.value(point) for point in named]

        yield sheet.resolve(read, countless=not named).map(lambda found: found[0])

    def _of_almanac(self, claim: Claim, sheet: Sheet) -> Iterator[Value[bool]]:
        stated, days = claim.statement, almanac.days_meant(claim)
        assert isinstance(stated, Stated)
        is_timed = isinstance(stated.options[0], Clock | Dated) and claim.timing.tense != "next"
        eves = [self.sheet(*sheet.people, on=eve) for eve in almanac.eves(days) if is_timed]
        sheets = [self.sheet(*sheet.people, on=day) for day in days]
        if not claim.timing.dates or claim.timing.tense == "next":
            sheets = self.daily(sheet, replace(claim, timing=Timing()))
        if claim.timing.tense == "next":  # one that falls today may be passed over
            eves = []
            sheets.append(self.sheet(*sheet.people, on=self.setting.today + dt.timedelta(days=1)))
        found = [
            entry.value.map(
                partial(almanac.holds, stated, self.setting.clock, days * (day in eves))
            )
            for day in (*sheets, *eves)
            for entry in values.entries(stated, day)
        ]
        # What is denied must be false of each, and what is said need be true of only one.
        yield from ([v for v in found if any(v.options)] or found) if claim.negated else found

    def _holds(self, claim: Claim, sky: Sky) -> bool:
        match claim.statement:
            case Placement(points, tests):
                grahas = [point for point in points if isinstance(point, Graha)]
                return self._in_time(claim, sky, grahas, lambda s: s.holds_any(points, tests))
            case Limb(name, numbers):
                return self._in_time(claim, sky, [Graha.MOON], lambda s: s.limb(name) in numbers)
            case DignityRule(graha, dignity, sign):
                # The schools disagree about the nodes.
                holds = has_dignity(graha, Position(sign * 30 - 15), dignity)
                return not claim.negated if graha in NODES else holds
            case DashaLength(lord, years):
                return YEARS[lord] == years
            case Deity(stars, presides_over):
                return not presides_over.isdisjoint(stars)
            case Dasha() as dasha:
                return records.dasha_holds(sky.given, dasha, claim.timing)
            case SaturnPassage(name):
                return records.passage_holds(sky.given, name, claim.timing)
            case Combination() as said:
                return records.combination_holds(sky.given, said, negated=claim.negated)
            case Trait(koota, value):
                return matching.own_class.compute(sky.given, koota) == value
        return False

    def _in_time(
        self, claim: Claim, sky: Sky, grahas: list[Graha], is_true: Callable[[Sky], bool]
    ) -> bool:
        if sky.moment is None or (claim.negated and not claim.timing.dates):
            return is_true(sky)
        step = transits.step_of(grahas)
        if dates := claim.timing.dates:
            return all(transits.on_date(lambda at: is_true(sky.at(at)), d, step) for d in dates)
        moments = transits.implied(claim.timing.tense, self.setting, step)
        return any(is_true(sky.at(moment)) for moment in (*self._moments, *moments))


def _is_true(ruling: Ruling) -> bool:
    return bool(ruling.skies)
