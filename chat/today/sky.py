"""The moving grahas over one chart, its running dasha, and what changes next."""

import datetime as dt
from collections.abc import Iterator
from dataclasses import dataclass

from django.utils.translation import gettext as _

from charts.jyotish.dashas import Period
from charts.jyotish.terms import THE_FIVE, Graha, Sign
from charts.jyotish.transits import Change, Transit
from charts.language.names import degrees
from charts.subjects import dashas, placements, transits
from charts.subjects.pointer import Pointer
from chat.lore.library import Passage, passage
from chat.today.day import Day, Item, Line


@dataclass(frozen=True, slots=True)
class Reflection:
    heading: str
    passage: Passage | None
    question: str
    about: Pointer


def reflection(day: Day) -> Reflection:
    """On the Moon's house from the natal Moon, which needs a chart that settles that sign."""
    names, entry = day.words, transits.from_moon.entry(day.sheet, Graha.MOON)
    moon = transits.position(day.sheet, Graha.MOON).one
    values = {"sign": names.sign(moon.sign), "star": names.nakshatra(moon.nakshatra)}
    heading, found = _("The Moon is in %(sign)s, in %(star)s"), None
    if house := entry.value.known:
        values["house"] = names.ordinal(house)
        heading = _("The Moon is in %(sign)s, %(house)s from the birth Moon")
        found = passage(f"gochar.moon.{house}", names.lang)
    question = day.ask(_("What's the energy %(when)s?"))
    return Reflection(heading % values, found, question, Pointer.to(entry))


def passing(day: Day) -> Iterator[Item]:
    names, sheet = day.words, day.sheet
    for graha in Graha:
        at, judged = transits.position(sheet, graha).one, transits.judged(sheet, graha).known
        notes = [_counted(at.sign, day)]
        if judged and judged.blocked_by:
            blockers = {"grahas": names.join(map(names.term, judged.blocked_by))}
            notes.append(_("a good place, muted by %(grahas)s (vedha)") % blockers)
        line = Line(
            f"{names.sign(at.sign)} {degrees(at.degree)}",
            "; ".join(notes),
            _("supportive") if judged and judged.favourable else "",
        )
        question = _("Where is %(graha)s transiting %(when)s?")
        yield Item(
            names.term(graha),
            _("retrograde") if at.retrograde and graha in THE_FIVE else "",
            (line,),
            day.ask(question, graha=names.name(graha, "the")),
            Pointer.to(transits.sign.entry(sheet, graha)),
        )


def periods(day: Day) -> Iterator[Item]:
    """The three that are running; with no birth time, each mahadasha that could be."""
    names, running = day.words, dashas.running.entry(day.sheet)
    levels = (
        (_("Mahadasha"), _("main period"), _("Which mahadasha am I in %(when)s?")),
        (_("Antardasha"), _("sub-period"), _("Which antardasha am I in %(when)s?")),
        (_("Pratyantardasha"), _("the shortest"), _("Which pratyantardasha am I in %(when)s?")),
    )
    for (term, meaning, question), period in zip(levels, running.value.sure(), strict=False):
        until = _("until %(time)s") % {"time": names.short_date(period.end)}
        line = Line(names.term(period.lord), until)
        yield Item(term, meaning, (line,), day.ask(question), Pointer.to(running, period))
    for ending in dashas.ends.entries(day.sheet) if running.value.lacks else ():
        ends, lord = dashas.ends_if_running(day.sheet, *ending.args), names.term(*ending.args)
        first, last = map(names.month, ends.ends)
        when = _("ends between %(first)s and %(last)s") % {"first": first, "last": last}
        question = _("When does my %(graha)s mahadasha end?") % {"graha": lord}
        yield Item(*levels[0][:2], (Line(lord, when),), question, Pointer.to(ending))


def dasha_passage(day: Day) -> Passage | None:
    """On the antardasha if the time settles it and it is written in her language."""
    main, sub = (dashas.lord(day.sheet, level).known for level in (1, 2))
    lang = day.words.lang
    if sub and (found := passage(f"antardasha.{main}.{sub}", lang)) and found.lang == lang:
        return found
    return passage(f"mahadasha.{main}", lang) if main else None


def coming(day: Day) -> list[Item]:
    """The next few changes, each slow graha's next sign, and the next turn of the dasha."""
    changes: list[tuple[dt.datetime, Item]] = [
        *((each.instant, _announced(each, day)) for each in transits.coming(day.sheet).sure()),
        *((each.start, _beginning(each, day)) for each in dashas.following(day.sheet).sure()),
    ]
    return [item for _instant, item in sorted(changes, key=lambda change: change[0])]


def _counted(sign: Sign, day: Day) -> str:
    moon, lagna = (
        day.words.format_field(
            placements.sign(day.sheet, origin).map(sign.counted_from).options, "nth or"
        )
        for origin in (Graha.MOON, "lagna")
    )
    if lagna:
        houses = {"moon": moon, "lagna": lagna}
        return _("%(moon)s from the Moon, %(lagna)s from the lagna") % houses
    return _("%(moon)s from the Moon") % {"moon": moon} if moon else ""


def _announced(transit: Transit, day: Day) -> Item:
    names = day.words
    news = {
        Change.INGRESS: _("%(graha)s enters %(sign)s"),
        Change.STATION_RETROGRADE: _("%(graha)s turns retrograde in %(sign)s"),
        Change.STATION_DIRECT: _("%(graha)s turns direct in %(sign)s"),
    }[transit.change] % {"graha": names.term(transit.graha), "sign": names.sign(transit.sign)}
    question = _("%(news)s on %(date)s. What does that mean?")
    return Item(
        names.short_date(transit.instant),
        names.time(transit.instant),
        (Line(news, _counted(transit.sign, day)),),
        question % {"news": news, "date": names.date(transit.instant)},
        Pointer.to(transits.coming.entry(day.sheet), transit),
    )


def _beginning(period: Period, day: Day) -> Item:
    names = day.words
    lords = {"graha": names.term(period.lord), "main": names.term(period.lords[0])}
    if len(period.lords) == 1:
        news = _("%(graha)s mahadasha begins")
        question = _("What will my %(graha)s mahadasha be like?")
    else:
        news = _("%(graha)s antardasha begins")
        question = _("What will my %(graha)s antardasha in %(main)s mahadasha be like?")
    about = Pointer.to(dashas.following.entry(day.sheet), period)
    return Item(names.short_date(period.start), "", (Line(news % lords),), question % lords, about)
