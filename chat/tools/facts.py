"""Charts and the sky as a few plain lines that a model can read and quote."""

import datetime as dt
from collections.abc import Callable, Iterable
from typing import TypeVar

from charts.jyotish.birth import format_offset
from charts.jyotish.chart import Chart, sky_at
from charts.jyotish.dashas import Period, possible_mahadashas, running
from charts.jyotish.dignity import Dignity, dignity, is_combust
from charts.jyotish.drishti import aspected_houses
from charts.jyotish.gochar import gochar
from charts.jyotish.kundli import Kundli
from charts.jyotish.mangal import MangalTest, mangal
from charts.jyotish.matching import possible_matches
from charts.jyotish.options import DEFAULTS
from charts.jyotish.panchang import limbs
from charts.jyotish.sade_sati import phase
from charts.jyotish.terms import NODES, Graha
from charts.jyotish.yogas import certain_yogas
from charts.language.names import degrees
from charts.language.wording import Wording
from charts.person import Person
from chat.tools.desk import clock_of, quoted
from chat.voices.interface import Brief

T = TypeVar("T")
EN = Wording("en")
_NOTABLE = (Dignity.EXALTED, Dignity.DEBILITATED, Dignity.MOOLATRIKONA, Dignity.OWN)
_LEVELS = ("mahadasha", "antardasha", "pratyantardasha")


def opening(brief: Brief) -> str:
    """All that an ordinary question needs, so that it takes no tool call."""
    now = brief.at.astimezone(clock_of(brief.here))
    where = f"The person lives in {quoted(brief.here.name)}." if brief.here else "(India's date)"
    parts = [f"Today is {now:%A}, {EN.date(now.date())}. {where}"]
    # The sky comes first: a small model takes whichever Moon it read last for hers.
    parts.append(f"Transits today, not birth positions: {sky(brief.at, brief.subject)}")
    if subject := brief.subject:
        parts.append(f"Main birth chart: {chart(subject, brief.at)}")
    if partner := brief.partner:
        parts.append(f'Second chart ("partner"): {chart(partner, brief.at, detailed=False)}')
    if subject and partner:
        parts.append(match_totals(subject, partner))
    return "\n\n".join(parts)


def either(kundli: Kundli, fact: Callable[[Chart], T], word: Callable[[T], str]) -> str:
    """A fact, or each thing that it could be when the time is unknown."""
    return " or ".join(word(value) for value in kundli.possible(fact))


def ordinals(houses: Iterable[int]) -> str:
    return " ".join(EN.ordinal(house) for house in houses)


def who(person: Person) -> str:
    name = quoted(person.name) if person.name else ""
    relation = f"the person's {quoted(person.relation)}" if person.relation else ""
    return ", ".join(filter(None, [name, relation])) or f"the {person.birth.date.year} birth"


def chart(person: Person, at: dt.datetime, *, detailed: bool = True) -> str:
    birth, kundli = person.birth, person.kundli
    time = "time unknown" if birth.time is None else f"{birth.time:%H:%M}"
    lines = [
        f"{who(person)}, born {EN.date(birth.date)}, {time}, {quoted(birth.place)}"
        f" (UTC{format_offset(birth.utc_offset)}), {EN.term(person.options.ayanamsa)} ayanamsa"
    ]
    if lagna := kundli.charts[0].lagna:
        lines.append(
            f"Lagna: {EN.sign(lagna.sign)} {degrees(lagna.degree)}, {EN.nakshatra(lagna.nakshatra)}"
        )
    else:
        lines.append(
            "With no birth time there is no lagna and there are no houses: state none. Where"
            ' "or" appears, the answer depends on the time: give both, and say why.'
        )
    lines += [_placement(kundli, graha, detailed) for graha in Graha]
    lines.append(dasha(kundli, at, levels=3 if detailed else 2))
    if detailed:
        yogas = (
            EN.term(yoga.key) + (" (cancelled)" if yoga.cancelled_by else "")
            for yoga in certain_yogas(kundli)
        )
        lines.append(f"Yogas: {', '.join(dict.fromkeys(yogas)) or 'none certain'}")
    lines.append(mangal_dosha(kundli))
    return "\n".join(lines)


def _placement(kundli: Kundli, graha: Graha, detailed: bool) -> str:
    sign = either(kundli, lambda c: c.sign(graha), EN.sign)
    nakshatra = either(kundli, lambda c: c.grahas[graha].nakshatra, EN.nakshatra)
    exact = kundli.exact
    parts = [sign]
    if exact and detailed:
        parts = [f"{sign} {degrees(exact.grahas[graha].degree)}"]
    if exact and (house := exact.house(graha)):
        parts.append(f"{EN.ordinal(house)} house")
    if exact and graha is Graha.MOON:
        parts.append(f"{nakshatra} pada {exact.moon.pada}")
    elif detailed or graha is Graha.MOON:
        parts.append(nakshatra)
    if (standing := kundli.certain(lambda c: dignity(graha, c.grahas[graha]))) in _NOTABLE:
        parts.append(EN.term(str(standing)))
    if graha not in NODES and kundli.certain(lambda c: c.grahas[graha].retrograde):
        parts.append("retrograde")
    if kundli.certain(lambda c: is_combust(c, graha)):
        parts.append("combust")
    if exact and detailed and graha not in NODES:
        parts.append(f"rules {ordinals(exact.houses_ruled(graha))}")
        parts.append(f"aspects {ordinals(aspected_houses(exact, graha))}")
    return f"{EN.term(graha)} sign: {', '.join(parts)}"


def period(each: Period) -> str:
    word = EN.date if len(each.lords) == 3 else EN.month
    level = _LEVELS[len(each.lords) - 1]
    return f"{EN.term(each.lord)} {level} {word(each.start)} to {word(each.end)}"


def dasha(kundli: Kundli, at: dt.datetime, levels: int = 3) -> str:
    if kundli.exact:
        found = "; ".join(period(each) for each in running(kundli.exact, at)[:levels])
    else:
        found = " or ".join(
            f"{EN.term(each.lord)} mahadasha, ending between {EN.month(each.earliest_end)}"
            f" and {EN.month(each.latest_end)}"
            for each in possible_mahadashas(kundli, at)
        )
    return f"Running dasha: {found or 'none before the birth'}"


def mangal_dosha(kundli: Kundli) -> str:
    def word(test: MangalTest | None) -> str:
        if test is None:
            return "unknown"
        return "no" if not test.present else "yes but cancelled" if test.cancellations else "yes"

    from_lagna = word(mangal(kundli.charts[0]).from_lagna)
    from_moon = either(kundli, lambda c: word(mangal(c).from_moon), str)
    return f"Mangal dosha: from the lagna (the main test) {from_lagna}; from the Moon {from_moon}"


def sky(at: dt.datetime, person: Person | None) -> str:
    now = sky_at(at, person.options if person else DEFAULTS)
    kundli = person.kundli if person else None
    moon = kundli.certain(lambda c: c.moon.sign) if kundli else None
    lagna = kundli.charts[0].lagna if kundli else None
    from_moon = gochar(moon, now) if moon else {}
    lines = [f"tithi {EN.tithi(limbs(now.grahas[Graha.SUN], now.moon).tithi)}"]
    for graha, position in now.grahas.items():
        parts = [f"{EN.term(graha)} transits {EN.sign(position.sign)}"]
        if graha is Graha.MOON:
            parts.append(EN.nakshatra(position.nakshatra))
        if position.retrograde and graha not in NODES:
            parts.append("retrograde")
        if counted := from_moon.get(graha):
            good = " (favourable)" if counted.favourable else ""
            parts.append(f"{EN.ordinal(counted.house)} from Moon{good}")
        if lagna:
            parts.append(f"{EN.ordinal(position.sign.counted_from(lagna.sign))} from lagna")
        lines.append(", ".join(parts))
    if kundli:
        saturn = now.sign(Graha.SATURN)
        found = either(
            kundli, lambda c: phase(c.moon.sign, saturn), lambda p: EN.term(p) if p else "neither"
        )
        lines.append(f"Sade Sati or dhaiya: {found}")
    return "\n".join(lines)


def score(bride: Person, groom: Person) -> str:
    totals = [each.total for each in possible_matches(bride.kundli, groom.kundli)]
    low, high = totals[0], totals[-1]
    return f"{low:g} of 36" if low == high else f"{low:g} to {high:g} of 36, by the unknown time"


def match_totals(subject: Person, partner: Person) -> str:
    as_bride, as_groom = score(subject, partner), score(partner, subject)
    if as_bride == as_groom:
        return f"Ashtakoota match: {as_bride}"
    return f"Ashtakoota match: {as_bride} if the main chart is the bride's, else {as_groom}"
