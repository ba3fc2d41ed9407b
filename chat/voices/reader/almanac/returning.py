"""What comes round by the Moon: a month, a star, a tithi of a month, a birthday, a shraddha."""

import datetime as dt
from collections.abc import Callable, Sequence

from charts.jyotish.almanac import personal, seasons
from charts.jyotish.almanac.days import DAY, Site
from charts.jyotish.angles import STAR, TITHI
from charts.jyotish.panchang import weekday
from charts.jyotish.terms import Graha
from charts.setting import LAST_DAY
from charts.subjects import festivals
from charts.subjects.hours.telling import stretch
from charts.subjects.sheet import Missing
from chat.question.cues import Cues
from chat.voices.reader.almanac import asking, dates
from chat.voices.reader.page import Page

_THURSDAY, _SUNDAY = 4, 0


def month(page: Page, cues: Cues) -> None:
    site, today = asking.settle_place(page), page.setting.today
    start = max(dates.named(page.brief.question, today).first or today, today)
    number, reckoning, name = _month_named(page, cues)
    found = seasons.coming_month(number, reckoning, site, start)
    if varas := cues.numbers("vara"):
        each = [day.date for day in site.days(found.start, found.end) if day.vara == varas[0]]
        page.lead("calendar.weekdays", name=name, count=len(each), vara=varas[0], days=each)
    else:
        first, last = asking.dated(page, found.start), asking.dated(page, found.end)
        page.lead(
            "calendar.lasts", name=page.say("calendar.month", name=name), first=first, last=last
        )
    if reckoning != "solar":
        other = "amanta" if reckoning == "purnimanta" else "purnimanta"
        # The two share a waxing fortnight, which opens the one and closes the other.
        shared = found.start if reckoning == "amanta" else found.end
        found = seasons.coming_month(number, other, site, shared)
        _other_reckoning(
            page, reckoning, page.say("calendar.span", first=found.start, last=found.end)
        )


def _month_named(page: Page, cues: Cues) -> tuple[int, str, str]:
    """Its number, its reckoning and its name. Hindi speakers count from the full moon."""
    if solar := cues.numbers("solar"):
        return solar[0], "solar", page.wording.name(solar[0], "tamil_month")
    number = cues.numbers("lunar")[0]
    reckoning = "amanta" if page.brief.lang == "en" else "purnimanta"
    return number, reckoning, page.wording.lunar_month(number)


def _other_reckoning(page: Page, reckoning: str, days: str) -> None:
    page.add("calendar.south" if reckoning == "amanta" else "calendar.north")
    page.add("calendar.other_reckoning", days=days)


def star(page: Page, cues: Cues) -> None:
    """When the Moon is next in it, or on which Thursdays or Sundays, as for Guru Pushya."""
    site, today, number = asking.settle_place(page), page.setting.today, cues.numbers("star")[0]
    named = dates.named(page.brief.question, today)
    first = max(named.first or next(iter(named.days), today), today)
    by_graha = {Graha.JUPITER: _THURSDAY, Graha.SUN: _SUNDAY}
    if varas := [by_graha[graha] for graha in cues.grahas if graha in by_graha]:
        days = site.days(first, min(named.last or LAST_DAY, first + 365 * DAY))
        found = [
            day.date
            for day in days
            if weekday(day.date) == varas[0]
            and any(s.value == number for s in STAR.between(day.sunrise, day.end, site.options))
        ]
        key = "calendar.star_days" if found else "calendar.no_star_days"
        page.lead(key, star=number, vara=varas[0], days=found or "")
    else:
        after = page.now if first == today else site.day(first).sunrise
        span = STAR.next(number, after, site.options)
        page.moments.append(span.start + (span.end - span.start) / 2)
        page.lead("calendar.star", star=number, times=stretch(page.wording, span, today))


def anniversary(page: Page, cues: Cues) -> None:
    site = asking.settle_place(page)
    if cues.any("star_birthday", "tithi_birthday"):
        _birthday(page, cues)
    elif cues.fit("lunar|solar lunar_day|tithi"):
        _of_tithi(page, cues, site)
    elif past := dates.past_days(page.brief.question, page.setting.today):
        _of_date(page, cues, site, past[0])
    else:
        page.lead("calendar.which_day")
        return
    asking.own_up(page)


def _in_year(
    page: Page, cues: Cues, find: Callable[[int], Sequence[dt.date]], since: int = 0
) -> list[dt.date]:
    """In the year that she named, or else the coming one."""
    today = page.setting.today
    years = [year for year in cues.numbers("year") if max(since, 1800) < year <= LAST_DAY.year]
    years = [year for year in years if since or year >= today.year or "stray" not in cues]
    if cues.fit("span:year next"):
        years.append(today.year + 1)
    if years and (found := find(years[-1])):
        return list(found)
    start = dt.date(years[-1], 1, 1) if years else today
    return [day for step in range(3) for day in find(start.year + step) if day >= start][:1]


def _on(page: Page, name: str, found: Sequence[dt.date], conjunction: str = "and") -> None:
    each = [asking.dated(page, day) for day in found]
    told = page.wording.format_field(each, "or" if conjunction == "or" else "")
    tense = "was" if found[-1] < page.setting.today else "on"
    asking.lead_there(page, [page.say(f"calendar.{tense}", name=name, days=told)])


def _birthday(page: Page, cues: Cues) -> None:
    by = "star_birthday" if "star_birthday" in cues else "tithi_birthday"
    field, sheet, born = getattr(festivals, by), page.sheet, page.person.birth.date.year
    if not (options := field(sheet, page.setting.today.year).options):
        raise Missing("time")
    found = [
        day
        for at in range(len(options))
        for day in _in_year(page, cues, lambda year, at=at: field(sheet, year).options[at][2], born)  # type: ignore[misc]
    ]
    _on(page, page.say(f"calendar.{by}"), sorted(set(found)), "or")
    if len(options) > 1:
        page.add("calendar.by_the_time")
    if by == "star_birthday":
        page.add("calendar.star_rule")
    elif len(options) == 1:
        name = page.say("festivals.named.tithi", month=options[0][0], tithi=options[0][1])
        page.add("calendar.of_tithi", name=name)


def _of_tithi(page: Page, cues: Cues, site: Site) -> None:
    number, reckoning, name = _month_named(page, cues)
    tithi = (*cues.numbers("lunar_day"), *cues.numbers("tithi"))[0]
    is_rite = cues.any("ancestral", "for_ancestors")
    halves = (
        [0] if tithi >= 15 or "half:waxing" in cues else [15] if "half:waning" in cues else [0, 15]
    )

    def find(tithi: int, by: str) -> list[dt.date]:
        amanta = (number - 2) % 12 + 1 if by == "purnimanta" and tithi > 15 else number
        how = {"ancestral": is_rite, "solar": by == "solar"}
        return _in_year(page, cues, lambda y: personal.anniversaries(site, amanta, tithi, y, **how))

    for each in (tithi + half for half in halves):
        found = find(each, reckoning)
        _on(page, page.say("calendar.tithi_in", tithi=each, month=name), found)
        span = TITHI.next(each, site.day(found[0] - DAY).sunrise, site.options)
        page.moments.append(span.start + (span.end - span.start) / 2)
        page.write(asking.sentence(page, page.say("festivals.tithi.clause", it=span)))
        if each > 15 and reckoning != "solar":
            other = find(each, "amanta" if reckoning == "purnimanta" else "purnimanta")
            _other_reckoning(page, reckoning, asking.dated(page, *other))
    page.add("calendar.by_afternoon" if is_rite else "calendar.by_sunrise")


def _of_date(page: Page, cues: Cues, site: Site, date: dt.date) -> None:
    is_rite = "ancestral" in cues
    start, end = (dt.datetime.combine(date, at, site.clock) for at in (dt.time.min, dt.time.max))
    for at, span in enumerate(TITHI.between(start, end, site.options)):
        number, tithi = personal.tithi_of(span.start, site.options)

        def find(year: int, number: int = number, tithi: int = tithi) -> list[dt.date]:
            return personal.anniversaries(site, number, tithi, year, ancestral=is_rite)

        found = _in_year(page, cues, find, date.year)
        if at:
            told = asking.dated(page, *found)
            page.add("calendar.if_later", time=page.wording.time(span.start), days=told)
        else:
            _on(page, page.say("calendar.shraddha" if is_rite else "calendar.anniversary"), found)
            name = page.say("festivals.named.tithi", month=number, tithi=tithi)
            page.add("calendar.of_tithi", name=name)
    page.add("calendar.by_afternoon" if is_rite else "calendar.by_sunrise")
