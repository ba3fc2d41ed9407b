"""A value that she tapped. It comes as data, so her words are not parsed."""

import datetime as dt

from charts.jyotish.dashas import Period
from charts.jyotish.terms import Graha
from charts.jyotish.transits import Change, Transit
from charts.setting import LAST_DAY
from charts.subjects import dashas, placements
from charts.subjects.judgement.areas import AREAS
from charts.subjects.judgement.seasons import month_after
from charts.subjects.pointer import Pointed, Pointer
from chat.question.cues import Cues
from chat.question.query import Query
from chat.voices.reader import passing
from chat.voices.reader.page import Page

_SEASON, _MONTHS = "season", ("1", "12")


def query(about: Pointed) -> Query | None:
    """The kind of question that it is, for its answer, a model's tools and any follow-up."""
    entry, setting = about.entry, about.entry.sheet.setting
    day = f"day:{(setting.date - setting.today).days}"
    match entry.field.key.split("."), about.item:
        case _, Transit(graha=graha, change=change):
            kind, cue = "ingress" if change is Change.INGRESS else "station", f"graha:{graha}"
        case ["dashas", _], Period(lords=lords):
            kind, cue = "dasha", f"level:{len(lords)}"
        case ["dashas", _], _:
            kind, cue = "dasha", "level:1"
        case ["transits", "from_moon"], _ if entry.args == (Graha.MOON,):
            kind, cue = "today", day
        case ["transits", _], _:
            kind, cue = "transit", f"graha:{entry.args[0]}"
        case ["panchang", field], _:
            kind, cue = "panchang", f"limb:{entry.args[0] if entry.args else field}"
        case _:
            return None
    return Query(kind, Cues((cue, day)))


def season_pointer(area: str, start: dt.date, months: int) -> Pointer:
    """To some months of one area, or of life as a whole if `area` is empty."""
    return Pointer(f"{_SEASON}.{area or 'all'}", start, str(months))


def season_query(pointer: Pointer, today: dt.date) -> Query | None:
    """None unless `season_pointer` could have made it."""
    area = pointer.key.removeprefix(f"{_SEASON}.")
    if area == pointer.key or area not in (*AREAS, "all") or pointer.item not in _MONTHS:
        return None
    end = min(month_after(pointer.date, int(pointer.item)) - dt.timedelta(days=1), LAST_DAY)
    start = max(pointer.date, today) if end >= today else pointer.date
    of_area = () if area == "all" else (f"area:{area}",)
    return Query("outlook", Cues(("act:outlook", *of_area, f"between:{start}/{end}")))


def is_of_the_day(asked: Query) -> bool:
    """Whether its usual answer opens with the value. The others would look for it from today."""
    return asked.kind in ("today", "transit", "panchang")


def answer(page: Page, about: Pointed) -> None:
    entry, item = about.entry, about.item
    if isinstance(item, Transit):
        _change(page, item)
    elif isinstance(item, Period):
        page.lead_with([page.item(entry.field, item)])
        _period(page, item.lords)
    elif entry.field is dashas.ends and dashas.lord(entry.sheet, 1).is_open:
        first, last = dashas.ends_if_running(entry.sheet, *entry.args).ends
        page.lead("tapped.if_running", lord=entry.args[0], first=first, last=last)
        page.add("dasha.needs_time")
    else:
        page.lead_with(page.sentences(entry) or [page.say("survey.open")])
        if entry.field is dashas.ends:
            _period(page, entry.args)


def _change(page: Page, change: Transit) -> None:
    page.lead_with([passing.change_sentence(page, change)])
    page.add("tapped.ingress" if change.change is Change.INGRESS else "tapped.station", it=change)
    page.paragraph()
    if change.change is not Change.INGRESS:
        page.lore("glossary.retrograde")
    elif change.instant > page.now and (moon := placements.sign(page.sky(), Graha.MOON).known):
        page.add("sky.that_stay", house=change.sign.counted_from(moon))
        page.lore(f"gochar.{change.graha}.{change.sign.counted_from(moon)}")
    else:
        page.add("sky.manner", graha=change.graha, sign=change.sign)


def _period(page: Page, lords: tuple[Graha, ...]) -> None:
    page.paragraph()
    if len(lords) == 3:
        page.lore("glossary.pratyantardasha")
    elif len(lords) == 2:
        page.lore(f"antardasha.{lords[0]}.{lords[1]}")
    else:
        page.lore(f"mahadasha.{lords[0]}")
