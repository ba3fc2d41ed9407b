"""The panchang of a day, and of the day of birth."""

import datetime as dt
from collections.abc import Sequence

from charts.jyotish.chart import Chart
from charts.jyotish.panchang import Panchang, birth_panchang, limbs_at, panchang, weekday
from charts.jyotish.search import Span, span_around
from chat.voices.reader import days
from chat.voices.reader.cues import Cues
from chat.voices.reader.page import Page
from chat.voices.reader.prose import as_text

_LIMBS = ("tithi", "nakshatra", "yoga", "karana")
_PERIODS = ("rahu_kalam", "yamaganda", "gulika", "abhijit")
_OF_THE_PLACE = (*_PERIODS, "sunrise", "sunset")
_ENTRY = {"yoga": "nitya_yoga", "month": "lunar_month", "sunrise": "", "sunset": ""}
_HOURS_6 = dt.timedelta(hours=6)


def _items(cues: Cues) -> list[str]:
    named = [*cues.values("limb"), *cues.only("nakshatra")]
    return named + (["yoga"] if "yogas" in cues and "yoga" not in named else [])


def of_day(page: Page, cues: Cues) -> None:
    items = _items(cues)
    place = days.place_asked(page)
    local = place or days.assume_place(page)
    day = days.day_asked(page, cues)
    found = panchang(day, local.lat, local.lon, page.clock, page.options)
    page.worked("get_panchang")
    page.moments.append(found.sunrise or dt.datetime.combine(day, dt.time(12), page.clock))
    name = as_text(", ".join(local.name.split(", ")[: 1 if place is None else 2]))

    asked = items or ["tithi", "nakshatra"]
    first, *others = (_sentence(page, found, item) for item in asked)
    is_local = not items or not set(items).isdisjoint(_OF_THE_PLACE)
    key = "almanac.there" if not set(asked).isdisjoint(_OF_THE_PLACE) else "almanac.anywhere"
    page.lead_with([page.say(key, when=days.when(page, day), place=name, sentence=first), *others])
    if not items:
        rest = ("vara", "yoga", "karana", "month", "sunrise", "sunset", "rahu_kalam")
        page.add("almanac.the_rest", place=name)
        page.bullets(_sentence(page, found, item) for item in rest)
    elif items[0] in _LIMBS:
        _rest_of_day(page, found, items[0])
    if place is None and is_local:
        page.add("almanac.assumed", place=name)
    page.paragraph()
    if items[:1] == ["nakshatra"]:
        page.add("placement.star_theme", star=_current(page, found, "nakshatra").value)
    elif entry := _ENTRY.get(items[0], items[0]) if items else "panchang":
        page.lore(f"glossary.{entry}")
    page.working += ["panchang", "glossary.panchang"]
    page.then("panchang" if items else "today", *cues.only("day"))


def _spans(found: Panchang, limb: str) -> Sequence[Span[int]]:
    return found.limbs[limb]


def _current(page: Page, found: Panchang, limb: str) -> Span[int]:
    """What holds now if the day is today, and otherwise at sunrise, as almanacs give it."""
    if found.date != days.today(page):
        return _spans(found, limb)[0]
    return span_around(
        lambda moment: int(getattr(limbs_at(moment, page.options), limb)),
        page.at,
        8 * _HOURS_6,
        _HOURS_6,
    )


def _sentence(page: Page, found: Panchang, item: str) -> str:
    if item in _LIMBS:
        span = _current(page, found, item)
        end = days.until(page, span.end, found.date)
        return page.say(f"almanac.{item}", value=span.value, end=end)
    if item == "paksha":
        waning = _current(page, found, "tithi").value > 15
        return page.say("almanac.waning" if waning else "almanac.waxing")
    if item == "vara":
        return page.say("almanac.vara", value=found.vara)
    if item == "month":
        month = found.month
        key = (
            "adhika" if month.adhika else "month" if month.amanta == month.purnimanta else "months"
        )
        return page.say(f"almanac.{key}", month=month)
    value = getattr(found, item)
    values = {"name": page.say(f"almanac.{item}")}
    if value is None:
        return page.say("almanac.not_kept" if found.sunset else "almanac.no_sunrise", **values)
    if item in _PERIODS:
        return page.say("almanac.period", start=value.start, end=value.end, **values)
    return page.say("almanac.instant", time=value, **values)


def _rest_of_day(page: Page, found: Panchang, limb: str) -> None:
    now, spans = _current(page, found, limb), _spans(found, limb)
    at_sunrise = spans[0]
    if at_sunrise.value != now.value and at_sunrise.end <= page.at:
        name = page.say(f"almanac.value_{limb}", value=at_sunrise.value)
        page.add("almanac.at_sunrise", name=name)
    else:
        following = getattr(limbs_at(now.end + dt.timedelta(minutes=5), page.options), limb)
        page.moments.append(now.end + dt.timedelta(minutes=5))
        page.add("almanac.follows", name=page.say(f"almanac.value_{limb}", value=following))


def of_birth(page: Page, cues: Cues) -> None:
    birth = page.person.birth

    def value(chart: Chart, limb: str) -> int:
        return int(getattr(birth_panchang(birth, chart).limbs, limb))

    def sentence(item: str) -> str:
        if item not in _LIMBS:
            return page.say("almanac.birth_weekday", value=weekday(birth.date))
        values = page.possible(lambda chart: value(chart, item))
        named = [page.say(f"almanac.value_{item}", value=each) for each in values]
        key = "almanac.birth" if len(values) == 1 else "almanac.birth_open"
        return page.say(key, limb=page.say(f"almanac.limb_{item}"), names=named, last=named[-1])

    items = ["tithi" if item in ("paksha", "month") else item for item in _items(cues)]
    page.lead_with([sentence(item) for item in dict.fromkeys(items or ["tithi"])])
    if not items:
        page.bullets(sentence(item) for item in ("vara", "nakshatra", "yoga", "karana"))
    chart = page.kundli.exact
    vara = birth_panchang(birth, chart).vara if chart else weekday(birth.date)
    if vara != weekday(birth.date) and (not items or "vara" in items):
        page.add("almanac.before_sunrise", value=vara)
    page.paragraph()
    page.lore(f"glossary.{_ENTRY.get(items[0], items[0]) if items else 'panchang'}")
    page.working += ["panchang", "glossary.panchang"]


def next_tithi(page: Page, cues: Cues) -> None:
    number = cues.numbers("tithi")[0]
    wanted = (number, number + 15) if number < 15 else (number,)
    days.place_asked(page)
    page.worked("get_panchang")

    def tithi(moment: dt.datetime) -> int:
        return limbs_at(moment, page.options).tithi

    start = days.moment_asked(page, cues)
    step = -_HOURS_6 if "previous" in cues else _HOURS_6
    moments = (start + step * count for count in range(130))
    inside = next(moment for moment in moments if tithi(moment) in wanted)
    span = span_around(tithi, inside, 8 * _HOURS_6, _HOURS_6)
    page.moments.append(inside)
    begins, ends = (days.until(page, edge, None) for edge in (span.start, span.end))
    today = (edge.astimezone(page.clock).date() for edge in (span.start, span.end))
    yes = start.astimezone(page.clock).date() in today if "yes_no" in cues else None
    page.lead("almanac.tithi_runs", yes=yes, value=span.value, start=begins, end=ends)
    page.add("almanac.observance")
    page.paragraph()
    page.lore("glossary.tithi")


def muhurta(page: Page, cues: Cues) -> None:
    of_day(page, cues.plus("limb:abhijit", "limb:rahu_kalam"))
    page.paragraph()
    page.add("almanac.no_muhurta")
