"""A day, a week, a month or a year, read from the grahas moving over her chart."""

import datetime as dt

from charts.jyotish.chart import Chart
from charts.jyotish.gochar import gochar
from charts.jyotish.terms import THE_FIVE, Graha, Sign
from charts.jyotish.transits import Change, Transit, stays, transits
from chat.voices.reader import days
from chat.voices.reader.cues import Cues
from chat.voices.reader.page import Page
from chat.voices.reader.periods import mention_dasha

_READ_FOR = {
    "week": (Graha.MERCURY, Graha.VENUS),
    "month": (Graha.SUN, Graha.MARS),
    "year": (Graha.JUPITER, Graha.SATURN),
}
_LISTED_FOR = {
    "week": (Graha.SUN, *THE_FIVE, Graha.RAHU),
    "month": (Graha.SUN, *THE_FIVE, Graha.RAHU),
    "year": (Graha.JUPITER, Graha.SATURN, Graha.RAHU, Graha.KETU),
}


def moon_sign(page: Page) -> Sign | None:
    """What transits are counted from, if there is a chart and the birth time settles it."""
    return page.kundli.certain(lambda chart: chart.moon.sign) if page.known else None


def transit_sentence(page: Page, sky: Chart, graha: Graha, when: str) -> str:
    """Where a graha is, counted from her Moon and lagna as far as those are known."""
    sign, origin = sky.sign(graha), moon_sign(page)
    values = {"graha": graha, "sign": sign, "when": when, "verb": days.verb(page, sky.instant)}
    if origin is None:
        return page.say("sky.in_sign", **values)
    chart = page.kundli.exact
    if chart is None or chart.lagna is None:
        return page.say("sky.from_moon", from_moon=sign.counted_from(origin), **values)
    from_moon, from_lagna = sign.counted_from(origin), sign.counted_from(chart.lagna.sign)
    return page.say("sky.from_both", from_moon=from_moon, from_lagna=from_lagna, **values)


def read_transit(page: Page, sky: Chart, graha: Graha) -> bool:
    """False where there is no Moon to count from."""
    if (origin := moon_sign(page)) is None:
        return False
    if not page.lore(f"gochar.{graha}.{sky.sign(graha).counted_from(origin)}"):
        page.add(
            "sky.star_mood" if graha is Graha.MOON else "sky.as_before",
            star=sky.moon.nakshatra,
            when=page.say("sky.meanwhile"),
        )
    return True


def retrograde_sentence(page: Page, sky: Chart, when: str) -> str:
    backwards = [graha for graha in THE_FIVE if sky.grahas[graha].retrograde]
    key = "sky.retrograde" if backwards else "sky.none_retrograde"
    return page.say(key, grahas=backwards, when=when)


def day(page: Page, cues: Cues) -> None:
    _ = page.person
    moment = days.moment_asked(page, cues)
    sky, when = page.sky(moment), days.when(page, moment)
    page.lead_with([transit_sentence(page, sky, Graha.MOON, when)])
    origin = moon_sign(page)
    if not read_transit(page, sky, Graha.MOON):
        page.add_once("sky.moon_open", signs=page.possible(lambda chart: chart.moon.sign))
        page.add("sky.star_mood", star=sky.moon.nakshatra, when=when)

    page.paragraph()
    slow = (Graha.SATURN, Graha.JUPITER, Graha.SUN, Graha.VENUS, Graha.MARS, Graha.MERCURY)
    passing = gochar(origin, sky) if origin else {}
    unread = [g for g in slow if passing and page.is_fresh(f"gochar.{g}.{passing[g].house}")]
    for graha in unread[: 2 if "transit" in cues else 1]:
        page.paragraph()
        page.add("sky.behind_the_day" if graha is unread[0] else "sky.alongside")
        page.write(transit_sentence(page, sky, graha, page.say("sky.meanwhile")))
        read_transit(page, sky, graha)
    if any(sky.grahas[graha].retrograde for graha in THE_FIVE) and page.claim("sky.retrograde"):
        page.paragraph()
        page.write(retrograde_sentence(page, sky, when))
        page.add_once("sky.retrograde_means")
    page.working += ["transit", "glossary.gochar"]
    page.then("sky", *cues.only("day"))


def period(page: Page, cues: Cues) -> None:
    _ = page.person
    span, start, end = _stretch(page, cues)
    moment = page.at if start <= page.at < end else start
    sky = page.sky(moment)
    when = page.say("sky.now") if moment == page.at else days.when(page, moment)
    first, second = _READ_FOR[span]
    page.lead(f"outlook.{span}", start=start, end=end - dt.timedelta(days=1))
    if moon_sign(page) is None:
        page.add_once("sky.moon_open", signs=page.possible(lambda chart: chart.moon.sign))
    for graha in (first, second):
        mostly = _longest_stay(page, graha, moment, end)
        then = page.sky(mostly) if mostly != moment else sky
        page.write(
            transit_sentence(
                page, then, graha, when if then is sky else page.say("sky.from", day=mostly)
            )
        )
        if not read_transit(page, then, graha):
            page.add("sky.manner", graha=graha, sign=then.sign(graha))
        page.paragraph()
    if span == "year":
        mention_dasha(page, moment)
    changes = transits(moment, end, _LISTED_FOR[span], page.options)
    if span == "year":
        changes = [change for change in changes if change.change is Change.INGRESS]
    if changes:
        page.paragraph()
        page.add("outlook.changes")
        page.bullets(change_sentence(page, change) for change in changes[:7])
    else:
        page.add("outlook.steady")
    page.working += ["transit", "glossary.gochar"]
    page.then("sky")


def change_sentence(page: Page, change: Transit) -> str:
    # A minute on, so that the sky consulted is the one after the change.
    page.moments.append(change.instant + dt.timedelta(minutes=1))
    tense = "" if change.instant >= page.at else "_past"
    values = {"graha": change.graha, "sign": change.sign, "day": change.instant}
    return page.say(f"change.{change.change}{tense}", **values)


def _longest_stay(page: Page, graha: Graha, start: dt.datetime, end: dt.datetime) -> dt.datetime:
    """`start`, or its entry into a later sign if the graha spends more of the stretch there."""
    spells = [
        (max(s.start, start), min(s.end, end)) for s in stays(graha, start, end, page.options)
    ]
    first, _ = max(spells, key=lambda spell: spell[1] - spell[0])
    return start if first == start else first + dt.timedelta(minutes=1)


def _stretch(page: Page, cues: Cues) -> tuple[str, dt.datetime, dt.datetime]:
    if cues.any("year", "month"):
        middle = days.moment_asked(page, cues.without("date")).astimezone(page.clock)
        span = "month" if "month" in cues else "year"
        start = dt.datetime(
            middle.year, middle.month if span == "month" else 1, 1, tzinfo=page.clock
        )
        beyond = start + dt.timedelta(days=32 if span == "month" else 367)
        return span, start, beyond.replace(day=1)
    span = next(iter(cues.values("span")), "year")
    length = dt.timedelta(days=days.LENGTH_DAYS[span])
    step = sum(cues.numbers("step")) or cues.fit("next !many") - ("previous" in cues)
    if span == "year" and step and "step" not in cues and "months" not in cues:
        return _stretch(page, Cues((f"year:{days.today(page).year + step}",)))
    start = page.at + length * (0 if span == "year" and "step" not in cues else step)
    return span, start, start + length
