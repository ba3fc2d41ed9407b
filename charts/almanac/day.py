"""The rest of a day's almanac, as cards and as JSON."""

import datetime as dt
from collections.abc import Iterator
from typing import Any

from django.utils.translation import gettext as _

from charts.jyotish.almanac.hours import FAVOURED
from charts.jyotish.almanac.observances import CUSTOMS, parana_on
from charts.jyotish.almanac.personal import ADVERSE_TARAS, STRONG_MOON
from charts.jyotish.panchang import Interval
from charts.jyotish.search import Span
from charts.language.wording import Wording, capitalised
from charts.subjects import balas, eras, festivals, hours, panchang
from charts.subjects.festivals import telling
from charts.subjects.hours.telling import moment, part_name, stretch, stretches
from charts.subjects.parts import Card, Cell, Fact, Facts, Json, Table, Text, cell
from charts.subjects.sheet import Sheet
from charts.subjects.subject import Field

_HALF_A_MINUTE = dt.timedelta(seconds=30)


def kept_today(sheet: Sheet, words: Wording) -> list[str]:
    """The names of its festivals, fasts and eclipses."""
    date = sheet.setting.date
    kept = telling.distinct(festivals.between(sheet, date, date, tuple(CUSTOMS)).one)
    names = [telling.name(words, each.observance) for each in kept]
    seen = (each for each in festivals.eclipses_between(sheet, date, date).one if each.seen)
    return [
        *map(telling.title, names),
        *(capitalised(telling.eclipse_name(words, e)) for e in seen),
    ]


def cards(sheet: Sheet, words: Wording) -> list[Card]:
    """Needs a place."""
    found = [Card("more-hours", _("Moonrise and other times"), "", [_times(sheet, words)])]
    if hours.day(sheet).one.has_sun:
        found += _systems(sheet, words)
    found.append(_titled("eras", words, Facts(list(_dates(sheet, words)))))
    if sheet.people:
        found.append(_titled("balas", words, Facts(list(_balas(sheet, words)))))
    return found


def _titled(key: str, words: Wording, facts: Facts) -> Card:
    return Card(key, words.say(f"{key}.title"), words.say(f"{key}.gloss"), [facts])


def _fact(field: Field[..., Any], words: Wording, value: str, detail: str = "") -> Fact:
    meaning = words.messages.get(f"{field.key}.meaning", "")
    return Fact(capitalised(words.say(f"{field.key}.label")), "", value, detail or meaning)


def _times(sheet: Sheet, words: Wording) -> Facts:
    date, none = sheet.setting.date, _("None on this day")
    facts = [
        _fact(field, words, moment(words, at, date) if (at := field(sheet).one) else none)
        for field in (hours.moonrise, hours.moonset)
    ]
    for field, found in _stretches(sheet).items():
        if found or field is not festivals.parana:
            facts.append(_fact(field, words, stretches(words, found, date) if found else none))
    direction = capitalised(cell(words, hours.disha_shool(sheet), "direction"))
    return Facts([*facts, _fact(hours.disha_shool, words, direction)])


def _stretches(sheet: Sheet) -> dict[Field[..., Any], tuple[Interval, ...]]:
    day, panchak = hours.day(sheet).one, hours.panchak(sheet).one
    parana = parana_on(festivals.site(sheet).one, day.date) if day.has_sun else None
    return {
        festivals.parana: tuple(filter(None, [parana])),
        hours.brahma_muhurta: tuple(filter(None, [hours.brahma_muhurta(sheet).one])),
        hours.durmuhurta: hours.durmuhurta(sheet).one,
        hours.varjyam: hours.varjyam(sheet).one,
        hours.bhadra: hours.bhadra(sheet).one,
        hours.panchak: (panchak,) if panchak.start < day.end else (),
    }


def _systems(sheet: Sheet, words: Wording) -> Iterator[Card]:
    for system, field, title in (
        ("choghadiya", hours.choghadiya, _("Choghadiya")),
        ("hora", hours.hora, _("Hora")),
        ("gowri", hours.nalla_neram, _("Gowri and nalla neram")),
    ):
        parts = hours.cut_into(sheet, system).one
        cells = [_part(sheet, words, system, each) for each in parts]
        half = len(cells) // 2
        rows = [[*day, *night] for day, night in zip(cells[:half], cells[half:], strict=True)]
        table = Table([_("Day"), _("From"), _("Night"), _("From")], rows, "parts")
        notes = [Text(words.sentence(words.say(f"{field.key}.meaning")), "method")]
        if system == "gowri":
            good = stretches(words, hours.nalla_neram(sheet).one, sheet.setting.date)
            notes.insert(
                0, Text(f"{capitalised(words.say(f'{field.key}.label'))}: {good}", "small")
            )
        yield Card(system, title, "", [table, *notes])


def _part(sheet: Sheet, words: Wording, system: str, part: Span[str]) -> tuple[Cell, Cell]:
    name = part_name(words, system, part.value)
    is_now = part.holds_at(sheet.setting.now)
    return (
        Cell(f"{name} ✓" if part.value in FAVOURED else name),
        Cell(words.time(part.start), marked=is_now),
    )


def _dates(sheet: Sheet, words: Wording) -> Iterator[Fact]:
    for field in (eras.vikram_year, eras.shaka_year, eras.samvatsara):
        yield _fact(field, words, cell(words, field(sheet), field.kind))
    month, year = (cell(words, f(sheet), f.kind) for f in (eras.tamil_month, eras.tamil_year))
    yield _fact(eras.tamil_day, words, f"{month} {eras.tamil_day(sheet).one}, {year}")


def _balas(sheet: Sheet, words: Wording) -> Iterator[Fact]:
    date = sheet.setting.date

    def until(value: str, is_good: bool | None, end: dt.datetime) -> str:
        values = {"value": value, "time": moment(words, end, date)}
        if is_good:
            return _("%(value)s (good), until %(time)s") % values
        return _("%(value)s, until %(time)s") % values

    tara, house = balas.tara(sheet), balas.chandra(sheet)
    is_good = tara.map(lambda each: each not in (1, *ADVERSE_TARAS)).known
    told = until(cell(words, tara, "tara"), is_good, balas.star(sheet).one.end)
    yield _fact(balas.tara, words, told)
    is_good = house.map(lambda each: each in STRONG_MOON).known
    told = until(cell(words, house, "d"), is_good, balas.sign(sheet).one.end)
    yield _fact(balas.chandra, words, told)
    coming = [stretch(words, each, date) for each in balas.chandrashtama(sheet).sure()]
    yield _fact(balas.chandrashtama, words, coming[0] if coming else _("Needs the birth time"))


def json(sheet: Sheet) -> Json:
    """In English, with times on the place's clock. One before sunrise is the next morning's."""
    words, day = Wording("en", sheet.setting.clock), panchang.day(sheet).one

    def clock(at: dt.datetime | None) -> str | None:
        return f"{(at + _HALF_A_MINUTE).astimezone(words.clock):%H:%M}" if at else None

    def ends(each: Interval | None) -> list[str | None] | None:
        return [clock(each.start), clock(each.end)] if each else None

    found: Json = {"date": day.date.isoformat(), "vara": words.vara(day.vara)}
    found |= {"sunrise": clock(day.sunrise), "sunset": clock(day.sunset)}
    found |= {_name(f): clock(f(sheet).one) for f in (hours.moonrise, hours.moonset)}
    for limb, kind in panchang.NAMED_AS.items():
        found[limb] = [
            {"name": words.name(it.value, kind), "until": it.end.isoformat(timespec="minutes")}
            for it in day.limbs[limb]
        ]
    found["lunar_month"] = {
        "amanta": words.lunar_month(day.month.amanta),
        "purnimanta": words.lunar_month(day.month.purnimanta),
        "adhika": day.month.adhika,
    }
    found |= {name: ends(getattr(day, name)) for name in panchang.PERIODS}
    for field, each in _stretches(sheet).items():
        listed = [ends(one) for one in each]
        is_one = field in (hours.brahma_muhurta, hours.panchak, festivals.parana)
        found[_name(field)] = next(iter(listed), None) if is_one else listed
    if found["panchak"]:  # it lasts days, so its ends need their dates
        panchak = hours.panchak(sheet).one
        edges = (at.astimezone(words.clock) for at in (panchak.start, panchak.end))
        found["panchak"] = [at.isoformat(timespec="minutes") for at in edges]
    for system in ("choghadiya", "hora", "gowri"):
        parts = hours.cut_into(sheet, system).one
        named = [[part_name(words, system, it.value), clock(it.start)] for it in parts]
        half = len(named) // 2
        found |= {f"{system}_day": named[:half], f"{system}_night": named[half:]}
    found["nalla_neram"] = [ends(each) for each in hours.nalla_neram(sheet).one]
    for field in (hours.disha_shool, *eras.SUBJECT.fields):
        value = field(sheet).one
        found[_name(field)] = words.name(value, field.kind) if field.kind else value
    kept = festivals.between(sheet, day.date, day.date, tuple(CUSTOMS)).one
    return found | {"observances": [each.observance.key for each in kept]}


def _name(field: Field[..., Any]) -> str:
    return field.key.partition(".")[2]
