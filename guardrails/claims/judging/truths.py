"""The true fact behind a rejected claim, in the clauses of the sheet."""

import datetime as dt
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from charts.jyotish.dashas import YEARS
from charts.jyotish.dignity import DEBILITATION, EXALTATION
from charts.jyotish.terms import RULED_SIGNS, Graha, Sign
from charts.jyotish.vargas import DIVISIONS
from charts.language.messages import read
from charts.language.uncomputed import name_of
from charts.language.wording import Wording
from charts.language.words import listed, word_lists
from charts.subjects import (
    ashtakavarga,
    dashas,
    houses,
    mangal,
    matching,
    placements,
    saturn,
    vargas,
    yogas,
)
from charts.subjects import transits as moving
from charts.subjects.sheet import Sheet, Value
from charts.subjects.subject import Entry, Field, entries_at
from guardrails.claims import claims
from guardrails.claims.claims import MOVING, NATAL, Claim, House, Lord, Named, Natal, Star
from guardrails.claims.fields import describe
from guardrails.claims.judging import records, values
from guardrails.claims.judging.judge import Judge, Ruling
from guardrails.claims.judging.rules import rule_of, rule_of_test
from guardrails.claims.judging.sky import Sky, is_graha
from guardrails.verdict import Finding

_YEAR = dt.timedelta(days=365)
# Enough for a name given without its graha, and no flood for one with two arguments.
_MOST_ENTRIES = 12
# What mends a false statement about a graha, besides its sign.
_NATAL: dict[str, tuple[Field[..., Any], ...]] = {
    "house": (placements.house, placements.from_moon),
    "nakshatra": (placements.nakshatra, placements.pada),
    "pada": (placements.nakshatra, placements.pada),
    "degree": (placements.position,),
    "dignity": (placements.dignity,),
    "retrograde": (placements.retrograde,),
    "combust": (placements.combust,),
    "vargottama": (placements.vargottama,),
    "conjunction": (placements.house,),
    "aspect": (placements.house, placements.aspected_houses),
    "lordship": (placements.rules,),
}
_MOVING: dict[str, tuple[Field[..., Any], ...]] = {
    "house": (moving.from_lagna, moving.from_moon),
    "aspect": (moving.from_lagna, moving.from_moon),
    "nakshatra": (moving.nakshatra,),
    "pada": (moving.nakshatra,),
    "retrograde": (moving.retrograde,),
}
_COPY = read(Path(__file__).parents[1] / "data/truths.toml")


def finding(claim: Claim, ruling: Ruling, judge: Judge) -> Finding:
    lack = f"no_{ruling.lacks}" if ruling.lacks else ""
    truth = _Truth(claim, ruling.sheet, judge)
    clauses = dict.fromkeys(truth.clauses() if lack != "no_match" else ())
    parts = [_COPY[lack]] if lack else []
    parts += map(truth.wording.sentence, filter(None, clauses))
    return Finding("claim", lack or rule_of(claim), " ".join(parts) or _COPY["unsupported"])


class _Truth:
    def __init__(self, claim: Claim, sheet: Sheet, judge: Judge) -> None:
        self._claim, self._judge, self._whole = claim, judge, sheet
        self._sheet = judge.sheet(*sheet.people[:1])
        self._sky = claim.skies[0] if claim.skies else NATAL
        owner = ""
        if sheet.people and (person := sheet.people[0]) is not judge.facts.subject:
            owner = person.name or _COPY["other"].format(
                who=person.relation.replace("_", "-") or "other person"
            )
        self.wording = Wording("en", sheet.setting.clock, owner)

    def clauses(self) -> Iterator[str]:
        sheet = self._sheet
        match self._claim.statement:
            case claims.Placement() as placement:
                yield from self._placement(placement)
            case claims.Stated() as stated:
                # A wrong date is no day to look for the right one from.
                is_dated = describe(stated.key).is_dated
                undated = replace(self._claim, timing=claims.Timing()) if is_dated else self._claim
                day = self._judge.daily(self._whole, undated)[0]
                # A false total is mended with its parts, and a false part with the total.
                is_match = stated.key.startswith(matching.SUBJECT.key)
                found = matching.SUBJECT.entries(day) if is_match else values.entries(stated, day)
                yield from self._on(day, list(map(_at_hand, found))[:_MOST_ENTRIES])
            case claims.Limb(name) if self._sky in MOVING:
                day = self._judge.daily(sheet, self._claim)[0]
                yield from self._on(day, entries_at(f"panchang.limb.{name}", day))
            case claims.Limb(name):
                yield from self._worded(*entries_at(f"birth_panchang.{name}", sheet))
            case claims.Dasha() as dasha:
                yield from self._dashas(dasha)
            case claims.SaturnPassage(name):
                yield from self._passages(name)
            case claims.Combination("mangal", origin):
                yield from self._worded(mangal.dosha.entry(sheet, records.mangal_origin(origin)))
            case claims.Combination() if sheet.people:
                yield from self._worded(yogas.found.entry(sheet))
                yield self._say("no_other_yoga")
            case claims.Trait(koota) if sheet.people:
                options = sheet.resolve(lambda given: matching.own_class.compute(given, koota))
                yield self._say("trait", koota=koota, value=options.options)
            case claims.DignityRule(graha):
                signs = {"exalted": EXALTATION[graha], "debilitated": DEBILITATION[graha]}
                yield self._say("dignity_rule", graha=graha, own=RULED_SIGNS[graha], **signs)
            case claims.Uncomputed(key):
                yield self._say("uncomputed", what=name_of(key, "en") if key else "that")
            case claims.Deity((star, *_)):
                deity = listed(word_lists("deities")["of"][str(star)])[0]
                yield self._say("deity", place=self.wording.name(star, "star"), deity=deity)
            case claims.DashaLength(lord):
                yield self._say("dasha_length", graha=lord, years=YEARS[lord])

    def _placement(self, placement: claims.Placement) -> Iterator[str]:
        point, test = placement.points[0], placement.tests[0]
        if isinstance(test, claims.Bindus):
            yield from self._bindus(point, test.planet)
        yield from self._point(point, rule_of_test(test))
        if isinstance(test, claims.Related) and test.how == "conjunction":
            for graha in self._found(lambda sky: sky.occupants(sky.sign(point))).sure():
                yield from self._body(graha, "sign")
        if isinstance(test, claims.Related) and not isinstance(test.other, Natal):
            yield from self._point(test.other, "conjunction")

    def _point(self, point: claims.Point, rule: str) -> Iterator[str]:
        """What the point is, and then where the grahas that it stands for are."""
        match point:
            case Named(key):
                yield from self._worded(*entries_at(key, self._sheet))
            case Lord(House(number, None)) if self._sky == NATAL:
                yield from self._worded(houses.lord.entry(self._sheet, number))
            case House(1, None) if rule not in ("house", "conjunction"):
                yield from self._body("lagna", rule)
                return
            case House(number, None) if self._sky == NATAL:
                fields = (houses.sign, houses.lord, houses.occupants)
                yield from self._worded(*(each.entry(self._sheet, number) for each in fields))
                return
            case Lord(of, by_star):
                for place in self._found(lambda sky: sky.position(of)).options[:1]:
                    ruled = self.wording.name(place.nakshatra if by_star else place.sign, "star")
                    lords = self._found(lambda sky: sky.graha(point)).options
                    yield self._say("lord", place=ruled, grahas=lords) if len(lords) == 1 else ""
                if isinstance(of, Sign | Star):
                    return
            case House():
                yield from self._body("lagna", rule)
        grahas = self._found(
            lambda sky: (sky.graha(point),) if is_graha(point) else sky.occupants(sky.sign(point))
        )
        for graha in grahas.sure():
            yield from self._body(graha, rule)

    def _body(self, body: placements.Point, rule: str) -> Iterator[str]:
        sheet = self._sheet
        if self._sky.isdecimal():
            if (division := int(self._sky)) in DIVISIONS:
                yield from self._worded(vargas.sign.entry(sheet, division, body))
                if isinstance(body, Graha):
                    yield from self._worded(vargas.house.entry(sheet, division, body))
        elif self._sky in MOVING and isinstance(body, Graha):
            day = self._judge.daily(sheet, self._claim)[0]
            told = (moving.sign, *_MOVING.get(rule, ()))
            yield from self._on(day, [each.entry(day, body) for each in told])
            if self._claim.timing.tense not in ("now", "today") and body is not Graha.MOON:
                now = sheet.setting.now
                changes = moving.changes(sheet, (body,), now, now + _YEAR)
                yield from self._items(moving.coming, changes.sure()[:2])
        else:
            wanted = (placements.sign, *_NATAL.get(rule, ()))
            # Even a graha that is never retrograde may have been called so.
            told = tuple(
                f
                for f in wanted
                if _lists(f, body) or (f is placements.retrograde and body != "lagna")
            )
            yield from self._worded(*(each.entry(sheet, body) for each in told))

    def _bindus(self, point: claims.Point, planet: Graha | None) -> Iterator[str]:
        for house in self._found(lambda sky: sky.house(point)).options:
            yield from self._worded(ashtakavarga.total.entry(self._sheet, house))
            if planet and _lists(ashtakavarga.points, planet):
                yield from self._worded(ashtakavarga.points.entry(self._sheet, planet, house))

    def _dashas(self, dasha: claims.Dasha) -> Iterator[str]:
        """Those running now and on the date given, the next, and the one that was named."""
        sheet, now = self._sheet, self._sheet.setting.now
        if dashas.running(sheet).lacks:
            yield from self._worded(dashas.lord.entry(sheet, 1), *dashas.ends.entries(sheet))
        for day in (sheet, *self._judge.daily(sheet, self._claim)[:1]):
            yield from self._worded(dashas.running.entry(day))
        for field in (dashas.mahadashas, dashas.antardashas)[: 2 if dasha.level > 1 else 1]:
            periods = field(sheet).sure()
            following = [each for each in periods if each.start > now][:1]
            named = [each for each in periods if each.lord is dasha.lord]
            yield from self._items(field, (*following, *named))

    def _passages(self, name: str) -> Iterator[str]:
        sheet, now = self._sheet, self._sheet.setting.now
        yield from self._worded(saturn.phase.entry(sheet))
        field = saturn.sade_satis if name.startswith("sade_sati") else saturn.dhaiyas
        entry = Entry(field, (), Value(), sheet)
        label = self.wording.messages.get(f"term.{name}") or entry.words(self.wording, "label")
        for each in saturn.passages(sheet, name, now - 15 * _YEAR, now + 23 * _YEAR).sure():
            variant = field.variant(each, sheet)
            yield entry.words(self.wording, variant, "clause", label=label, it=each)

    def _found(self, read: Callable[[Sky], Any]) -> Value[Any]:
        sheet, sky = self._sheet, self._judge.sky
        if self._sky.isdecimal() and int(self._sky) not in DIVISIONS:
            return Value()
        return sheet.resolve(lambda given: read(sky(self._sky, sheet, given)), countless=True)

    def _on(self, day: Sheet, entries: Iterable[Entry]) -> Iterator[str]:
        """The clauses of a day's sheet, which say which day unless it is today."""
        for clause in self._worded(*entries):
            is_today = day.setting.moment is None
            yield clause if is_today else self._say("on", date=day.setting.date, clause=clause)

    def _items(self, field: Field[..., Any], items: tuple[Any, ...]) -> Iterator[str]:
        return self._worded(Entry(field, (), Value((items,)), self._sheet))

    def _worded(self, *entries: Entry) -> Iterator[str]:
        return (clause for entry in entries for clause in entry.clauses(self.wording))

    def _say(self, key: str, **values: object) -> str:
        return self.wording.format(_COPY[key], **values)


def _at_hand(entry: Entry) -> Entry:
    """Of a life's periods, the one that is running and the next few."""
    if entry.field.shape != "periods":
        return entry
    at = entry.sheet.setting.at
    return replace(
        entry, value=entry.value.map(lambda all: tuple(p for p in all if p.end > at)[:4])
    )


def _lists(field: Field[..., Any], first: object) -> bool:
    """Whether the field means anything for this first argument."""
    return not callable(over := field.over[0]) and first in over
