"""The day's panchang as items to ask about."""

from collections.abc import Callable, Sequence

from django.utils.translation import gettext as _

from charts.jyotish.panchang import Panchang
from charts.jyotish.search import Span
from charts.wording import between, month_fact, words
from chat.today.day import Day, Item, Line


def limbs(found: Panchang, day: Day) -> list[Item]:
    names, month, when = words(), month_fact([found.month]), {"when": day.when}

    def lines(spans: Sequence[Span[int]], name: Callable[[int], str]) -> tuple[Line, ...]:
        return tuple(
            Line(
                name(span.value),
                _("until %(time)s") % {"time": day.time(span.end)},
                day.now_badge(span.start, span.end) if len(spans) > 1 else "",
            )
            for span in spans
        )

    return [
        Item(
            _("Tithi"),
            _("lunar day; Shukla waxes, Krishna wanes"),
            lines(found.limbs["tithi"], names.tithi),
            _("What is the tithi %(when)s?") % when,
        ),
        Item(
            _("Nakshatra"),
            _("the Moon's star"),
            lines(found.limbs["nakshatra"], names.nakshatra),
            _("What is the nakshatra %(when)s?") % when,
        ),
        Item(
            _("Yoga"),
            _("Sun and Moon joined"),
            lines(found.limbs["yoga"], names.nitya_yoga),
            _("What is the nitya yoga %(when)s?") % when,
        ),
        Item(
            _("Karana"),
            _("half a lunar day"),
            lines(found.limbs["karana"], names.karana),
            _("What is the karana %(when)s?") % when,
        ),
        Item(
            month.term,
            month.meaning,
            (Line(month.value, month.detail),),
            _("Which lunar month is it %(when)s?") % when,
        ),
    ]


def hours(found: Panchang, day: Day) -> list[Item]:
    """Sunrise, sunset and the periods cut from daylight, as far as the day has them."""
    when, pause = {"when": day.when}, _("a customary pause")
    horizon = (
        (_("Sunrise"), found.sunrise, _("When is sunrise %(when)s?")),
        (_("Sunset"), found.sunset, _("When is sunset %(when)s?")),
    )
    periods = (
        (_("Rahu kalam"), pause, found.rahu_kalam, _("When is Rahu kalam %(when)s?")),
        (_("Yamaganda"), pause, found.yamaganda, _("When is Yamaganda %(when)s?")),
        (_("Gulika"), pause, found.gulika, _("When is Gulika %(when)s?")),
        (_("Abhijit"), _("a favoured time"), found.abhijit, _("When is Abhijit %(when)s?")),
    )
    items = [Item(term, "", (Line(day.time(at)),), ask % when) for term, at, ask in horizon if at]
    for term, meaning, period, ask in periods:
        if period:
            times = between(day.time(period.start), day.time(period.end))
            line = Line(times, badge=day.now_badge(period.start, period.end))
        elif found.sunset:
            line = Line(_("Not used on Wednesdays"))
        else:
            continue
        items.append(Item(term, meaning, (line,), ask % when))
    return items
