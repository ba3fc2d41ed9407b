"""The longer results of tools. Each is arithmetic, to be run off the event loop."""

import datetime as dt
from collections.abc import Callable, Iterable

from charts.jyotish.dashas import mahadashas, running
from charts.jyotish.mangal import mangal
from charts.jyotish.matching import possible_matches
from charts.jyotish.options import DEFAULTS
from charts.jyotish.panchang import Interval, panchang
from charts.jyotish.sade_sati import passages, phases
from charts.jyotish.search import Span
from charts.jyotish.terms import Graha, Sign
from charts.jyotish.transits import Change, transits
from charts.jyotish.vargas import varga
from charts.jyotish.yogas import certain_yogas
from charts.person import Location, Person
from chat.tools import facts
from chat.tools.desk import clock_of, quoted
from chat.tools.facts import EN

_YEAR = dt.timedelta(days=366)
_SLOW = (Graha.JUPITER, Graha.SATURN, Graha.RAHU, Graha.KETU)
_QUICK = (Graha.SUN, Graha.MARS, Graha.MERCURY, Graha.VENUS)
_CHANGES = {
    Change.INGRESS: "enters",
    Change.STATION_RETROGRADE: "turns retrograde in",
    Change.STATION_DIRECT: "turns direct in",
}


def day_sky(at: dt.datetime, person: Person | None, clock: dt.tzinfo) -> str:
    options = person.options if person else DEFAULTS
    ahead = transits(at, at + dt.timedelta(days=30), _QUICK, options)
    ahead += transits(at, at + _YEAR, _SLOW, options)
    changes = "; ".join(
        f"{EN.term(each.graha)} {_CHANGES[each.change]} {EN.sign(each.sign)}"
        f" {EN.date(each.instant.astimezone(clock).date())}"
        for each in sorted(ahead, key=lambda each: each.instant)
    )
    day = EN.date(at.astimezone(clock).date())
    return f"Transits on {day}: {facts.sky(at, person)}\nNext: {changes}"


def dashas(person: Person, at: dt.datetime) -> str:
    lines = [f"For {facts.who(person)} on {EN.date(at)}", facts.dasha(person.kundli, at)]
    if (chart := person.kundli.exact) is None:
        return "\n".join([*lines, "Exact dates and sub-periods need the birth time."])
    lines.append("All: " + "; ".join(map(facts.period, mahadashas(chart))))
    if now := running(chart, at):
        parts = "; ".join(map(facts.period, now[0].parts()))
        lines.append(f"Within the {EN.term(now[0].lord)} mahadasha: {parts}")
    return "\n".join(lines)


def divisional(person: Person, division: int) -> str:
    title = f"D{division} ({EN.term(f'd{division}')}) of {facts.who(person)}"
    kundli = person.kundli
    exact = varga(kundli.exact, division) if kundli.exact else None
    lines = [title, f"Lagna: {EN.sign(exact.lagna)}" if exact and exact.lagna else "No lagna"]
    signs = [varga(chart, division).signs for chart in kundli.charts]
    for graha in Graha:
        possible = {each[graha] for each in signs}
        place = EN.sign(possible.pop()) if len(possible) == 1 else "needs the birth time"
        if exact and (house := exact.house(graha)):
            place += f", {EN.ordinal(house)} house"
        lines.append(f"{EN.term(graha)}: {place}")
    return "\n".join(lines)


def almanac(date: dt.date, here: Location) -> str:
    day = panchang(date, here.lat, here.lon, clock_of(here))

    def clock(moment: dt.datetime | None) -> str:
        if moment is None:
            return "none"
        return f"{moment:%H:%M}" + (
            "" if moment.date() == date else f" on {EN.date(moment.date())}"
        )

    def limb(spans: Iterable[Span[int]], word: Callable[[int], str]) -> str:
        return ", then ".join(f"{word(span.value)} until {clock(span.end)}" for span in spans)

    def hours(interval: Interval | None) -> str:
        return f"{clock(interval.start)} to {clock(interval.end)}" if interval else "none"

    adhika = "adhika " if day.month.adhika else ""
    return "\n".join(
        [
            f"Panchang for {EN.vara(day.vara)}, {EN.date(date)} in {quoted(here.name)}, local time",
            f"Sunrise {clock(day.sunrise)}, sunset {clock(day.sunset)}",
            f"Tithi: {limb(day.limbs['tithi'], EN.tithi)}",
            f"Nakshatra: {limb(day.limbs['nakshatra'], EN.nakshatra)}",
            f"Yoga: {limb(day.limbs['yoga'], EN.nitya_yoga)}",
            f"Karana: {limb(day.limbs['karana'], EN.karana)}",
            f"Month: {adhika}{EN.lunar_month(day.month.amanta)} (amanta),"
            f" {EN.lunar_month(day.month.purnimanta)} (purnimanta)",
            f"Rahu kalam {hours(day.rahu_kalam)}; Yamaganda {hours(day.yamaganda)};"
            f" Gulika {hours(day.gulika)}; Abhijit {hours(day.abhijit)}",
        ]
    )


def yogas(person: Person) -> str:
    kundli = person.kundli
    lines = [f"Yogas of {facts.who(person)}"]
    for yoga in certain_yogas(kundli):
        cancelled = f" Cancelled: {EN.rule(yoga.cancelled_by)}" if yoga.cancelled_by else ""
        lines.append(f"{EN.term(yoga.key)}: {EN.rule(yoga.rule)}{cancelled}")
    lines.append(facts.mangal_dosha(kundli))
    if test := mangal(kundli.charts[0]).from_lagna:
        lines += map(EN.rule, test.cancellations)
        lines.append("No other yoga that we compute is present.")
    else:
        lines.append("Other yogas cannot be judged without the birth time.")
    return "\n".join(lines)


def sade_sati(person: Person, at: dt.datetime) -> str:
    def dates(start: dt.datetime, end: dt.datetime) -> str:
        return f"{EN.month(start)} to {EN.month(end)}"

    def for_moon(sign: Sign) -> list[str]:
        now = [span for span in phases(sign, at, at, person.options) if span.holds_at(at)]
        state = "neither Sade Sati nor dhaiya"
        if now:
            state = f"{EN.term(now[0].value)}, {dates(now[0].start, now[0].end)}"
        lines = [f"With the natal Moon in {EN.sign(sign)}, now: {state}"]
        for passage in passages(sign, at - 25 * _YEAR, at + 25 * _YEAR, person.options):
            if passage.end.date() > person.birth.date:
                lines.append(f"Whole Sade Sati: {dates(passage.start, passage.end)}")
            if passage.holds_at(at):
                lines += [f"- {EN.term(s.value)}: {dates(s.start, s.end)}" for s in passage.value]
        return lines

    signs = person.kundli.possible(lambda chart: chart.moon.sign)
    lines = [f"Sade Sati for {facts.who(person)}"]
    if len(signs) > 1:
        lines.append("The Moon's sign depends on the unknown birth time.")
    return "\n".join([*lines, *(line for sign in signs for line in for_moon(sign))])


def matching(bride: Person, groom: Person) -> str:
    matches = possible_matches(bride.kundli, groom.kundli)
    lines = [f"Ashtakoota: {facts.score(bride, groom)}"]
    for versions in zip(*(match.kootas for match in matches), strict=True):
        points = " or ".join(f"{each:g}" for each in sorted({koota.points for koota in versions}))
        lines.append(f"{EN.term(versions[0].key)}: {points} of {versions[0].maximum}")
    lines += [
        f"Softened, though the score stays: {EN.rule(rule)}"
        for rule in matches[0].exceptions
        if all(rule in match.exceptions for match in matches)
    ]
    for role, person in (("Bride", bride), ("Groom", groom)):
        sign = facts.either(person.kundli, lambda chart: chart.moon.sign, EN.sign)
        star = facts.either(person.kundli, lambda chart: chart.moon.nakshatra, EN.nakshatra)
        dosha = facts.mangal_dosha(person.kundli)
        lines.append(f"{role} ({facts.who(person)}): Moon in {sign}, {star}. {dosha}")
    return "\n".join(lines)
