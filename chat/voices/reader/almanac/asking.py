"""What every almanac answer starts from: the place, the day and the festival that are meant."""

import datetime as dt
from collections.abc import Iterable

from charts.jyotish.almanac.days import Site
from charts.subjects import festivals
from charts.subjects.festivals import Kept
from charts.subjects.sheet import Sheet
from charts.subjects.subject import field_at
from chat.question.cues import Cues
from chat.voices.reader import days
from chat.voices.reader.almanac import dates
from chat.voices.reader.page import Page


def settle_place(page: Page) -> Site:
    days.go_where_asked(page)
    days.assume_place(page)
    return site_of(page)


def site_of(page: Page) -> Site:
    return festivals.site(page.sky()).one


def sheet_on(page: Page, day: dt.date) -> Sheet:
    return page.sky(page.setting.on(day).at)


def called(cues: Cues, *starts: str) -> list[str]:
    """The values named under these keys, less any that only says where to look for another."""
    keys = [key for key in cues.values("called") if key.startswith(starts)]
    return [key for key in keys if not any(other.startswith(f"{key}.") for other in keys)]


def kept_from(page: Page, key: str, day: dt.date) -> Kept:
    """The first, on or after that day, of the festival or the Ekadashi with this key."""
    field, (spelled,) = field_at(key)
    argument = int(spelled) if field is festivals.ekadashi else spelled
    found: Kept = field(sheet_on(page, day), argument).one
    return found


def festival_named(page: Page, cues: Cues) -> Kept | None:
    """The coming one, or that of the year or month named."""
    if not (keys := called(cues, "festivals.date.", "festivals.ekadashi.")):
        return None
    today = page.setting.today
    first = dates.named(page.brief.question, today).first
    return kept_from(page, keys[0], max(first or today, today))


def the_day(page: Page, cues: Cues) -> dt.date:
    """A festival can name it: "Bhadra on Raksha Bandhan"."""
    if not cues.any("day", "date") and (festival := festival_named(page, cues)):
        return festival.date
    if spoken := day_spoken_of(page, cues):
        return spoken
    if "day" in cues or not cues.any("date", "vara"):
        return days.day_asked(page, cues)
    is_past = cues.any("past", "previous") and "stray" not in cues
    named = dates.named(page.brief.question, page.setting.today)
    found = named.days or [dates.coming(page.setting.today, vara) for vara in named.weekdays]
    return found[0] if found and not is_past else days.day_asked(page, cues)


def day_spoken_of(page: Page, cues: Cues) -> dt.date | None:
    """The day just chosen, in "is that day a Chaturthi?" and "is it in the waxing half?"."""
    thread = page.brief.thread
    offered = thread.get("plan", {}).get("offered")
    if not offered or cues.any("date", "vara", "now", "month", "next"):
        return None
    follows = "muhurta" in (thread.get("last") or ()) and not cues.any("day", "when")
    return dt.date.fromisoformat(offered[-1]) if follows or "that_day" in cues else None


def dated(page: Page, *found: dt.date) -> str:
    """With their weekdays."""
    return page.wording.join(page.say("day.dated", day=day) for day in found)


def lead_there(page: Page, sentences: Iterable[str], yes: bool | None = None) -> None:
    """The place is named first if she named it. One that was assumed is owned up to later."""
    first, *rest = sentences
    if page.place and not page.place_is_assumed and not page.gist():
        first = page.say("calendar.there", place=days.place_name(page), sentence=first)
    page.lead_with([first, *rest], yes)


def own_up(page: Page) -> None:
    if page.place_is_assumed:
        page.paragraph()
        page.add_once("calendar.assumed", place=days.place_name(page))


def sentence(page: Page, clause: str) -> str:
    return page.say("grammar.sentence", clause=clause)
