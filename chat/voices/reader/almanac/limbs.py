"""The panchang of a day, and of the day of birth."""

from charts.jyotish.search import Span
from charts.jyotish.terms import Graha
from charts.subjects import birth_panchang, panchang, placements
from charts.subjects.sheet import Sheet
from chat.question.cues import Cues
from chat.voices.reader import days
from chat.voices.reader.almanac import asking
from chat.voices.reader.page import Page

OF_THE_PLACE = frozenset({*panchang.PERIODS, "sunrise", "sunset"})
SHORT_QUESTION = 12  # words; in a longer message, a tense or a year may belong to the story
_ENTRY = {"yoga": "nitya_yoga", "month": "lunar_month"}


def _items(cues: Cues) -> list[str]:
    named = [*cues.values("limb"), *cues.only("nakshatra")]
    if "graha:sun" in cues or not named:
        named += ["sunrise"] * ("rising" in cues) + ["sunset"] * ("setting" in cues)
    named += ["tithi"] * ("lunar_day" in cues and not named) + ["paksha"] * (
        "half" in cues and not named
    )
    named = list(dict.fromkeys(named))
    # "Which day" asks for the weekday only if it asks for nothing else.
    named = [each for each in named if each != "vara"] or named
    return named + (["yoga"] if "yogas" in cues and "yoga" not in named else [])


def _glossary_key(items: list[str]) -> str:
    return f"glossary.{_ENTRY.get(items[0], items[0]) if items else 'panchang'}"


def of_day(page: Page, cues: Cues) -> None:
    items = _items(cues)
    days.go_where_asked(page)
    days.assume_place(page)
    day, place = asking.the_day(page, cues), days.place_name(page)
    sheet = page.sky(page.setting.on(day).at)

    first, *others = (sentence(page, sheet, item) for item in items or ["tithi", "nakshatra"])
    is_local = not OF_THE_PLACE.isdisjoint(items)
    key = "almanac.there" if is_local else "almanac.anywhere"
    told = [page.say(key, when=days.when(page, day), place=place, sentence=first), *others]
    # In "nuakhai tithi this year", the word that we don't know is a festival.
    is_sought = items == ["tithi"] and cues.fit("span:year !dated !that_day")
    if (is_sought or not items) and cues.fit("stray !panchang !that_day") and page.brief.question:
        page.lead("calendar.not_listed")  # she named something, and it was not this
        page.paragraph()
        for each in told:
            page.write(each)
        page.then("panchang", "panchang")
        return
    page.lead_with(told, _as_supposed(sheet, cues))
    if not items:
        _unseen(page, sheet, "tithi")
        _unseen(page, sheet, "nakshatra")
        rest = ("vara", "yoga", "karana", "month", "sunrise", "sunset", "rahu_kalam")
        page.add("almanac.the_rest", place=place)
        page.bullets(sentence(page, sheet, item) for item in rest)
    elif items[0] in panchang.NAMED_AS:
        _rest_of_day(page, sheet, items[0])
    if is_local or not items:
        days.own_up(page)
    if items[:1] == ["nakshatra"]:
        page.paragraph()
        page.add("placement.star_theme", star=panchang.limb(sheet, "nakshatra").one.value)
    else:
        page.explain(_glossary_key(items))
    page.then("panchang" if items else "today", *cues.only("day"))


def _as_supposed(sheet: Sheet, cues: Cues) -> bool | None:
    """ "Is today Ashtami?" """
    if not cues.fit("yes_no lunar_day !or !not"):
        return None
    return panchang.limb(sheet, "tithi").one.value % 15 in cues.numbers("lunar_day")


def sentence(page: Page, sheet: Sheet, item: str) -> str:
    if item in panchang.NAMED_AS:
        entry = panchang.limb.entry(sheet, item)
        end = days.until(page, _noted(page, entry.value.one).end, sheet.setting.date)
        return page.say("almanac.until", clause=entry.clauses(page.wording)[0], end=end)
    if item == "paksha":
        waning = _noted(page, panchang.limb(sheet, "tithi").one).value > 15
        return page.say("almanac.waning" if waning else "almanac.waxing")
    if item == "vara":
        return page.say("almanac.vara", value=panchang.vara(sheet).one)
    if item == "month":
        month = panchang.month(sheet).one
        key = (
            "adhika" if month.adhika else "month" if month.amanta == month.purnimanta else "months"
        )
        return page.say(f"almanac.{key}", month=month)
    field = panchang.period if item in panchang.PERIODS else panchang.horizon
    if field(sheet, item).one is None:
        has_daylight = panchang.period(sheet, "rahu_kalam").one is not None
        key = "almanac.not_kept" if has_daylight else "almanac.no_sunrise"
        return page.say(key, name=page.wording.term(item))
    return page.state(field, item, sheet=sheet)


def _noted(page: Page, span: Span[int]) -> Span[int]:
    """The gate must know of a moment at which it holds."""
    if not span.start <= page.now < span.end:
        page.moments.append(span.start + (span.end - span.start) / 2)
    return span


def _name(page: Page, limb: str, span: Span[int]) -> str:
    return page.wording.name(_noted(page, span).value, panchang.NAMED_AS[limb])


def _rest_of_day(page: Page, sheet: Sheet, limb: str) -> None:
    at_sunrise = panchang.limbs(sheet, limb).one[0]
    if at_sunrise.value != panchang.limb(sheet, limb).one.value:
        page.add("almanac.at_sunrise", name=_name(page, limb, at_sunrise))
    else:
        page.add("almanac.follows", name=_name(page, limb, panchang.limb_after(sheet, limb).one))
    if limb != "karana":  # one of those comes and goes on most days
        _unseen(page, sheet, limb)


def _unseen(page: Page, sheet: Sheet, limb: str) -> None:
    for span in panchang.unseen(sheet, limb).one:
        start, end = (days.until(page, edge, sheet.setting.date) for edge in (span.start, span.end))
        page.add("almanac.unseen", name=_name(page, limb, span), start=start, end=end)


def of_birth(page: Page, cues: Cues) -> None:
    weekday = birth_panchang.weekday(page.sheet).one
    entries = {each.key.split(".")[1]: each for each in birth_panchang.SUBJECT.entries(page.sheet)}
    entries["nakshatra"] = placements.nakshatra.entry(page.sheet, Graha.MOON)

    def sentence(item: str) -> str:
        if item in entries:
            return page.state(entries[item].field, *entries[item].args)
        return page.say("almanac.birth_weekday", value=weekday)

    items = ["tithi" if item in ("paksha", "month") else item for item in _items(cues)]
    page.lead_with([sentence(item) for item in dict.fromkeys(items or ["tithi"])])
    if not items:
        rest = (entries[item] for item in ("nakshatra", "yoga", "karana"))
        page.bullets([sentence("vara"), *page.sentences(*rest)])
    vara = birth_panchang.vara(page.sheet).known
    if vara not in (None, weekday) and (not items or "vara" in items):
        page.add("almanac.before_sunrise", value=vara)
    page.explain(_glossary_key(items))


def next_tithi(page: Page, cues: Cues) -> None:
    number = (*cues.numbers("lunar_day"), *cues.numbers("tithi"))[0]
    halves = {"waxing": (0,), "waning": (15,)}.get(next(iter(cues.values("half")), ""), (0, 15))
    wanted = tuple(number + half for half in halves) if number < 15 else (number,)
    days.go_where_asked(page)
    sheet = page.sky(days.moment_asked(page, cues))
    span = _noted(page, panchang.nearest_tithi(sheet, wanted, "previous" in cues).one)
    begins, ends = (days.until(page, edge, None) for edge in (span.start, span.end))
    dates = (edge.astimezone(page.setting.clock).date() for edge in (span.start, span.end))
    yes = sheet.setting.date in dates if "yes_no" in cues else None
    page.lead("almanac.tithi_runs", yes=yes, value=span.value, start=begins, end=ends)
    page.add("almanac.observance")
    page.explain("glossary.tithi")
