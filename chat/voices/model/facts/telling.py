"""One sheet's values as clauses in her language, joined where an astrologer says them together."""

import datetime as dt
from collections.abc import Iterable, Iterator
from typing import Any

from charts.jyotish.dignity import Dignity
from charts.jyotish.sade_sati import Phase
from charts.jyotish.terms import PLANETS, THE_FIVE, Graha
from charts.jyotish.transits import Change
from charts.language.wording import Wording
from charts.subjects import dashas, houses, placements, saturn, transits, vargas, yogas
from charts.subjects.placements import Point
from charts.subjects.sheet import Sheet, Value
from charts.subjects.subject import Entry, Field
from chat.voices.model.references import uncapitalised

_NOTABLE = (Dignity.EXALTED, Dignity.DEBILITATED, Dignity.MOOLATRIKONA, Dignity.OWN)


class Telling:
    """Each method gives no clause where the birth time leaves nothing to say."""

    def __init__(self, sheet: Sheet, lang: str, owner: str = "") -> None:
        self.sheet = sheet
        self.wording = Wording(lang, sheet.setting.clock, owner)

    def of(self, field: Field[..., Any], *args: object) -> list[str]:
        return field.entry(self.sheet, *args).clauses(self.wording)

    def every(self, *fields: Field[..., Any]) -> list[str]:
        entries = (entry for field in fields for entry in field.entries(self.sheet))
        return [clause for entry in entries for clause in entry.clauses(self.wording)]

    def items(self, field: Field[..., Any], items: Iterable[object]) -> list[str]:
        return Entry(field, (), Value((tuple(items),)), self.sheet).clauses(self.wording)

    def placed(self, graha: Graha) -> list[str]:
        sign, house = placements.sign(self.sheet, graha), placements.house(self.sheet, graha)
        if not house.is_known:
            return self.of(placements.sign, graha)
        return [self._say("placed", graha=graha, sign=sign.one, house=house.one)]

    def star(self, point: Point) -> list[str]:
        star, pada = placements.nakshatra(self.sheet, point), placements.pada(self.sheet, point)
        if not (star.is_known and pada.is_known):
            return self.of(placements.nakshatra, point)
        return [self._say("star", point=point, star=star.one, pada=pada.one)]

    def notable(self, graha: Graha) -> Iterator[str]:
        if graha in PLANETS and placements.dignity(self.sheet, graha).known in _NOTABLE:
            yield from self.of(placements.dignity, graha)
        if graha in THE_FIVE and placements.retrograde(self.sheet, graha).known:
            yield from self.of(placements.retrograde, graha)
        if graha in PLANETS[1:] and placements.combust(self.sheet, graha).known:
            yield from self.of(placements.combust, graha)

    def rules(self, graha: Graha) -> list[str]:
        return self.of(placements.rules, graha) if graha in PLANETS else []

    def together(self, graha: Graha) -> list[str]:
        sign, others = placements.sign(self.sheet, graha), placements.conjunct(self.sheet, graha)
        if not (sign.is_known and others.sure()):
            return []
        grahas = [each for each in Graha if each is graha or each in others.sure()]
        return [self._say("together", grahas=grahas, sign=sign.one)]

    def house(self, number: int) -> list[str]:
        if not (sign := houses.sign(self.sheet, number).known):
            return []
        return [self._say("house", house=number, sign=sign, lord=sign.lord)]

    def in_varga(self, division: int, point: Point) -> list[str]:
        if point == "lagna" or not vargas.house(self.sheet, division, point).is_known:
            return self.of(vargas.sign, division, point)
        sign, house = (f(self.sheet, division, point).one for f in (vargas.sign, vargas.house))
        return [self._say("in_varga", division=division, graha=point, sign=sign, house=house)]

    def running(self, levels: int = 2) -> list[str]:
        if (periods := dashas.running(self.sheet)).lacks:
            return self.of(dashas.lord, 1) + self.every(dashas.ends)
        return self.items(dashas.running, periods.one[:levels])

    def periods_ahead(self, level: int, count: int) -> list[str]:
        periods = dashas.periods(self.sheet, level).sure()
        ahead = [each for each in periods if each.start > self.sheet.setting.at]
        return self.items(dashas.mahadashas, ahead[:count])

    def mahadasha_of(self, graha: Graha) -> list[str]:
        periods = dashas.mahadashas(self.sheet).sure()
        return self.items(dashas.mahadashas, [each for each in periods if each.lord is graha])

    def transit(self, graha: Graha) -> list[str]:
        sign, house = transits.sign(self.sheet, graha).one, transits.from_lagna(self.sheet, graha)
        if house.is_known:
            return [self.dated(self._say("transit", graha=graha, sign=sign, house=house.one))]
        return [self.dated(each) for each in self.of(transits.sign, graha)]

    def moving(self, field: Field[..., Any], graha: Graha) -> list[str]:
        return [self.dated(each) for each in self.of(field, graha)]

    def changes(self, grahas: tuple[Graha, ...], days: int) -> Iterator[tuple[str, str]]:
        """Each with the house that it concerns, in English."""
        at, english = self.sheet.setting.at, Wording()
        origins: dict[str, Point] = (
            {"lagna": "lagna", "Moon": Graha.MOON} if self.sheet.people else {}
        )
        for change in transits.changes(self.sheet, grahas, at, at + dt.timedelta(days)).one:
            signs = {name: placements.sign(self.sheet, of).known for name, of in origins.items()}
            counted = (
                f"{english.ordinal(change.sign.counted_from(sign))} from {name}"
                for name, sign in signs.items()
                if sign and change.change is Change.INGRESS
            )
            yield self.items(transits.coming, [change])[0], ", ".join(counted)

    def saturn_now(self) -> list[str]:
        """The phase, and the passage that is under way or else the next Sade Sati."""
        now = self.sheet.setting.now
        for field in (saturn.sade_satis, saturn.dhaiyas):
            if running := [each for each in field(self.sheet).sure() if each.holds_at(now)]:
                return self.of(saturn.phase) + self.items(field, running)
        ahead = [each for each in saturn.sade_satis(self.sheet).sure() if each.start > now]
        return self.of(saturn.phase) + self.items(saturn.sade_satis, ahead[:1])

    def saturn_phases(self) -> Iterator[str]:
        sheet = self.sheet
        for whole in saturn.sade_satis(sheet).sure():
            for phase in Phase if whole.holds_at(sheet.setting.now) else ():
                for part in saturn.passages(sheet, phase, whole.start, whole.end).sure():
                    yield self._say(f"phase.{phase}", start=part.start, end=part.end)

    def yogas(self) -> Iterator[tuple[str, list[str]]]:
        """Each, with why it forms and why it is cancelled."""
        for yoga in yogas.found(self.sheet).sure():
            rules = filter(None, [yoga.rule, yoga.cancelled_by])
            yield self.items(yogas.found, [yoga])[0], list(map(self.rule, rules))

    def rule(self, rule: Any) -> str:
        return self._say("rule", clause=uncapitalised(self.wording.rule(rule)).rstrip(".।"))

    def dated(self, clause: str) -> str:
        """A clause on another day's sky carries its day, so that it cannot pass for today's."""
        setting = self.sheet.setting
        return self._say("on", date=setting.date, clause=clause) if setting.moment else clause

    def _say(self, key: str, /, **values: object) -> str:
        return self.wording.say(f"joint.{key}", **values)
