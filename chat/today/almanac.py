"""The day's panchang as items to ask about."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from charts.subjects import panchang
from charts.subjects.birth_panchang.show import month_fact
from charts.subjects.pointer import Pointer
from chat.today.day import Day, Item, Line


def limbs(day: Day) -> Iterator[Item]:
    tithi = _("lunar day; Shukla waxes, Krishna wanes")
    for name, term, meaning, question in (
        ("tithi", _("Tithi"), tithi, _("What is the tithi %(when)s?")),
        ("nakshatra", _("Nakshatra"), _("the Moon's star"), _("What is the nakshatra %(when)s?")),
        ("yoga", _("Yoga"), _("Sun and Moon joined"), _("What is the nitya yoga %(when)s?")),
        ("karana", _("Karana"), _("half a lunar day"), _("What is the karana %(when)s?")),
    ):
        spans = panchang.limbs(day.sheet, name).sure()
        lines = tuple(
            Line(
                day.words.name(span.value, panchang.NAMED_AS[name]),
                _("until %(time)s") % {"time": day.time(span.end)},
                day.now_badge(span.start, span.end) if len(spans) > 1 else "",
            )
            for span in spans
        )
        about = Pointer.to(panchang.limb.entry(day.sheet, name))
        yield Item(term, meaning, lines, day.ask(question), about)
    entry = panchang.month.entry(day.sheet)
    month, question = month_fact(entry.value, day.words), _("Which lunar month is it %(when)s?")
    line = Line(month.value, month.detail)
    yield Item(month.term, month.meaning, (line,), day.ask(question), Pointer.to(entry))


def hours(day: Day) -> Iterator[Item]:
    """Sunrise, sunset and the periods cut from daylight, as far as the day has them."""
    for name, term, question in (
        ("sunrise", _("Sunrise"), _("When is sunrise %(when)s?")),
        ("sunset", _("Sunset"), _("When is sunset %(when)s?")),
    ):
        event = panchang.horizon.entry(day.sheet, name)
        if (at := event.value.known) is None:
            return
        yield Item(term, "", (Line(day.time(at)),), day.ask(question), Pointer.to(event))
    pause = _("a customary pause")
    for name, term, meaning, question in (
        ("rahu_kalam", _("Rahu kalam"), pause, _("When is Rahu kalam %(when)s?")),
        ("yamaganda", _("Yamaganda"), pause, _("When is Yamaganda %(when)s?")),
        ("gulika", _("Gulika"), pause, _("When is Gulika %(when)s?")),
        ("abhijit", _("Abhijit"), _("a favoured time"), _("When is Abhijit %(when)s?")),
    ):
        entry, line = panchang.period.entry(day.sheet, name), Line(_("Not used on Wednesdays"))
        if period := entry.value.known:
            between = day.words.between(day.time(period.start), day.time(period.end))
            line = Line(between, badge=day.now_badge(period.start, period.end))
        yield Item(term, meaning, (line,), day.ask(question), Pointer.to(entry))
