"""The day, and the place, that a question is about."""

import datetime as dt
from collections.abc import Iterator
from zoneinfo import ZoneInfo

from charts.births.dates import find_date
from charts.births.place import Place
from charts.gazetteer import places
from charts.jyotish.birth import FIRST_YEAR, LAST_YEAR
from charts.language.naming import as_text
from charts.language.sentences import split
from charts.person import Location
from charts.setting import CAPITAL
from charts.subjects.sheet import Sheet
from chat.question.cues import Cues
from chat.question.towns import towns_in
from chat.voices.reader.page import Page

LENGTH_DAYS = {"week": 7, "month": 30, "year": 365}


def day_asked(page: Page, cues: Cues) -> dt.date:
    now = page.setting.today
    if cues.any("date", "weekday"):
        found = find_date(page.brief.question, today=now)
        if found and FIRST_YEAR <= found.year <= LAST_YEAR:
            return found
    if cues.fit("that_day !day !now !date") and (spoken := last_spoken_of(page)):
        return spoken
    offset = next(iter(cues.numbers("day")), 0)
    # Hindi has one word for tomorrow and yesterday; the tense tells them apart.
    backwards = "past" in cues and "future" not in cues and offset > 0
    return now + dt.timedelta(days=-offset if backwards else offset)


def last_spoken_of(page: Page) -> dt.date | None:
    offered = page.brief.thread.get("plan", {}).get("offered")
    return dt.date.fromisoformat(offered[-1]) if offered else None


def moment_asked(page: Page, cues: Cues) -> dt.datetime:
    """Now, or the middle of the day, month or year that was named."""
    years = [year for year in cues.numbers("year") if FIRST_YEAR <= year <= LAST_YEAR]
    months = cues.numbers("month")
    # The month or year of her birth is read from her birth onwards.
    born = page.known.birth.date if page.known else dt.date.min
    if "date" in cues or not (years or months):
        day = day_asked(page, cues)
    elif months:
        now = page.setting.today
        year = years[0] if years else now.year + (months[0] < now.month and "past" not in cues)
        day = dt.date(year, months[0], 15)
        day = max(day, born) if born.replace(day=15) == day else day
    else:
        day = dt.date(years[0], 7, 1)
        day = max(day, born) if born.year == day.year else day
    return page.setting.on(day).at


def moment_meant(page: Page, cues: Cues) -> dt.datetime:
    """The same, also reading "next year" and "five years from now"."""
    if cues.fit("span next|previous|many !year !month !date"):
        count = next(iter(cues.numbers("many")), 1)
        length = dt.timedelta(days=LENGTH_DAYS[cues.values("span")[0]] * min(count, 90))
        if "months" in cues:
            length /= 12
        return page.now - length if cues.any("previous", "past") else page.now + length
    return moment_asked(page, cues)


def is_before_birth(page: Page, cues: Cues) -> bool:
    day = moment_meant(page, cues).astimezone(page.setting.clock).date()
    # Where she was born it may already be tomorrow.
    return page.known is not None and day != page.setting.today and day < page.known.birth.date


def when(page: Page, moment: dt.date) -> str:
    """ "today", or "on 5 March 2027"."""
    day = (
        moment.astimezone(page.setting.clock).date() if isinstance(moment, dt.datetime) else moment
    )
    return page.say("sky.today") if day == page.setting.today else page.say("sky.on", day=day)


def now_or_when(page: Page, sheet: Sheet) -> str:
    return when(page, sheet.setting.date) if sheet.setting.moment else page.say("sky.now")


def verb(page: Page, moment: dt.datetime) -> str:
    """ "is", "was" or "will be"."""
    day, now = moment.astimezone(page.setting.clock).date(), page.setting.today
    return page.say("sky.is" if day == now else "sky.was" if day < now else "sky.will_be")


def until(page: Page, moment: dt.datetime, day: dt.date | None) -> str:
    """A time, with its date if that is not `day`, and its zone if she has not said where she is."""
    local = moment.astimezone(page.setting.clock)
    time = page.wording.time(local)
    if page.brief.setting.place is None and (page.place is None or page.place_is_assumed):
        time = f"{time} {local.tzname()}"
    return time if local.date() == day else page.say("sky.time_on", time=time, day=local.date())


def go_where_asked(page: Page) -> None:
    """To a town named in the question, else the one last named."""
    remembered = page.brief.thread.get("place")
    if place := _named_place(page.brief.question) or (remembered and Location(*remembered)):
        page.move_to(place)


def assume_place(page: Page) -> None:
    """Where none is known, take a town that keeps her clock, so that her day stays the same."""
    if page.setting.place is None:
        offset = page.now.astimezone(page.setting.clock).utcoffset()
        towns = filter(None, _likely_towns(page))
        alike = (t for t in towns if page.now.astimezone(ZoneInfo(t.zone)).utcoffset() == offset)
        page.move_to(next(alike, CAPITAL), assumed=True)


def _likely_towns(page: Page) -> Iterator[Location | None]:
    if page.brief.subject and (birth := page.brief.subject.birth).zone and birth.place:
        yield Location(birth.place, birth.lat, birth.lon, birth.zone)
    yield CAPITAL
    yield _town(page.setting.clock.key.rpartition("/")[2].replace("_", " "))


def place_name(page: Page) -> str:
    assert page.setting.place is not None
    return as_text(
        ", ".join(page.setting.place.name.split(", ")[: 1 if page.place_is_assumed else 2])
    )


def own_up(page: Page) -> None:
    """A reply that depends on an assumed place must name it."""
    if page.place_is_assumed:
        page.add("almanac.assumed", place=place_name(page))


def names_place(page: Page) -> bool:
    return _named_place(page.brief.question) is not None


def _named_place(question: str) -> Location | None:
    """In a story, the town of the sentence that asks comes before any other."""
    asking = " ".join(each for each in split(question) if "?" in each)
    towns = (each for text in (asking, question) for each in towns_in(text, places()))
    return next(filter(None, (_town(each.typed) for each in towns)), None)


def _town(name: str) -> Location | None:
    found = places().resolve(name)
    if not isinstance(found, Place) and found.status == "ambiguous" and found.choices:
        # The reply names it in full, so a wrong guess shows.
        found = max(found.choices, key=lambda place: place.population)
    return (
        Location(found.label, found.lat, found.lon, found.zone)
        if isinstance(found, Place)
        else None
    )
