"""The day, and the place, that a question is about."""

import datetime as dt
import re
from zoneinfo import ZoneInfo

from charts.births.dates import find_date
from charts.births.place import Place
from charts.gazetteer import places
from charts.jyotish.birth import FIRST_YEAR, LAST_YEAR
from charts.person import Location
from chat.voices.reader.cues import Cues
from chat.voices.reader.page import Page
from chat.voices.reader.words import is_everyday

_PLACE_AFTER = re.compile(r"\b(?:in|at|for|near)\s+(?=([^?.!;]{2,60}))", re.IGNORECASE)
LENGTH_DAYS = {"week": 7, "month": 30, "year": 365}
_CAPITAL = Location("New Delhi", 28.6139, 77.209, "Asia/Kolkata")
_MAX_PLACE_WORDS = 3
_MAX_PLACES_TRIED = 8


def today(page: Page) -> dt.date:
    return page.at.astimezone(page.clock).date()


def day_asked(page: Page, cues: Cues) -> dt.date:
    now = today(page)
    if cues.any("date", "weekday"):
        found = find_date(page.brief.question, today=now)
        if found and FIRST_YEAR <= found.year <= LAST_YEAR:
            return found
    offset = next(iter(cues.numbers("day")), 0)
    # Hindi has one word for tomorrow and yesterday; the tense tells them apart.
    backwards = "past" in cues and "future" not in cues and offset > 0
    return now + dt.timedelta(days=-offset if backwards else offset)


def moment_asked(page: Page, cues: Cues) -> dt.datetime:
    """Now, or the middle of the day, month or year that was named."""
    years = [year for year in cues.numbers("year") if FIRST_YEAR <= year <= LAST_YEAR]
    months = cues.numbers("month")
    if "date" in cues or not (years or months):
        day = day_asked(page, cues)
    elif months:
        now = today(page)
        year = years[0] if years else now.year + (months[0] < now.month and "past" not in cues)
        day = dt.date(year, months[0], 15)
    else:
        day = dt.date(years[0], 7, 1)
    return page.at if day == today(page) else dt.datetime.combine(day, dt.time(12), page.clock)


def moment_meant(page: Page, cues: Cues) -> dt.datetime:
    """The same, also reading "next year" and "five years from now"."""
    if cues.fit("span next|previous|many !year !month !date"):
        count = next(iter(cues.numbers("many")), 1)
        length = dt.timedelta(days=LENGTH_DAYS[cues.values("span")[0]] * min(count, 90))
        if "months" in cues:
            length /= 12
        return page.at - length if cues.any("previous", "past") else page.at + length
    return moment_asked(page, cues)


def when(page: Page, moment: dt.date) -> str:
    """ "today", or "on 5 March 2027"."""
    day = moment.astimezone(page.clock).date() if isinstance(moment, dt.datetime) else moment
    return page.say("sky.today") if day == today(page) else page.say("sky.on", day=day)


def verb(page: Page, moment: dt.datetime) -> str:
    """ "is", "was" or "will be"."""
    day, now = moment.astimezone(page.clock).date(), today(page)
    return page.say("sky.is" if day == now else "sky.was" if day < now else "sky.will_be")


def until(page: Page, moment: dt.datetime, day: dt.date | None) -> str:
    """A time, with its date if that is not `day`, and its zone if she has not said where she is."""
    local = moment.astimezone(page.clock)
    time = page.wording.time(local)
    if page.brief.here is None and (page.place is None or page.place_is_assumed):
        time = f"{time} {local.tzname()}"
    return time if local.date() == day else page.say("sky.time_on", time=time, day=local.date())


def place_asked(page: Page) -> Location | None:
    """A town named in the question, else the one last named, else where she lives."""
    remembered = page.brief.thread.get("place")
    page.place = _named_place(page.brief.question) or (remembered and Location(*remembered)) or None
    if page.place:
        page.clock = page.wording.clock = ZoneInfo(page.place.zone)
    return page.place or page.brief.here


def assume_place(page: Page) -> Location:
    """For when nothing says where she is. A reply that depends on it must name it."""
    birth = page.brief.subject.birth if page.brief.subject else None
    known = birth and birth.zone and birth.place
    place = Location(birth.place, birth.lat, birth.lon, birth.zone) if birth and known else _CAPITAL
    page.place, page.place_is_assumed = place, True
    page.clock = page.wording.clock = ZoneInfo(place.zone)
    return place


def names_place(page: Page) -> bool:
    return _named_place(page.brief.question) is not None


def _named_place(question: str) -> Location | None:
    for name in _candidates(question)[:_MAX_PLACES_TRIED]:
        found = places().resolve(name)
        if not isinstance(found, Place) and found.status == "ambiguous" and found.choices:
            found = found.choices[0]  # the reply names it in full, so a wrong guess shows
        if isinstance(found, Place):
            return Location(found.label, found.lat, found.lon, found.zone)
    return None


def _candidates(question: str) -> list[str]:
    """Runs of words that may name a town: what follows "in", then any word that we don't know."""
    found = []
    for match in _PLACE_AFTER.finditer(question):
        words = match[1].replace(",", " ").split()[:_MAX_PLACE_WORDS]
        runs = (words[:length] for length in range(len(words), 0, -1))
        found += [" ".join(run) for run in runs if not is_everyday(run[-1])]
    words = re.findall(r"[^\s?.!,;।'’]{3,}", question)
    return list(dict.fromkeys(found + [word for word in words if not is_everyday(word)]))
