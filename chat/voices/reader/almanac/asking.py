"""What every almanac answer starts from: the place, the day and the festival that are meant."""

import datetime as dt
from collections.abc import Iterable

from charts.jyotish.almanac.days import Site
from charts.subjects import festivals
from charts.subjects.festivals import Kept
from charts.subjects.sheet import Sheet
from charts.subjects.subject import field_at
from chat.question.cues import Cues, cues_of
from chat.question.rules import MAX_CHARACTERS
from chat.question.words import hear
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
    if spoken := _day_just_chosen(page, cues):
        return spoken
    if "day" in cues or (cues.houses and not cues.any("date", "vara")):
        return days.day_asked(page, cues)
    is_past = cues.any("past", "previous") and "stray" not in cues
    named = dates.named(page.brief.question, page.setting.today)
    found = named.days or [dates.coming(page.setting.today, vara) for vara in named.weekdays]
    return found[0] if found and not is_past else days.day_asked(page, cues)


def _day_just_chosen(page: Page, cues: Cues) -> dt.date | None:
    """After a muhurta, "is it in the waxing half?" needs no "that day"."""
    follows = "muhurta" in (page.brief.thread.get("last") or ())
    is_bare = not cues.any("day", "when", "date", "vara", "now", "month", "next")
    is_bare = is_bare and not dates.named(page.brief.question, page.setting.today)
    return days.last_spoken_of(page) if follows and is_bare else None


def day_in(page: Page) -> dt.date | None:
    """The one date that she has just mentioned, which "that day" may mean next."""
    question, today = page.brief.question, page.setting.today
    if "date" not in (cues := cues_of(hear(question[:MAX_CHARACTERS]))):
        return None
    past = dates.past_days(question, today) if cues.any("past", "year") else []
    found = past or dates.named(question, today).days
    return found[0] if len(found) == 1 else None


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
