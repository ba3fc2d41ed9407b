"""The birth at a glance, its almanac, and how far its time could be out."""

import datetime as dt

from django.utils.translation import gettext as _

from charts.jyotish import ephemeris
from charts.jyotish.birth import Birth
from charts.jyotish.certainty import certainty, nakshatras_of_day, signs_of_day
from charts.jyotish.kundli import Kundli
from charts.jyotish.panchang import birth_panchang, lunar_month, weekday
from charts.jyotish.terms import Graha
from charts.language.names import degrees
from charts.wording import Fact, between, clock_time, dated_time, either, month_fact, words

# Recorded times are commonly rounded to five minutes.
CLOSE = dt.timedelta(minutes=5)


def headlines(kundli: Kundli) -> list[Fact]:
    """The lagna, if it is known, then the Moon's sign and nakshatra, and the Sun's sign."""
    names, charts = words(), kundli.charts
    pada = kundli.exact and kundli.exact.moon.pada
    facts = [
        Fact(_("Rashi"), _("Moon sign"), either(names.sign(each.moon.sign) for each in charts)),
        Fact(
            _("Nakshatra"),
            _("birth star"),
            either(names.nakshatra(each.moon.nakshatra) for each in charts),
            _("pada (quarter) %(number)s") % {"number": pada} if pada else "",
        ),
        Fact(_("Surya"), _("Sun sign"), either(names.sign(c.sign(Graha.SUN)) for c in charts)),
    ]
    if kundli.exact and (lagna := kundli.exact.lagna):
        facts.insert(0, Fact(names.term("lagna"), _("rising sign"), names.sign(lagna.sign)))
    return facts


def almanac(kundli: Kundli) -> list[Fact]:
    names, birth = words(), kundli.birth
    found = [birth_panchang(birth, chart) for chart in kundli.charts]
    limbs, sunrise = [each.limbs for each in found], found[0].sunrise
    civil = names.vara(weekday(birth.date))
    days = [Fact(_("Weekday"), _("by the calendar"), civil)]
    if kundli.exact:
        days.append(Fact(_("Vara"), _("the day from sunrise"), names.vara(found[0].vara)))
    ends = dict.fromkeys((kundli.charts[0].instant, kundli.charts[-1].instant))
    return [
        *days,
        Fact(_("Tithi"), _("lunar day"), either(names.tithi(at.tithi) for at in limbs)),
        Fact(_("Yoga"), _("Sun and Moon joined"), either(names.nitya_yoga(a.yoga) for a in limbs)),
        Fact(_("Karana"), _("half a lunar day"), either(names.karana(at.karana) for at in limbs)),
        month_fact(lunar_month(instant, kundli.options) for instant in ends),
        Fact(_("Sunrise"), "", clock_time(sunrise.time()) if sunrise else _("None that day")),
    ]


def intervals(kundli: Kundli) -> list[Fact]:
    """The clock times between which each value holds. Empty with no birth time."""
    names, birth, sure = words(), kundli.birth, certainty(kundli)
    if sure is None or (born := birth.instant) is None:
        return []
    named = (
        (names.term("lagna"), names.sign(sure.lagna.value), sure.lagna),
        (_("Navamsa lagna"), names.sign(sure.navamsa_lagna.value), sure.navamsa_lagna),
        (_("Birth star"), names.nakshatra(sure.moon_nakshatra.value), sure.moon_nakshatra),
    )
    close = _("Close to a change: five minutes could alter it.")
    facts = []
    for term, value, span in named:
        margin = min(born - span.start, span.end - born)
        # Rounded inwards, so that the value holds at both of the minutes shown.
        first = min(span.start + dt.timedelta(seconds=59), born)
        hours = _hours(first, max(span.end - dt.timedelta(seconds=1), born), birth)
        facts.append(Fact(f"{term}: {value}", "", hours, close if margin < CLOSE else ""))
    return facts


def moon_through_the_day(kundli: Kundli) -> list[Fact]:
    """Each sign and nakshatra of the Moon on the day of birth, with the changeover."""
    names, birth = words(), kundli.birth
    signs = [(names.sign(span.value), span) for span in signs_of_day(kundli)]
    stars = [(names.nakshatra(span.value), span) for span in nakshatras_of_day(kundli)]
    facts = []
    for term, spans in ((_("Moon sign"), signs), (_("Birth star"), stars)):
        for value, span in spans:
            hours = _hours(span.start, span.end, birth)
            facts.append(Fact(f"{term}: {value}", "", hours if len(spans) > 1 else _("All day")))
    return facts


def ayanamsa(kundli: Kundli) -> str:
    return degrees(ephemeris.ayanamsa_deg(kundli.charts[0].instant, kundli.options))


def _hours(start: dt.datetime, end: dt.datetime, birth: Birth) -> str:
    """Both ends are dated if either falls outside the day of birth."""
    ends = [each.astimezone(birth.clock) for each in (start, end)]
    if all(each.date() == birth.date for each in ends):
        return between(*(clock_time(each.time()) for each in ends))
    return between(*map(dated_time, ends))
