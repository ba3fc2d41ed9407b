"""The gate against every subject's own clauses. GATE_SHEETS=500 makes a long run."""

import datetime as dt
import os
from dataclasses import fields, is_dataclass, replace
from random import Random

import pytest

from charts.jyotish.birth import Birth
from charts.jyotish.dignity import Dignity
from charts.jyotish.options import Ayanamsa, Options
from charts.language.messages import LANGUAGES
from charts.language.wording import Wording
from charts.person import Location, Person
from charts.setting import Setting
from charts.subjects import birth_panchang, transits
from charts.subjects.sheet import Sheet
from charts.subjects.subject import subjects
from guardrails.claims.checker import ClaimChecker
from guardrails.claims.fields import describe
from guardrails.verdict import Facts

SHEETS = int(os.environ.get("GATE_SHEETS", "2"))
TOWNS = [
    Location("Chennai", 13.08, 80.27, "Asia/Kolkata"),
    Location("Toronto", 43.65, -79.38, "America/Toronto"),
    Location("London", 51.51, -0.13, "Europe/London"),
    Location("Auckland", -36.85, 174.76, "Pacific/Auckland"),
]


def someone(chance, **person):
    date = dt.date(1940, 1, 1) + dt.timedelta(days=chance.randrange(29_000))
    time = dt.time(chance.randrange(24), chance.randrange(60)) if chance.random() < 0.55 else None
    lat, lon = chance.uniform(-50, 60), chance.uniform(-170, 170)
    birth = Birth(date, time, lat, lon, dt.timedelta(hours=round(lon / 15)))
    return Person(birth, Options(chance.choice(list(Ayanamsa))), **person)


def somewhere(chance):
    now = dt.datetime(2022, 1, 1, tzinfo=dt.UTC) + dt.timedelta(days=chance.uniform(0, 4000))
    return Setting(now, chance.choice([None, *TOWNS]), chance.choice(TOWNS).zone)


def some_facts(chance):
    hers = someone(chance)
    his = replace(someone(chance, relation="husband"), options=hers.options)
    return Facts(somewhere(chance), hers, (his,))


def faults(seed):
    chance = Random(seed)
    facts, other = some_facts(chance), some_facts(chance)
    for subject in subjects().values():
        sheet, others = (
            Sheet(each.setting, *(each.subject, *each.others)[: subject.people or 1])
            for each in (facts, other)
        )
        for field in subject.fields:
            # Each field draws for itself, so that a new one changes no other's examples.
            chance = Random(f"{seed} {field.key}")
            for args in chance.sample(listed := list(field.arguments(sheet)), min(len(listed), 2)):
                true, lang = field.entry(sheet, *args), chance.choice(LANGUAGES)
                wording = Wording(lang, facts.setting.clock)
                clauses = true.clauses(wording)
                for clause in chance.sample(clauses, min(len(clauses), 2)):
                    if found := check(facts, wording.sentence(clause)):
                        yield "held", true.key, clause, found[0].message
                false = replace(true, value=changed(true, field(others, *args)))
                for clause in false.clauses(wording)[:1]:
                    if clause not in clauses and not check(facts, wording.sentence(clause)):
                        yield "passed", true.key, clause, clauses


def check(facts, sentence):
    return ClaimChecker(facts).check(sentence).findings


def changed(true, other):
    """Another sheet's value, unless it could fairly be said of this one."""
    mine, theirs = true.value.options, other.options
    if describe(true.field.key).is_of_almanac and not all(isinstance(it, int) for it in mine):
        # The calendar is everyone's, so another sheet's festival is true too, of its own year.
        days = 3 * describe(true.field.key).is_dated
        # Days that suit an occasion come close together.
        kept = () if true.field.key == "muhurta.day" else mine
        by = dt.timedelta(days=days, minutes=25)
        return replace(other, options=tuple(moved(each, by) for each in kept))
    if len(true.sheet.people) == 2:
        # Either of the two could be the bride.
        mine += true.field(Sheet(true.sheet.setting, *true.sheet.people[::-1]), *true.args).options
    if true.field.is_list:
        mine = true.value.possible()
        if mine and hasattr(mine[0], "instant"):
            # The sky is everyone's, so another sheet's dated events are true too.
            early = (replace(each, instant=each.instant - dt.timedelta(days=9)) for each in mine)
            return replace(other, options=(tuple(early),))
        far = tuple(item for item in other.sure() if not any(near(true, a, item) for a in mine))
        return replace(other, options=(far,) if mine or not true.value.lacks else ())
    if true.field.shape == "range" and mine and isinstance(mine[0], float | dt.date):
        overlaps = theirs and min(mine) <= max(theirs) and min(theirs) <= max(mine)
        theirs = () if overlaps else theirs
    is_fair = not mine or any(near(true, a, b) for a in mine for b in theirs)
    return replace(other, options=() if is_fair else theirs)


def moved(value, by):
    if isinstance(value, dt.date):
        return value + by
    if isinstance(value, tuple):
        return tuple(moved(each, by) for each in value)
    if not is_dataclass(value):
        return value
    return replace(value, **{f.name: moved(getattr(value, f.name), by) for f in fields(value)})


def near(entry, true, said):
    """The tolerances of docs/claims.md."""
    key = entry.field.key
    if key == "placements.dignity":
        # Every dignity that fits counts: an exalted graha is also in a friend's or enemy's sign.
        return true == said or true in (Dignity.EXALTED, Dignity.DEBILITATED, Dignity.MOOLATRIKONA)
    if key == "mangal.dosha":
        return true == said or (true, said) == ("cancelled", "present")
    if key == "yogas.found":
        return true.key == said.key
    if key == "panchang.month":
        return said.amanta in (true.amanta, true.purnimanta)
    if key in ("saturn.sade_satis", "saturn.dhaiyas"):
        # Anyone with her Moon sign has the same passages, beyond the years that a sheet lists.
        return {stay.value for stay in true.value} == {stay.value for stay in said.value}
    if key == "houses.occupants" and said:
        # "Jupiter is in your 7th" may be a transit.
        passing = [
            each for each in said if transits.from_lagna(entry.sheet, each).known == entry.args[0]
        ]
        return set(said) <= {*true, *passing}
    if key == "panchang.limb":
        # It names no day, so it may be the birth's, or any from one sunrise to the next.
        count = {"tithi": 30, "karana": 60}.get(entry.args[0], 27)
        at_birth = getattr(birth_panchang, entry.args[0], None)
        born = at_birth(entry.sheet).options if at_birth else ()
        fair = [*born, *((true.value + step - 1) % count + 1 for step in range(-3, 4))]
        name = Wording().karana if entry.args[0] == "karana" else int
        return name(said.value) in map(name, fair)
    if key == "birth_panchang.karana":
        return Wording().karana(true) == Wording().karana(said)
    if entry.field.kind == "time" or key == "panchang.period":
        if None in (true, said):
            return True
        gap = getattr(true, "start", true) - getattr(said, "start", said)
        return (gap.total_seconds() / 60 + 70) % 720 <= 140
    if hasattr(true, "longitude"):
        return abs((true.longitude - said.longitude + 180) % 360 - 180) < 1
    if hasattr(true, "end"):
        return near(entry, true.end, said.end)
    if isinstance(true, dt.date):
        return abs(true - said) < dt.timedelta(days=220 if entry.field.shape == "range" else 6)
    if isinstance(true, tuple) and said:
        return set(said) <= set(true)
    return true == said


@pytest.mark.parametrize("seed", range(SHEETS))
def test_each_clause_passes_and_is_held_with_its_value_changed(seed):
    assert list(faults(seed)) == []
