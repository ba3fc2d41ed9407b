"""When a festival, a fast, an eclipse or a season falls."""

import datetime as dt
from collections.abc import Iterable, Sequence

from charts.jyotish.almanac.days import DAY
from charts.jyotish.almanac.eclipses import Eclipse
from charts.jyotish.almanac.observances import CUSTOMS, EKADASHIS
from charts.jyotish.terms import Graha
from charts.setting import FIRST_DAY, LAST_DAY
from charts.subjects import festivals
from charts.subjects.festivals import Kept, telling
from chat.question.cues import Cues
from chat.voices.reader import days
from chat.voices.reader.almanac import asking, dates, limbs
from chat.voices.reader.page import Page

# "What is Holi?" is answered with its day and rule, since these have no definition of their own.
TOLD_BY_A_DATE = (festivals.date.key, festivals.ekadashi.key, festivals.eclipse.key)
_BY_TITHI = {11: "ekadashi", 15: "purnima", 30: "amavasya"}
_MOST_ASKED, _MOST_IN_A_SENTENCE, _MOST_LISTED = 4, 3, 40
_SETTING = (Graha.JUPITER, Graha.VENUS)
_YEAR = 366 * DAY
_A_FORTNIGHT = 14 * DAY


def answer(page: Page, cues: Cues) -> None:
    asking.settle_place(page)
    if any(not FIRST_DAY.year <= year <= LAST_DAY.year for year in cues.numbers("year")):
        page.lead("calendar.out_of_range", first=FIRST_DAY.year, last=LAST_DAY.year)
        return
    if asking.called(cues, festivals.parana.key):
        _parana(page, cues)
    elif eclipses := asking.called(cues, festivals.eclipse.key):
        _eclipses(page, cues, [Graha(key.split(".")[2]) for key in eclipses if key.count(".") > 1])
    else:
        keys = _asked(cues)
        for key in keys:
            if key.startswith(festivals.season.key):
                _season(page, cues, key)
            else:
                _festival(page, cues, key, alone=len(keys) == 1)
    asking.own_up(page)
    page.then("festivals", "observances")


def _asked(cues: Cues) -> list[str]:
    keys = asking.called(cues, "festivals.")
    fasts = [_BY_TITHI[number] for number in cues.numbers("tithi")]
    if "for_ancestors" in cues:
        fasts = ["darsha_amavasya" if each == "amavasya" else each for each in fasts]
    if any(key.startswith(festivals.ekadashi.key) or key.endswith(EKADASHIS) for key in keys):
        fasts = [each for each in fasts if each != "ekadashi"]
    keys += [f"{festivals.date.key}.{each}" for each in fasts]
    # "Teej, the Hartalika one" and "Navratri of Chaitra" name one festival twice.
    if f"{festivals.date.key}.hartalika_teej" in keys and "and" not in cues:
        keys = [key for key in keys if not key.endswith("hariyali_teej")]
    if "combust" in cues and not keys:
        keys = [f"{festivals.season.key}.{each}_set" for each in cues.grahas if each in _SETTING]
    if "lunar:1" in cues:
        keys = [key.replace(".navaratri", ".chaitra_navaratri") for key in keys]
    return list(dict.fromkeys(keys))[:_MOST_ASKED]


def _span(page: Page, cues: Cues) -> tuple[dt.date, dt.date] | None:
    """The month or year named. A past one counts only in a short question, not in a story."""
    is_story = len(page.brief.question.split()) > limbs.SHORT_QUESTION
    named = dates.named(page.brief.question, page.setting.today, ahead=is_story)
    return (named.first, named.last) if named.first and named.last else None


def _is_backwards(page: Page, cues: Cues) -> bool:
    is_short = len(page.brief.question.split()) <= limbs.SHORT_QUESTION
    return is_short and cues.any("previous", "past") and not cues.any("next", "future")


def _between(page: Page, key: str, first: dt.date, last: dt.date) -> list[Kept]:
    _, field, name = key.split(".")
    keys = ("ekadashi",) if field == "ekadashi" else (name,)
    found = festivals.between(page.sky(), first, last, keys).one
    return [k for k in found if field == "date" or festivals.is_named(k.observance, int(name))]


def _festival(page: Page, cues: Cues, key: str, *, alone: bool) -> None:
    today, span = page.setting.today, _span(page, cues)
    found, passed = [asking.kept_from(page, key, today)], []
    if span:
        within = _between(page, key, span[0], min(span[1], span[0] + 2 * _YEAR))
        is_fixed = span[1] < today or _is_backwards(page, cues) or "year" in cues
        passed = [] if is_fixed else [each for each in within if each.last < today]
        found = within[len(passed) :] or [asking.kept_from(page, key, max(span[0], today))]
    elif _is_backwards(page, cues):
        found = _between(page, key, today - 3 * _YEAR, today - DAY)[-1:] or found
    elif step := sum(cues.numbers("step")):
        for _ in range(step):
            found = [asking.kept_from(page, key, found[0].last + DAY)]
    if key.endswith(".sankranti") and cues.signs:
        within = _between(page, key, found[0].date, found[0].date + _YEAR)
        found = [each for each in within if each.observance.span.value == cues.signs[0]][:1]
    first = found[0]
    page.plan = {"offered": [str(first.date)]}  # "can we hold it on that day?"
    page.moments.append(page.setting.on(first.date).at)
    if len(found) > _MOST_IN_A_SENTENCE:
        asking.lead_there(page, [_on(page, [next((k for k in found if k.date >= today), first)])])
        _list(page, found[:_MOST_LISTED])
        return
    times = [asking.sentence(page, clause) for clause in telling.times(page.wording, first)]
    wants_time = alone and len(found) == 1 and cues.any("clock", "rising", "end", "tithi:15")
    span_told = asking.sentence(page, telling.span(page.wording, first.observance))
    leading = ([] if "end" in cues else times)[:1] or [span_told] if wants_time else []
    asking.lead_there(page, [_on(page, found), *leading], _as_supposed(page, cues, first))
    if passed and not first.observance.custom.is_monthly:
        page.add("calendar.passed", day=passed[-1].date)
    elif span and first.date > span[1] and first.observance.custom.is_monthly:
        page.add("calendar.none_left")
    if alone:
        _details(page, first, [each for each in (*times, span_told) if each not in leading], found)


def _as_supposed(page: Page, cues: Cues, found: Kept) -> bool | None:
    if not cues.fit("yes_no dated|vara !or") or len(cues.only("day")) > 1:
        return None
    return found.date <= asking.the_day(page, cues.without("called")) <= found.last


def _on(page: Page, found: Sequence[Kept]) -> str:
    first, today = found[0], page.setting.today
    name = telling.name(page.wording, first.observance)
    if len(found) > 1:
        name = page.say(f"{festivals.date.key}.{first.observance.key}.label")
    if first.last != first.date:
        ends = asking.dated(page, first.date), asking.dated(page, first.last)
        return page.say("calendar.lasts", name=name, first=ends[0], last=ends[1])
    tense = "was" if found[-1].date < today else "today" if found[-1].date == today else "on"
    return page.say(
        f"calendar.{tense}", name=name, days=asking.dated(page, *(k.date for k in found))
    )


def _details(page: Page, first: Kept, times: Iterable[str], found: Sequence[Kept]) -> None:
    it = first.observance
    for each in times if len(found) == 1 else ():
        page.write(each)
    if it.key == "ekadashi":
        for fast in found:
            other = asking.kept_from(page, f"{festivals.date.key}.{EKADASHIS[1]}", fast.date)
            if other.date != fast.date:
                page.write(_on(page, [other]))
    if page.claim(f"rule.{it.key}"):
        page.paragraph()
        for each in telling.rule(page.wording, it):
            page.write(each)


def _list(page: Page, found: Iterable[Kept]) -> None:
    page.bullets(
        page.say(
            "calendar.item",
            name=telling.title(telling.name(page.wording, each.observance)),
            days=asking.dated(page, each.date),
        )
        for each in found
    )


def _parana(page: Page, cues: Cues) -> None:
    today, keys = page.setting.today, asking.called(cues, f"{festivals.ekadashi.key}.")
    start = max(asking.the_day(page, cues.without("called")), today) - DAY
    smarta, vaishnava = (f"{festivals.date.key}.{each}" for each in EKADASHIS)
    fast = asking.kept_from(page, keys[0] if keys else smarta, start)
    if fast.parana and fast.parana.end < page.now - DAY / 2:
        fast = asking.kept_from(page, keys[0] if keys else smarta, fast.date + DAY)
    if fast.parana is None:
        page.lead("almanac.no_sunrise", name=page.say(f"{festivals.parana.key}.label"))
        return
    asking.lead_there(page, [asking.sentence(page, next(telling.times(page.wording, fast)))])
    page.write(_on(page, [fast]))
    if (other := asking.kept_from(page, vaishnava, fast.date)).date != fast.date and other.parana:
        page.add("calendar.other_school", clause=next(telling.times(page.wording, other)))


def _season(page: Page, cues: Cues, key: str) -> None:
    span, today = _span(page, cues), page.setting.today
    start = span[0] if span and (span[0] > today or span[1] < today) else today
    found = festivals.season(asking.sheet_on(page, start), key.rpartition(".")[2]).one
    # In much of the north, "malmas" is Kharmas too.
    if found.start - start > _YEAR and key.endswith("adhika") and "malmas" in cues:
        _season(page, cues, f"{festivals.season.key}.kharmas")
        return
    name, ends = page.say(f"{key}.label"), (found.start, found.end)
    first, last = (asking.dated(page, end) for end in ends)
    yes = found.start <= (span[1] if span else today) if "yes_no" in cues else None
    told = "lasts"
    if not span and cues.any("end", "now") and "when" not in cues:  # "is Kharmas over?"
        told = "season_on" if found.start <= today else "season_off"
        yes = yes if yes is None or "end" not in cues else not yes
    page.lead(f"calendar.{told}", yes=yes, name=name, first=first, last=last)
    page.add_once("called.means", once=key, meaning=page.say(f"{key}.meaning"))


def _eclipses(page: Page, cues: Cues, bodies: list[Graha]) -> None:
    today, span, place = page.setting.today, _span(page, cues), days.place_name(page)

    def between(first: dt.date, last: dt.date) -> list[Eclipse]:
        found = festivals.eclipses_between(page.sky(), first, min(last, first + 5 * _YEAR)).one
        return [each for each in found if not bodies or each.body in bodies]

    def told(key: str, it: Eclipse) -> str:
        page.moments.append(page.setting.on(it.date).at)
        name, sight = telling.eclipse_name(page.wording, it), telling.sight(page.wording, it, place)
        return page.say(
            key, name=name, day=it.date, days=asking.dated(page, it.date), sight="; ".join(sight)
        )

    if span and span[0] < today <= span[1] and "year" not in cues:
        span = today, span[1]
    named = dates.named(page.brief.question, today).days
    start = named[0] - DAY if named else today
    found = between(*span) if span else between(start, start + _YEAR)[:1]
    if not span and _is_backwards(page, cues):
        found = between(today - _YEAR, today - DAY)[-1:]
    if span and len(found) > 1:
        seen = sum(each.sutak is not None for each in found)
        page.lead(
            "calendar.eclipses" if seen else "calendar.eclipses_unseen",
            count=len(found),
            seen=seen,
            place=place,
        )
        page.bullets(told("calendar.eclipse_item", each) for each in found)
    elif found:
        page.lead_with(
            [
                told(
                    "calendar.an_eclipse" if span or found[0].date < today else "calendar.eclipse",
                    found[0],
                )
            ]
        )
    else:
        none = f"calendar.no_{'more_eclipses' if span and span[0] == today else 'eclipse'}"
        found = between(max(span[1] if span else today, today), LAST_DAY)[:1]
        page.lead_with([page.say(none), *(told("calendar.eclipse", e) for e in found)])
    if not any(each.sutak for each in found):
        start = max([today, *(each.date for each in found)])
        for each in [each for each in between(start, LAST_DAY) if each.sutak][:1]:
            page.write(told("calendar.next_seen", each))
    page.paragraph()
    page.add_once("calendar.harmless")


def listing(page: Page, cues: Cues) -> None:
    """Every festival and fast of a day, a week, a month or a year."""
    asking.settle_place(page)
    today, span = page.setting.today, _span(page, cues)
    first, last = span or (asking.the_day(page, cues),) * 2
    first = max(first, today) if last >= today else first

    def between(start: dt.date, end: dt.date, *, major: bool = False) -> list[Kept]:
        keys = tuple(key for key, custom in CUSTOMS.items() if not (major and custom.is_monthly))
        return telling.distinct(festivals.between(page.sky(), start, end, keys).one)

    if span is None or last - first < 2 * DAY:
        is_of_a_day = "dated" in cues or span is not None
        own = between(first, last) if is_of_a_day else []
        ahead = between(last + DAY * is_of_a_day, last + 4 * _A_FORTNIGHT, major=not is_of_a_day)
        nothing = [page.say("calendar.nothing", when=days.when(page, first))] * is_of_a_day
        told = [_on(page, [each]) for each in own] or [
            *nothing,
            *(_on(page, [k]) for k in ahead[:1]),
        ]
        asking.lead_there(page, told or [page.say("calendar.nothing", when=days.when(page, first))])
        _list(page, between(last + DAY, last + _A_FORTNIGHT))
    else:
        last = min(last, first + _YEAR)
        during = page.say("calendar.span", first=first, last=last)
        page.lead("calendar.listing", span=during, place=days.place_name(page))
        _list(page, between(first, last, major=last - first > 62 * DAY))
    page.add_once("calendar.page")
    asking.own_up(page)
