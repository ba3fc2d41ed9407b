"""The hours of a day, its dates in other calendars, and its Moon over hers."""

import datetime as dt
from collections.abc import Sequence
from typing import Any

from charts.jyotish.almanac import personal
from charts.jyotish.almanac.days import DAY
from charts.jyotish.almanac.hours import FAVOURED, bhadra
from charts.jyotish.position import Position
from charts.jyotish.search import Span
from charts.jyotish.terms import PLANETS, Sign
from charts.language.wording import capitalised
from charts.subjects import balas, eras, festivals, hours
from charts.subjects.festivals import telling
from charts.subjects.hours.telling import moment, part_name, stretch, stretches
from charts.subjects.sheet import Sheet
from charts.subjects.subject import Field, field_at
from chat.question.cues import Cues
from chat.voices.reader import days
from chat.voices.reader.almanac import asking, limbs
from chat.voices.reader.page import Page

_MOST_ASKED, _HORAS_AHEAD = 3, 5
_CUT_FROM_DAYLIGHT = (
    hours.choghadiya, hours.hora, hours.nalla_neram, hours.brahma_muhurta, hours.durmuhurta,
)  # fmt: skip
_OF_THE_MOON = (hours.moonrise, hours.moonset)


def answer(page: Page, cues: Cues) -> None:
    asking.settle_place(page)
    sheet = asking.sheet_on(page, asking.the_day(page, cues))
    if cues.fit("good_hours !hours !hora !rising !setting"):
        good_hours(page, sheet)
        days.own_up(page)
        return
    keys = _asked(cues)
    for at, key in enumerate(keys):
        field, args = field_at(key)
        if field in _CUT_FROM_DAYLIGHT and not hours.day(sheet).one.has_sun:
            _lead(page, sheet, page.say("almanac.no_sunrise", name=_label(page, field.key)))
            continue
        if field in (hours.choghadiya, hours.hora):
            _parts(page, sheet, cues, field, args)
        else:
            _value(page, sheet, cues, field, is_first=not at)
        if meaning := page.wording.messages.get(f"{field.key}.meaning"):
            page.paragraph()
            page.add_once(
                "day.means", once=field.key, label=_label(page, field.key), meaning=meaning
            )
    if others := [limb for limb in cues.values("limb") if limb in limbs.OF_THE_PLACE]:
        page.lead_with([limbs.sentence(page, sheet, limb) for limb in others])
    if (festival := asking.festival_named(page, cues)) and festival.date == sheet.setting.date:
        page.add("day.festival", name=telling.name(page.wording, festival.observance))
    if any(field_at(key)[0] not in (hours.disha_shool, *eras.SUBJECT.fields) for key in keys):
        page.paragraph()
        days.own_up(page)
    page.then("panchang", *cues.only("day"))


def _asked(cues: Cues) -> list[str]:
    keys = asking.called(cues, "hours.", "eras.")
    if "hora" in cues and not any(key.startswith(hours.hora.key) for key in keys):
        keys += [f"{hours.hora.key}.{graha}" for graha in cues.grahas[:1] if graha in PLANETS] or [
            hours.hora.key
        ]
    if not keys:
        keys = [hours.moonset.key if "setting" in cues else hours.moonrise.key]
    return keys[:_MOST_ASKED]


def _label(page: Page, key: str) -> str:
    return page.say(f"{key}.label")


def _lead(page: Page, sheet: Sheet, sentence: str, yes: bool | None = None) -> None:
    when, place = days.when(page, sheet.setting.date), days.place_name(page)
    page.lead("almanac.there", yes=yes, when=when, place=place, sentence=sentence)


def _value(page: Page, sheet: Sheet, cues: Cues, field: Field[..., Any], *, is_first: bool) -> None:
    value, date, words = field(sheet).one, sheet.setting.date, page.wording
    label, when = _label(page, field.key), days.when(page, date)
    if field is hours.panchak:
        is_on = value.start < hours.day(sheet).one.end
        page.lead_with([page.state(field, sheet=sheet)], is_on if "yes_no" in cues else None)
        return
    if field is hours.disha_shool or field in eras.SUBJECT.fields:
        told = page.state(field, sheet=sheet)
        if field in (eras.tamil_day, eras.tamil_month):
            month, day = eras.tamil_month(sheet).one, eras.tamil_day(sheet).one
            told = page.say("day.tamil_date", month=month, date=day)
        yes = value in cues.numbers("toward") if cues.fit("yes_no toward") else None
        page.lead("almanac.anywhere", yes=yes, when=when, sentence=told)
        return
    found, later = value if isinstance(value, tuple) else (value,), ()
    if field is hours.nalla_neram:
        found, later = _by_daylight(sheet, found)
        found, later = (
            (later, ()) if "evening" in cues and _is_over(sheet, found) else (found, later)
        )
    if not value:
        told = page.say("day.none", label=label)
    elif isinstance(value, dt.datetime):
        told = page.say("day.at", label=label, time=moment(words, value, date))
    else:
        told = page.say("day.is", label=label, times=stretches(words, found or later, date))
    if is_first:
        _lead(page, sheet, told)
    else:
        page.lead_with([told])
    if found and later:
        page.add("day.after_dark", times=stretches(words, later, date))
    if not value and field in _OF_THE_MOON:
        page.add("day.no_moon")
    if not value and field is hours.bhadra:
        end = hours.day(sheet).one.end
        coming = bhadra(festivals.site(sheet).one, end, end + 6 * DAY)[0]
        page.add("day.next_bhadra", times=stretch(words, coming, date))


def _by_daylight(sheet: Sheet, found: Sequence[Any]) -> tuple[tuple[Any, ...], tuple[Any, ...]]:
    """Those that begin before sunset, and the rest."""
    count = sum(each.start < hours.day(sheet).one.sunset for each in found)
    return tuple(found[:count]), tuple(found[count:])


def _is_over(sheet: Sheet, found: Sequence[Any]) -> bool:
    """Whether they all end before the late afternoon."""
    late = hours.day(sheet).one.window("afternoon").end
    return all(each.end <= late for each in found)


def _parts(page: Page, sheet: Sheet, cues: Cues, field: Field[..., Any], args: list[str]) -> None:
    system, words, date = field.key.partition(".")[2], page.wording, sheet.setting.date
    parts, label = hours.cut_into(sheet, system).one, _label(page, field.key)
    if (
        sheet.setting.moment is None
        and page.now < parts[0].start
        and (system == "hora" or "now" in cues)
        and not args
    ):
        parts = hours.cut_into(asking.sheet_on(page, date - DAY), system).one

    def listed(found: Sequence[Span[str]]) -> None:
        page.bullets(
            page.say(
                "day.listed_good" if each.value in FAVOURED else "day.listed",
                name=part_name(words, system, each.value),
                times=stretch(words, each, date),
            )
            for each in found
        )

    running = next((each for each in parts if each.holds_at(page.now)), None)
    if args:
        label = f"{part_name(words, system, args[0])} {label}"
        times = stretches(words, [each for each in parts if each.value == args[0]], date)
        _lead(page, sheet, page.say("day.is", label=label, times=times))
    elif running and (system == "hora" or "now" in cues):
        name, times = part_name(words, system, running.value), stretch(words, running, date)
        page.lead("day.running", place=days.place_name(page), name=name, label=label, times=times)
        if following := parts[parts.index(running) + 1 :][:_HORAS_AHEAD]:
            page.add("day.to_come")
            listed(following)
    elif system == "hora":
        name, times = part_name(words, system, parts[0].value), stretch(words, parts[0], date)
        _lead(page, sheet, page.say("day.horas", name=name, times=times))
        page.add("day.to_come")
        listed(parts[1:12])
    else:
        shown = parts[6:12] if "evening" in cues else parts[:8]
        good = (
            page.say(
                "day.part", name=part_name(words, system, it.value), times=stretch(words, it, date)
            )
            for it in shown
            if it.value in FAVOURED
        )
        _lead(page, sheet, page.say("day.good_choghadiyas", parts=words.join(good)))
        listed(parts[6:] if "evening" in cues else shown)


def good_hours(page: Page, sheet: Sheet) -> None:
    good, words, date = hours.good(sheet).one, page.wording, sheet.setting.date
    if not good:
        _lead(page, sheet, page.say("almanac.no_sunrise", name=page.say("muhurta.title")))
        return
    _lead(page, sheet, page.say("day.good_hours", times=stretches(words, good, date)))
    page.add("day.avoided", times=stretches(words, hours.avoided(sheet).one, date))


def over_her_moon(page: Page, cues: Cues) -> None:
    days.go_where_asked(page)
    sheet = asking.sheet_on(page, asking.the_day(page, cues))
    for key in asking.called(cues, "balas."):
        field = field_at(key)[0]
        if field is balas.chandrashtama:
            _chandrashtama(page, sheet, cues)
        else:
            _bala(page, sheet, field)
        page.paragraph()
        label, meaning = capitalised(_label(page, key)), page.say(f"{key}.meaning")
        page.add_once("day.means", once=key, label=label, meaning=meaning)


def _bala(page: Page, sheet: Sheet, field: Field[..., Any]) -> None:
    told, date = page.state(field, sheet=sheet), sheet.setting.date
    page.lead("almanac.anywhere", when=days.when(page, date), sentence=told)
    if (value := field(sheet).known) and field is balas.tara:
        is_plain, is_adverse = value == personal.JANMA_TARA, value in personal.ADVERSE_TARAS
    elif value:
        is_adverse = value == personal.CHANDRASHTAMA
        is_plain = value not in personal.STRONG_MOON
    if value:
        page.add(f"day.tara_{'adverse' if is_adverse else 'plain' if is_plain else 'good'}")
    span = (balas.star if field is balas.tara else balas.sign)(sheet).one
    page.add("day.changes", time=days.until(page, span.end, date))


def _chandrashtama(page: Page, sheet: Sheet, cues: Cues) -> None:
    date = sheet.setting.date
    if cues.fit("which !my !i") or (page.known is None and cues.fit("dated !my !i")):
        span = balas.sign(sheet).one
        sign = next(each for each in Sign if each.nth(personal.CHANDRASHTAMA) == span.value)
        told = page.say("day.eighth_for", sign=sign, time=days.until(page, span.end, date))
        page.lead("almanac.anywhere", when=days.when(page, date), sentence=told)
        stars = [Position(sign * 30 - 30 + degree).nakshatra for degree in (1, 15, 29)]
        page.add("day.eighth_stars", stars=stars)
        return
    told = page.state(balas.chandrashtama, sheet=sheet)
    if not (found := balas.chandrashtama(sheet).sure()):
        page.lead("day.needs_time")
        return
    is_on = found[0].start.astimezone(page.setting.clock).date() <= date
    page.lead_with([told], is_on if cues.fit("dated|that_day !when") else None)
