"""The moving sky: where a graha is on some day, and when it next changes."""

import datetime as dt

from charts.jyotish.terms import NODES, THE_FIVE, Graha
from charts.jyotish.transits import Change, Transit, transits
from chat.voices.reader import days, outlook, placements
from chat.voices.reader.cues import Cues
from chat.voices.reader.page import Page

_SLOW = (Graha.JUPITER, Graha.SATURN, Graha.RAHU)
# Long enough for each graha to go right round the zodiac.
_ROUND_DAYS = {Graha.MOON: 30, Graha.JUPITER: 4500, Graha.SATURN: 11_000}
_ROUND_DAYS |= dict.fromkeys(NODES, 7000)
_USUAL_ROUND_DAYS = 800


def _moment(page: Page, cues: Cues) -> tuple[dt.datetime, str]:
    moment = days.moment_meant(page, cues)
    is_now = moment == page.at and "day" not in cues
    return moment, page.say("sky.now") if is_now else days.when(page, moment)


def transit(page: Page, cues: Cues) -> None:
    moment, when = _moment(page, cues)
    sky = page.sky(moment)
    # Beside another graha, "my Moon" is what that one is counted from.
    moving = [g for g in cues.grahas if g is not Graha.MOON or not cues.fit("pair my|birth")]
    for graha in moving[:3] or [Graha.MOON]:
        point = sky.grahas[graha]
        yes = point.sign in cues.signs if cues.fit("yes_no sign !or") else None
        values = {"when": when, "verb": days.verb(page, moment), "graha": graha, "point": point}
        if cues.any("nakshatra", "pada", "star"):
            sentence = page.say("sky.in_star", **values)
        elif "degree" in cues:
            sentence = page.say("sky.at_degree", **values)
        else:
            sentence = outlook.transit_sentence(page, sky, graha, when)
        page.lead_with([sentence], yes, page.say("name", graha=graha))
        page.write(outlook.change_sentence(page, _changes(page, graha, moment, Change.INGRESS)[0]))
        page.paragraph()
        if not outlook.read_transit(page, sky, graha):
            page.add("sky.manner", graha=graha, sign=point.sign)
            if page.known is None:
                page.add_once("sky.offer_chart")
        page.then("ingress", f"graha:{graha}")
    page.working += ["transit", "glossary.gochar"]


def whole_sky(page: Page, cues: Cues) -> None:
    moment, when = _moment(page, cues)
    sky = page.sky(moment)
    page.lead_with([outlook.transit_sentence(page, sky, Graha.MOON, when)])
    page.add("sky.the_others")
    others = (graha for graha in Graha if graha is not Graha.MOON)
    page.bullets(page.say("sky.row", graha=graha, sign=sky.sign(graha)) for graha in others)
    page.write(outlook.retrograde_sentence(page, sky, when))
    page.working += ["transit", "glossary.gochar"]
    page.then("ingress")


def retrograde(page: Page, cues: Cues) -> None:
    moment, when = _moment(page, cues)
    sky = page.sky(moment)
    backwards = [graha for graha in THE_FIVE if sky.grahas[graha].retrograde]
    if not cues.grahas:
        yes = bool(backwards) if "yes_no" in cues else None
        page.lead_with([outlook.retrograde_sentence(page, sky, when)], yes)
    for graha in cues.grahas[:3] or backwards:
        if graha not in THE_FIVE:
            page.lead("state.node" if graha in NODES else "state.light", graha=graha)
            continue
        if cues.grahas:
            holds = graha in backwards
            yes = holds != ("direct" in cues) if "yes_no" in cues else None
            key = "sky.is_retrograde" if holds else "sky.is_direct"
            page.lead(key, yes=yes, when=when, graha=graha, sign=sky.sign(graha))
        turn = _changes(page, graha, moment, Change.STATION_DIRECT, Change.STATION_RETROGRADE)[0]
        page.write(outlook.change_sentence(page, turn))
        if page.known and "moving" not in cues:  # she may have meant her own
            natal, _ = next(placements.states(page, cues, graha))
            page.add("sky.at_birth", sentence=natal)
    page.paragraph()
    page.add_once("sky.retrograde_means")
    page.working += ["transit", "glossary.retrograde"]


def station(page: Page, cues: Cues) -> None:
    graha = (*cues.grahas, Graha.MERCURY)[0]
    if graha not in THE_FIVE:
        page.lead("state.node" if graha in NODES else "state.light", graha=graha)
        return
    kinds = (Change.STATION_DIRECT, Change.STATION_RETROGRADE)
    wanted = kinds[0] if cues.any("direct", "end") else kinds[1]
    is_backwards = page.sky().grahas[graha].retrograde
    began = is_backwards and cues.fit("start past")
    turn = _nth(page, cues.plus("previous") if began else cues, graha, wanted)
    page.lead_with([outlook.change_sentence(page, turn)])
    if wanted is Change.STATION_RETROGRADE:
        ending = _changes(page, graha, turn.instant, Change.STATION_DIRECT)[0]
        page.write(outlook.change_sentence(page, ending))
    key = "sky.is_retrograde" if is_backwards else "sky.is_direct"
    page.add(key, when=page.say("sky.now"), graha=graha, sign=page.sky().sign(graha))
    page.paragraph()
    page.add_once("sky.retrograde_means")
    page.working += ["transit", "glossary.retrograde"]


def ingress(page: Page, cues: Cues) -> None:
    page.worked("get_daily_transits")
    page.working += ["transit", "glossary.gochar"]
    if not cues.grahas:
        soonest = [_changes(page, graha, page.at, Change.INGRESS)[0] for graha in _SLOW]
        soonest.sort(key=lambda change: change.instant)
        page.lead_with([outlook.change_sentence(page, soonest[0])])
        page.add("sky.then_slow")
        page.bullets(outlook.change_sentence(page, change) for change in soonest[1:])
        return
    for graha in cues.grahas[:2]:
        change = _nth(page, cues, graha, Change.INGRESS)
        page.lead_with([outlook.change_sentence(page, change)], label=page.say("name", graha=graha))
        after = _changes(page, graha, change.instant + dt.timedelta(minutes=1), Change.INGRESS)[0]
        if graha in THE_FIVE and after.sign is change.sign.nth(12):
            page.add("sky.steps_back", day=after.instant)
        page.paragraph()
        if (origin := outlook.moon_sign(page)) and change.instant > page.at:
            page.add("sky.that_stay", house=change.sign.counted_from(origin))
            page.lore(f"gochar.{graha}.{change.sign.counted_from(origin)}")
        else:
            page.write(outlook.transit_sentence(page, page.sky(), graha, page.say("sky.now")))


def _nth(page: Page, cues: Cues, graha: Graha, kind: Change) -> Transit:
    """The change that was asked for: the next, the last, or the one into a named sign."""
    step = sum(cues.numbers("step"))
    looks_back = step < 0 or cues.fit("past|previous !future !step")
    start = page.at
    if "year" in cues:
        year = days.moment_asked(page, cues).year
        start, looks_back = max(start, dt.datetime(year, 1, 1, tzinfo=page.clock)), False
        if year < page.at.year:
            start = dt.datetime(year, 1, 1, tzinfo=page.clock)
    wanted = cues.signs[-1:]
    if cues.houses and page.known and (chart := page.kundli.exact) and chart.lagna:
        wanted = (chart.lagna.sign.nth(cues.houses[0]),)
    leaving = cues.any("leave", "end")
    if wanted == (page.sky().sign(graha),) and start == page.at and kind is Change.INGRESS:
        if leaving:
            wanted = ()
        looks_back = not cues.any("leave", "end", "next", "future")
    found = _changes(page, graha, start, kind, backwards=looks_back)
    if wanted and kind is Change.INGRESS:
        sign = wanted[0].nth(2) if leaving else wanted[0]
        found = [change for change in found if change.sign is sign] or found
    return found[min(max(step, -step - 1), len(found) - 1)]


def _changes(
    page: Page, graha: Graha, moment: dt.datetime, *kinds: Change, backwards: bool = False
) -> list[Transit]:
    """Those within one round of the zodiac from `moment`, the nearest first."""
    reach = dt.timedelta(days=_ROUND_DAYS.get(graha, _USUAL_ROUND_DAYS))
    start, end = (moment - reach, moment) if backwards else (moment, moment + reach)
    found = [each for each in transits(start, end, [graha], page.options) if each.change in kinds]
    return found[::-1] if backwards else found
