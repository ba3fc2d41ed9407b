"""The moving grahas over one chart, its running dasha, and what changes next."""

import datetime as dt
from collections.abc import Iterator
from dataclasses import dataclass

from django.utils.translation import gettext as _

from charts.jyotish import ephemeris
from charts.jyotish.chart import Chart
from charts.jyotish.dashas import running
from charts.jyotish.gochar import gochar
from charts.jyotish.kundli import Kundli
from charts.jyotish.search import span_around
from charts.jyotish.terms import THE_FIVE, Graha, Sign
from charts.jyotish.transits import Change, Transit, transits
from charts.language.names import degrees
from charts.person import Person
from charts.setting import Setting
from charts.subjects.dashas.show import possible
from charts.subjects.sheet import Sheet
from charts.wording import clock_time, date_on, either, language, short_date, words
from chat.lore.library import Passage, passage
from chat.today.day import Day, Item, Line

_SOON = dt.timedelta(days=45)
_MOST_SOON = 5
# Ketu always changes sign with Rahu.
_SLOW = (Graha.JUPITER, Graha.SATURN, Graha.RAHU)
_QUICK = (Graha.SUN, Graha.MARS, Graha.MERCURY, Graha.VENUS)
_LONGEST_STAY = dt.timedelta(days=3 * 366)
_MOON_STAY = dt.timedelta(days=3)


@dataclass(frozen=True, slots=True)
class Reflection:
    heading: str
    passage: Passage | None
    question: str


def reflection(kundli: Kundli | None, sky: Chart, day: Day) -> Reflection:
    """On the Moon's house from the natal Moon, which needs a chart that settles that sign."""
    names, origin = words(), _moon_sign(kundli)
    moon = {"sign": names.sign(sky.moon.sign), "star": names.nakshatra(sky.moon.nakshatra)}
    question = _("What's the energy %(when)s?") % {"when": day.when}
    if origin is None:
        return Reflection(_("The Moon is in %(sign)s, in %(star)s") % moon, None, question)
    house = sky.moon.sign.counted_from(origin)
    heading = _("The Moon is in %(sign)s, %(house)s from the birth Moon")
    found = passage(f"gochar.moon.{house}", language())
    return Reflection(heading % (moon | {"house": names.ordinal(house)}), found, question)


def passing(kundli: Kundli | None, sky: Chart, day: Day) -> list[Item]:
    names, origin = words(), _moon_sign(kundli)
    judged = gochar(origin, sky) if origin else {}
    items = []
    for graha, at in sky.grahas.items():
        notes, found = [_counted(kundli, at.sign)] if kundli else [], judged.get(graha)
        if found and found.blocked_by:
            blockers = {"grahas": names.join(map(names.term, found.blocked_by))}
            notes.append(_("a good place, muted by %(grahas)s (vedha)") % blockers)
        line = Line(
            f"{names.sign(at.sign)} {degrees(at.degree)}",
            "; ".join(notes),
            _("supportive") if found and found.favourable else "",
        )
        motion = _("retrograde") if at.retrograde and graha in THE_FIVE else ""
        items.append(Item(names.term(graha), motion, (line,), _where_is(graha, day)))
    return items


def dashas(kundli: Kundli, day: Day) -> list[Item]:
    when = {"when": day.when}
    main = (_("Mahadasha"), _("main period"), _("Which mahadasha am I in %(when)s?") % when)
    if kundli.exact is None:
        sheet = Sheet(Setting(day.moment), Person(kundli.birth, kundli.options))
        lines = tuple(Line(each.term, each.value) for each in possible(sheet, words(day.clock)))
        return [Item(main[0], main[1], lines, main[2])]
    levels = (
        main,
        (_("Antardasha"), _("sub-period"), _("Which antardasha am I in %(when)s?") % when),
        (
            _("Pratyantardasha"),
            _("the shortest"),
            _("Which pratyantardasha am I in %(when)s?") % when,
        ),
    )
    items = []
    for (term, meaning, ask), period in zip(levels, running(kundli.exact, day.moment), strict=True):
        until = _("until %(time)s") % {"time": date_on(period.end, kundli.birth.clock)}
        items.append(Item(term, meaning, (Line(words().term(period.lord), until),), ask))
    return items


def dasha_passage(kundli: Kundli, day: Day) -> Passage | None:
    """On the antardasha if the time settles it and it is written in her language."""
    lords = kundli.possible(lambda chart: running(chart, day.moment)[0].lord)
    if kundli.exact:
        main, sub = running(kundli.exact, day.moment)[1].lords
        if (found := passage(f"antardasha.{main}.{sub}", language())) and found.lang == language():
            return found
    return passage(f"mahadasha.{lords[0]}", language()) if len(lords) == 1 else None


def coming(kundli: Kundli | None, sky: Chart, day: Day) -> list[Item]:
    """The next few changes, each slow graha's next sign, and the next turn of the dasha."""
    changes = [(each.instant, _announced(each, kundli, day)) for each in _next_transits(sky)]
    if kundli and kundli.exact:
        changes.append(_next_antardasha(kundli, kundli.exact, day))
    return [item for _instant, item in sorted(changes, key=lambda change: change[0])]


def _moon_sign(kundli: Kundli | None) -> Sign | None:
    return kundli.certain(lambda chart: chart.moon.sign) if kundli else None


def _where_is(graha: Graha, day: Day) -> str:
    values = {"graha": words().term(graha), "when": day.when}
    if graha in (Graha.SUN, Graha.MOON):
        return _("Where is the %(graha)s transiting %(when)s?") % values
    return _("Where is %(graha)s transiting %(when)s?") % values


def _counted(kundli: Kundli, sign: Sign) -> str:
    ordinal = words().ordinal
    moon = either(ordinal(sign.counted_from(chart.moon.sign)) for chart in kundli.charts)
    if kundli.exact and (lagna := kundli.exact.lagna):
        houses = {"moon": moon, "lagna": ordinal(sign.counted_from(lagna.sign))}
        return _("%(moon)s from the Moon, %(lagna)s from the lagna") % houses
    return _("%(moon)s from the Moon") % {"moon": moon}


def _next_transits(sky: Chart) -> Iterator[Transit]:
    now, options = sky.instant, sky.options

    def moon_sign(moment: dt.datetime) -> Sign:
        return ephemeris.position(Graha.MOON, moment, options).sign

    # Asking `transits` would work out a whole year of the Moon for this one change.
    leaves = span_around(moon_sign, now, _MOON_STAY, _MOON_STAY / 3).end
    yield Transit(leaves, Graha.MOON, Change.INGRESS, sky.moon.sign.nth(2))
    soon = transits(now, now + _SOON, (*_QUICK, *_SLOW), options)[:_MOST_SOON]
    yield from soon
    for graha in _SLOW:
        ahead = transits(now, now + _LONGEST_STAY, [graha], options)
        if (entry := next(each for each in ahead if each.change is Change.INGRESS)) not in soon:
            yield entry


def _announced(transit: Transit, kundli: Kundli | None, day: Day) -> Item:
    names, local = words(), transit.instant.astimezone(day.clock)
    values = {"graha": names.term(transit.graha), "sign": names.sign(transit.sign)}
    news = {
        Change.INGRESS: _("%(graha)s enters %(sign)s"),
        Change.STATION_RETROGRADE: _("%(graha)s turns retrograde in %(sign)s"),
        Change.STATION_DIRECT: _("%(graha)s turns direct in %(sign)s"),
    }[transit.change]
    # The day after, since chat reads a date at noon and the change may come later than that.
    after = Day(local.date() + dt.timedelta(days=1), day.clock, transit.instant, is_today=False)
    return Item(
        short_date(local.date()),
        clock_time(local.time()),
        (Line(news % values, _counted(kundli, transit.sign) if kundli else ""),),
        _where_is(transit.graha, after),
    )


def _next_antardasha(kundli: Kundli, chart: Chart, day: Day) -> tuple[dt.datetime, Item]:
    start, names = running(chart, day.moment)[1].end, words()
    main, sub = running(chart, start)[1].lords
    news = _("%(graha)s mahadasha begins") if main is sub else _("%(graha)s antardasha begins")
    lords = {"graha": names.term(sub), "main": names.term(main)}
    question = _("What will my %(graha)s antardasha in %(main)s mahadasha be like?") % lords
    return start, Item(date_on(start, kundli.birth.clock), "", (Line(news % lords),), question)
