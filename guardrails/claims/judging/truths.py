"""The true fact behind a rejected claim, in words that a model can use."""

import datetime as dt
import tomllib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Literal

from charts.jyotish import sade_sati
from charts.jyotish.chart import Chart
from charts.jyotish.dashas import YEARS, Period, mahadashas, running
from charts.jyotish.dignity import DEBILITATION, EXALTATION, dignity
from charts.jyotish.drishti import ASPECTS
from charts.jyotish.terms import RULED_SIGNS, Graha, Sign
from charts.jyotish.transits import transits
from charts.jyotish.yogas import certain_yogas
from charts.language.names import degrees
from charts.language.wording import Wording
from charts.person import Person
from guardrails.claims import claims
from guardrails.claims.claims import LAGNA, MOVING, Claim, House, Lord, Natal, Point, Star
from guardrails.claims.judging import records
from guardrails.claims.judging.judge import Judge, Ruling, limb, times_of, trait
from guardrails.claims.judging.sky import Sky, Unknown
from guardrails.verdict import Finding

_LOOK_AHEAD = dt.timedelta(days=365)
_RULES = {
    claims.DignityRule: "dignity",
    claims.DashaLength: "dasha",
    claims.Dasha: "dasha",
    claims.SaturnPassage: "sade_sati",
    claims.Score: "match",
    claims.Trait: "match",
    claims.Limb: "panchang",
    claims.DayPart: "panchang",
    claims.Is: "lordship",
    claims.Degree: "degree",
    claims.Occupants: "house",
    claims.Bindus: "ashtakavarga",
}


@cache
def _copy() -> dict[str, str]:
    return tomllib.loads(
        (Path(__file__).parents[1] / "data/truths.toml").read_text(encoding="utf-8")
    )


def _say(key: str, **values: object) -> str:
    return _copy()[key].format(**values)


def _listed(
    words: Iterable[str], conjunction: Literal["and", "or"] = "and", empty: str = "none"
) -> str:
    distinct = list(dict.fromkeys(words))
    return Wording().join(distinct, conjunction) if distinct else _say(empty)


def finding(claim: Claim, ruling: Ruling, judge: Judge) -> Finding:
    parts = [_say(ruling.unknown)] if ruling.unknown else []
    with suppress(Unknown):
        parts.append(_truth(claim, ruling.person, judge))
    return Finding("claim", ruling.unknown or _rule(claim), " ".join(parts) or _say("unsupported"))


def _rule(claim: Claim) -> str:
    statement = claim.statement
    if isinstance(statement, claims.Combination):
        return "dosha" if statement.key == "mangal" else "yoga"
    if not isinstance(statement, claims.Placement):
        return _RULES[type(statement)]
    if claim.owner and claim.skies[0] != claims.NATAL:
        return "transit" if claim.skies[0] in MOVING else "varga"
    match statement.tests[0]:
        case claims.At(Star()):
            return "nakshatra"
        case claims.At(Sign()):
            return "lagna" if statement.points == (LAGNA,) else "sign"
        case claims.At():
            return "house"
        case claims.Related(how):
            return "conjunction" if how in ("conjunction", "exchange") else "aspect"
        case claims.Has("state", value):
            return "retrograde" if value == "direct" else value
        case claims.Has(what):
            return what if what in ("dignity", "pada") else "sign"
        case claims.Misnamed(what):
            return what
        case test:
            return _RULES[type(test)]


def _truth(claim: Claim, person: Person | None, judge: Judge) -> str:
    label = person and judge.facts.others and (person.name or person.relation or "the user")
    whose = _say("whose", name=label) if label else ""
    charts: tuple[Chart | None, ...] = person.kundli.charts if person else (None,)
    name = claim.skies[0] if claim.skies else claims.NATAL
    skies = [judge.sky(name, chart, person) for chart in charts]
    sky, now, say = skies[0], judge.facts.setting.now, Wording()
    key = "transit" if name in MOVING else "varga" if name.isdecimal() else "natal"
    where = _say(key, whose=whose, division=name)
    match claim.statement:
        case claims.Placement(points):
            told = f"{where}, {_point(points[0], skies)}." if claim.owner else ""
            told = told or f"{_point(points[0], skies).replace('t', 'T', 1)}."
            return " ".join([told, *_changes(points[0], sky)])
        case claims.DignityRule(graha):
            own = _listed(map(say.sign, RULED_SIGNS[graha]))
            exalted, debilitated = say.sign(EXALTATION[graha]), say.sign(DEBILITATION[graha])
            return _say(
                "dignity_rule",
                name=say.term(graha),
                exalted=exalted,
                debilitated=debilitated,
                own=own,
            )
        case claims.DashaLength(lord):
            return _say("dasha_length", name=say.term(lord), years=YEARS[lord])
        case claims.Dasha() as dasha:
            return _dashas([each.natal for each in skies], dasha, now, whose)
        case claims.SaturnPassage(passage):
            return _passage(judge.sky(claims.TRANSIT, sky.natal, person), passage, now, whose)
        case claims.Combination("mangal") as said:
            test = records.mangal_test(sky.natal, said)
            state = (
                "absent" if not test.present else "cancelled" if test.cancellations else "present"
            )
            origin = say.term(said.origin if isinstance(said.origin, Graha) else "lagna")
            house = say.ordinal(test.house)
            return _say("mangal", house=house, origin=origin, whose=whose, state=_say(state))
        case claims.Combination() if person:
            found = _listed(say.term(yoga.key) for yoga in certain_yogas(person.kundli))
            return _say("yogas", whose=whose, yogas=found)
        case claims.Trait(koota):
            values = _listed((say.term(trait(each.natal, koota)) for each in skies), "or")
            return _say("trait", koota=koota, whose=whose, value=values)
        case claims.Score():
            match = judge.matches()[0]
            kootas = (f"{say.term(k.key)} {k.points:g}/{k.maximum}" for k in match.kootas)
            return _say("match", total=f"{match.total:g}", kootas=_listed(kootas))
        case claims.Limb():
            tithi, karana = say.tithi(limb(sky, "tithi")), say.karana(limb(sky, "karana"))
            yoga = say.nitya_yoga(limb(sky, "yoga"))
            return _say("limbs", where=where, tithi=tithi, yoga=yoga, karana=karana)
        case claims.DayPart(part):
            times = times_of(judge.almanac(judge.today), part)
            clock = _listed(f"{moment:%H:%M}" for moment in times)
            return _say("day_part", name=part.replace("_", " "), times=clock)
    raise Unknown("no_chart")


def _point(point: Point, skies: list[Sky]) -> str:
    sky, say = skies[0], Wording()
    match point:
        case Natal(inner):
            return _point(inner, skies)
        case Lord(House(number)):
            lord = sky.graha(point)
            return _say(
                "lord", house=say.ordinal(number), name=say.term(lord), rest=_point(lord, skies)
            )
        case Lord(of, by_star):
            position = sky.position(of)
            place = say.nakshatra(position.nakshatra) if by_star else say.sign(position.sign)
            return _say("sign_lord", place=place, name=say.term(sky.graha(point)))
        case Graha() | House(1, None):
            return _body(point, skies)
    sign = sky.sign(point)
    grahas = _listed(map(say.term, sky.occupants(sign)), empty="empty")
    if isinstance(point, House):
        house, lord_name = say.ordinal(point.number), say.term(sign.lord)
        return _say("house", house=house, sign=say.sign(sign), lord=lord_name, grahas=grahas)
    return _say("sign", sign=say.sign(sign), grahas=grahas)


def _body(point: Point, skies: list[Sky]) -> str:
    sky, say = skies[0], Wording()
    name = say.term(point if isinstance(point, Graha) else "lagna")
    positions = [each.position(point) for each in skies]
    position = positions[0]
    if len(set(positions)) > 1:
        signs = _listed((say.sign(each.sign) for each in positions), "or")
        stars = _listed((say.nakshatra(each.nakshatra) for each in positions), "or")
        return _say("graha_open", name=name, signs=signs, nakshatras=stars)
    place = _say(
        "graha_in_varga" if sky.name.isdecimal() else "graha",
        name=name,
        sign=say.sign(position.sign),
        degree=degrees(position.degree),
        nakshatra=say.nakshatra(position.nakshatra),
        pada=position.pada,
    )
    return "; ".join([place, *_details(point, sky)])


def _details(point: Point, sky: Sky) -> Iterator[str]:
    say, position = Wording(), sky.position(point)
    others = (say.term(graha) for graha in sky.occupants(position.sign) if graha is not point)
    yield _say("with", grahas=_listed(others, empty="nothing"))
    if not isinstance(point, Graha):
        return
    yield "retrograde" if position.retrograde else "direct"
    if not sky.name.isdecimal() and sky.is_combust(point):
        yield "combust"
    if standing := dignity(point, position):
        yield say.term(standing)
    if aspected := [say.sign(position.sign.nth(count)) for count in ASPECTS[point]]:
        yield _say("aspects", signs=_listed(aspected))
    with suppress(Unknown):
        moon = sky.sign(House(1, Graha.MOON))
        yield _say("from_moon", house=say.ordinal(position.sign.counted_from(moon)))
        lagna = sky.position(LAGNA).sign
        yield _say("in_house", house=say.ordinal(position.sign.counted_from(lagna)))
        if ruled := [say.ordinal(sign.counted_from(lagna)) for sign in RULED_SIGNS[point]]:
            yield _say("rules", houses=_listed(ruled))


def _changes(point: Point, sky: Sky) -> Iterator[str]:
    if sky.moment and isinstance(point, Graha) and point is not Graha.MOON:
        for change in transits(sky.moment, sky.moment + _LOOK_AHEAD, [point], sky.options)[:1]:
            what = _say(change.change, sign=Wording().sign(change.sign))
            yield _say("next_change", change=what, date=Wording().date(change.instant))


def _period(period: Period) -> str:
    say = Wording()
    return _say(
        "period",
        lords="-".join(map(say.term, period.lords)),
        level=_say("levels").split(",")[len(period.lords) - 1],
        start=say.date(period.start),
        end=say.date(period.end),
    )


def _dashas(charts: list[Chart], dasha: claims.Dasha, now: dt.datetime, whose: str) -> str:
    current = [running(chart, max(now, chart.instant)) for chart in charts]
    if len(charts) > 1:
        lords = _listed((Wording().term(periods[0].lord) for periods in current), "or")
        return _say("dashas_open", whose=whose, lords=lords)
    major = current[0][0]
    whole = (*mahadashas(charts[0]), *mahadashas(charts[0], 1))
    following = next((period for period in whole if period.start >= major.end), major)
    told = _say(
        "dashas", whose=whose, periods=_listed(map(_period, current[0])), next=_period(following)
    )
    pool = major.parts() if dasha.level > 1 else whole
    named = next((period for period in pool if period.lord is dasha.lord), major)
    if named in (*current[0], following):
        return told
    return f"{told} {_say('dasha_named', period=_period(named))}"


def _passage(sky: Sky, name: str, now: dt.datetime, whose: str) -> str:
    say, moon, saturn = Wording(), sky.natal.moon.sign, sky.sign(Graha.SATURN)
    phase = sade_sati.phase(moon, saturn)
    near = records.passages(moon, name, now.year - 14, now.year + 22, sky.options)
    spans = (_say("span", start=say.month(s.starts[0]), end=say.month(s.ends[-1])) for s in near)
    return _say(
        "passage",
        house=say.ordinal(saturn.counted_from(moon)),
        whose=whose,
        phase=say.term(phase) if phase else _say("no_passage"),
        dates=_listed(spans),
    )
