"""What is told of a sheet, subject by subject. It is arithmetic, to be run off the event loop."""

from collections.abc import Callable, Iterator

from charts.jyotish.birth import format_offset
from charts.jyotish.terms import HOUSES, PLANETS, THE_FIVE, Graha
from charts.language.wording import Wording
from charts.person import Person
from charts.subjects import (
    dashas,
    houses,
    mangal,
    matching,
    panchang,
    placements,
    poruthams,
    saturn,
    transits,
)
from charts.subjects.sheet import Sheet
from charts.subjects.subject import Subject
from chat.voices.model.facts.almanac import of_day
from chat.voices.model.facts.lines import Line, Rank, clauses, quoted, remark
from chat.voices.model.facts.telling import Telling

EN = Wording("en")
_QUICK = (Graha.SUN, Graha.MARS, Graha.MERCURY, Graha.VENUS)
_LACKING = {
    "time": "the birth time",
    "chart": "a birth chart",
    "place": "the person's town",
    "latitude": "a birthplace further from the poles",
    "birth": "a date after the birth",
}
_NO_TIME = (
    "With no birth time there is no lagna and there are no houses: state none. Where a clause"
    " gives two values, keep both."
)


def who(person: Person) -> str:
    name = quoted(person.name) if person.name else ""
    relation = f"the person's {quoted(person.relation)}" if person.relation else ""
    relation = relation or "the one asking" * bool(person.id)
    return ", ".join(filter(None, [name, relation])) or f"the {person.birth.date.year} birth"


def chart(telling: Telling) -> Iterator[Line]:
    """The same lines whatever was asked."""
    person, sheet = telling.sheet.people[0], telling.sheet
    birth = person.birth
    time = "time unknown" if birth.time is None else f"{birth.time:%H:%M}"
    yield remark(
        f"{who(person)}, born {EN.date(birth.date)}, {time}, {quoted(birth.place)}"
        f" (UTC{format_offset(birth.utc_offset)}), {EN.term(person.options.ayanamsa)} ayanamsa",
        Rank.ESSENTIAL,
    )
    if birth.time is None:
        yield remark(_NO_TIME, Rank.ESSENTIAL)
    yield from clauses(telling.of(placements.sign, "lagna"), Rank.ASKED)
    for graha in Graha:
        is_moon = graha is Graha.MOON
        yield from clauses(telling.placed(graha), Rank.ASKED if is_moon else Rank.USEFUL)
        yield from clauses(telling.star(graha), Rank.RELEVANT if is_moon else Rank.RESERVE)
        yield from clauses(telling.notable(graha), Rank.USEFUL)
    joined = (clause for graha in Graha for clause in telling.together(graha))
    yield from clauses(dict.fromkeys(joined), Rank.BACKGROUND)
    for house in HOUSES:
        yield from clauses(telling.house(house), Rank.BACKGROUND)
    yield from clauses(telling.running(), Rank.ASKED)
    yield from clauses(telling.of(dashas.following), Rank.USEFUL)
    yield from clauses(dict.fromkeys(name for name, _ in telling.yogas()), Rank.BACKGROUND)
    origin = "lagna" if mangal.dosha(sheet, "lagna").is_known else Graha.MOON
    yield from clauses(telling.of(mangal.dosha, origin), Rank.BACKGROUND)
    yield from clauses(telling.saturn_now(), Rank.USEFUL)


def in_reserve(telling: Telling) -> Iterator[Line]:
    """What a model most often gets wrong by working it out for itself."""
    fields = (placements.rules, placements.dignity, placements.aspected_houses, houses.lord_sits)
    yield from clauses(telling.every(*fields), Rank.RESERVE)


def graha_in_full(graha: Graha, telling: Telling) -> Iterator[Line]:
    yield from clauses(telling.placed(graha) + telling.rules(graha), Rank.ASKED)
    yield from clauses([*telling.notable(graha), *telling.together(graha), *telling.star(graha)])
    if graha in PLANETS:
        yield from clauses(telling.of(placements.dignity, graha))
        yield from clauses(telling.of(placements.aspected_houses, graha), Rank.USEFUL)
    yield from clauses(telling.mahadasha_of(graha) + telling.transit(graha), Rank.USEFUL)


def house_in_full(house: int, telling: Telling) -> Iterator[Line]:
    yield from clauses(telling.house(house), Rank.ASKED)
    yield from clauses(telling.of(houses.occupants, house))
    if lord := houses.lord(telling.sheet, house).known:
        yield from clauses(telling.placed(lord))


def slow_sky(telling: Telling) -> Iterator[Line]:
    for graha in transits.SLOW:
        yield from clauses(telling.transit(graha), Rank.USEFUL)
    yield from clauses(telling.transit(Graha.MOON), Rank.BACKGROUND)


def coming(telling: Telling) -> Iterator[Line]:
    """The periods and the slow transits that an astrologer would look ahead to."""
    yield from clauses(telling.periods_ahead(1, 1), Rank.USEFUL)
    for count, clause in enumerate(telling.periods_ahead(2, 3)):
        yield Line(clause, Rank.USEFUL if count else Rank.RELEVANT)
    ingresses = [each for each in telling.changes(transits.SLOW, 730) if each[1]]
    for count, (clause, where) in enumerate(ingresses[:6]):
        yield Line(clause, Rank.RELEVANT if count < 2 else Rank.BACKGROUND, where)


def day_sky(telling: Telling) -> Iterator[Line]:
    sheet = telling.sheet
    for graha in (Graha.MOON, *(each for each in Graha if each is not Graha.MOON)):
        rank = Rank.RELEVANT if graha is Graha.MOON or graha in transits.SLOW else Rank.USEFUL
        judged = transits.judged(sheet, graha).known
        note = "" if judged is None else "favourable" if judged.favourable else "not favourable"
        yield from clauses(telling.transit(graha), rank)
        yield from clauses(telling.moving(transits.from_moon, graha), Rank(rank + 1), note)
        if graha in THE_FIVE and transits.retrograde(sheet, graha).known:
            yield from clauses(telling.moving(transits.retrograde, graha), Rank.USEFUL)
    yield from clauses(telling.moving(transits.nakshatra, Graha.MOON))
    for grahas, days in ((transits.SLOW, 366), (_QUICK, 30)):
        yield from (Line(text, Rank.USEFUL, note) for text, note in telling.changes(grahas, days))


def periods(telling: Telling) -> Iterator[Line]:
    sheet = telling.sheet
    yield from clauses(telling.running(3), Rank.ASKED)
    if (running := dashas.running(sheet)).lacks:
        yield remark("Exact dates and sub-periods need the birth time.")
    yield from clauses(telling.periods_ahead(1, 1), Rank.ASKED)
    yield from clauses(telling.periods_ahead(2, 3))
    following = [each for each in dashas.mahadashas(sheet).sure() if each.start > sheet.setting.at]
    for period in (*running.sure()[:2], *following[:1]):
        yield from clauses(telling.placed(period.lord) + telling.rules(period.lord))
    yield from clauses(telling.of(dashas.mahadashas), Rank.USEFUL)
    yield from clauses(telling.of(dashas.antardashas), Rank.BACKGROUND)


def divisional(division: int, telling: Telling) -> Iterator[Line]:
    if not telling.in_varga(division, "lagna"):
        yield remark("No lagna: most of a divisional chart needs the birth time.")
    for point in placements.POINTS:
        yield from clauses(telling.in_varga(division, point))


def almanac(telling: Telling) -> Iterator[Line]:
    sheet, words = telling.sheet, telling.wording
    date, place = sheet.setting.date, sheet.setting.place
    yield remark(f"For {date:%A}, {EN.date(date)} in {quoted(place.name if place else '')}:")
    english = Wording("en", words.clock)
    for name, kind in panchang.NAMED_AS.items():
        until = ", then ".join(
            f"{english.name(span.value, kind)} until {english.time_on(span.end, date)}"
            for span in panchang.limbs(sheet, name).sure()
        )
        yield from clauses(map(telling.dated, telling.of(panchang.limb, name)), note=until)
    fields = (panchang.horizon, panchang.period, panchang.month)
    yield from clauses(map(telling.dated, telling.every(*fields)))
    yield from of_day(telling)


def combinations(telling: Telling) -> Iterator[Line]:
    for name, reasons in telling.yogas():
        yield Line(name)
        yield from clauses(reasons, note="the reason")
    yield from mangal_dosha(telling)
    if mangal.test(telling.sheet, "lagna").known:
        yield remark("No other yoga that we compute is present.")
    else:
        yield remark("Other yogas cannot be judged without the birth time.")


def mangal_dosha(telling: Telling) -> Iterator[Line]:
    yield from clauses(telling.of(mangal.dosha, "lagna"), note="the main test")
    yield from clauses(
        telling.of(mangal.dosha, Graha.MOON) + telling.placed(Graha.MARS), Rank.USEFUL
    )
    if test := mangal.test(telling.sheet, "lagna").known:
        yield from clauses(map(telling.rule, test.cancellations), note="cancels it")


def sade_sati(telling: Telling) -> Iterator[Line]:
    if placements.sign(telling.sheet, Graha.MOON).is_open:
        yield remark("The Moon's sign, and so Sade Sati, depends on the unknown birth time.")
    yield from clauses(telling.saturn_now(), Rank.ASKED)
    yield from clauses([*telling.saturn_phases(), *telling.moving(transits.sign, Graha.SATURN)])
    yield from clauses(telling.of(saturn.sade_satis), Rank.USEFUL)


def match(each_alone: Callable[[Sheet], Telling], couple: Telling) -> Iterator[Line]:
    yield from clauses(couple.of(matching.total), Rank.ASKED)
    yield from clauses(couple.every(matching.points))
    yield from clauses(couple.of(poruthams.count) + couple.of(poruthams.agrees, "rajju"))
    for rule in matching.exceptions(couple.sheet).sure():
        yield remark(f"Softened, though the score stays: {EN.rule(rule)}", Rank.RELEVANT)
    for each in (each_alone(Sheet(couple.sheet.setting, one)) for one in couple.sheet.people):
        yield from clauses(each.of(placements.sign, Graha.MOON) + each.of(mangal.dosha, "lagna"))
        yield from clauses(each.of(placements.nakshatra, Graha.MOON), Rank.USEFUL)


def whole(subject: Subject, telling: Telling) -> Iterator[Line]:
    """For any subject that has no report of its own."""
    entries = list(subject.entries(telling.sheet))
    if about := EN.messages.get(f"{subject.key}.about"):
        yield remark(about, Rank.USEFUL)
    told = (clause for entry in entries for clause in entry.clauses(telling.wording))
    yield from clauses(told if subject.people else map(telling.dated, told))
    for lack in sorted({each.value.lacks for each in entries if each.value.lacks}):
        yield remark(f"The rest cannot be told without {_LACKING[lack]}.")


def heading(title: str, sheet: Sheet) -> str:
    whose = f" of {' and '.join(map(who, sheet.people))}" if sheet.people else ""
    day = f" on {EN.date(sheet.setting.date)}" if sheet.setting.moment else ""
    return f"{title}{whose}{day}:"
