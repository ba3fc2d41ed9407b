"""The moving sky: where a graha is on some day, and when it next changes."""

import datetime as dt

from charts.jyotish.terms import NODES, THE_FIVE, Graha
from charts.jyotish.transits import Change, Transit
from charts.subjects import placements, transits
from charts.subjects.sheet import Sheet
from chat.question.cues import Cues
from chat.voices.reader import days, passing
from chat.voices.reader.page import Page
from chat.voices.reader.placements import states

# Long enough for each graha to go right round the zodiac.
_ROUND_DAYS = {Graha.MOON: 30, Graha.JUPITER: 4500, Graha.SATURN: 11_000}
_ROUND_DAYS |= dict.fromkeys(NODES, 7000)
_USUAL_ROUND_DAYS = 800


def _sky(page: Page, cues: Cues) -> tuple[Sheet, str]:
    sky = page.sky(days.moment_meant(page, cues))
    return sky, days.when(page, sky.setting.date) if "day" in cues else days.now_or_when(page, sky)


def transit(page: Page, cues: Cues) -> None:
    sky, when = _sky(page, cues)
    # Beside another graha, "my Moon" is what that one is counted from.
    moving = [g for g in cues.grahas if g is not Graha.MOON or not cues.fit("pair my|birth")]
    for graha in moving[:3] or [Graha.MOON]:
        point = transits.position(sky, graha).one
        yes = point.sign in cues.signs if cues.fit("yes_no sign !or") else None
        values = {
            "when": when,
            "verb": days.verb(page, sky.setting.at),
            "graha": graha,
            "point": point,
        }
        if cues.any("nakshatra", "pada", "star"):
            sentence = page.say("sky.in_star", **values)
        elif "degree" in cues:
            sentence = page.say("sky.at_degree", **values)
        else:
            sentence = passing.transit_sentence(page, sky, graha, when)
        page.lead_with([sentence], yes, page.say("name", graha=graha))
        page.write(
            passing.change_sentence(page, _changes(page, graha, sky.setting.at, Change.INGRESS)[0])
        )
        page.paragraph()
        if not passing.read_transit(page, sky, graha):
            page.add("sky.manner", graha=graha, sign=point.sign)
            if page.known is None:
                page.add_once("sky.offer_chart")
        page.then("ingress", f"graha:{graha}")


def whole_sky(page: Page, cues: Cues) -> None:
    sky, when = _sky(page, cues)
    page.lead_with([passing.transit_sentence(page, sky, Graha.MOON, when)])
    page.add("sky.the_others")
    others = (graha for graha in Graha if graha is not Graha.MOON)
    page.bullets(page.state(transits.sign, graha, sheet=sky) for graha in others)
    page.write(passing.retrograde_sentence(page, sky, when))
    page.then("ingress")


def retrograde(page: Page, cues: Cues) -> None:
    sky, when = _sky(page, cues)
    backwards = passing.going_back(sky)
    if not cues.grahas:
        yes = bool(backwards) if "yes_no" in cues else None
        page.lead_with([passing.retrograde_sentence(page, sky, when)], yes)
    for graha in cues.grahas[:3] or backwards:
        if graha not in THE_FIVE:
            page.lead("state.node" if graha in NODES else "state.light", graha=graha)
            continue
        if cues.grahas:
            yes = (graha in backwards) != ("direct" in cues) if "yes_no" in cues else None
            page.lead_with([_direction(page, sky, graha, when)], yes)
        turn = _changes(
            page, graha, sky.setting.at, Change.STATION_DIRECT, Change.STATION_RETROGRADE
        )[0]
        page.write(passing.change_sentence(page, turn))
        if page.known and "moving" not in cues:  # she may have meant her own
            natal, _ = next(states(page, cues, graha))
            page.add("sky.at_birth", sentence=natal)
    page.paragraph()
    page.add_once("sky.retrograde_means")


def _direction(page: Page, sky: Sheet, graha: Graha, when: str) -> str:
    key = "sky.is_retrograde" if transits.retrograde(sky, graha).one else "sky.is_direct"
    return page.say(key, when=when, graha=graha, sign=transits.sign(sky, graha).one)


def station(page: Page, cues: Cues) -> None:
    graha = (*cues.grahas, Graha.MERCURY)[0]
    if graha not in THE_FIVE:
        page.lead("state.node" if graha in NODES else "state.light", graha=graha)
        return
    wanted = Change.STATION_DIRECT if cues.any("direct", "end") else Change.STATION_RETROGRADE
    began = transits.retrograde(page.sky(), graha).one and cues.fit("start past")
    tell_change(page, _nth(page, cues.plus("previous") if began else cues, graha, wanted))


def tell_change(page: Page, change: Transit) -> None:
    """One ingress or station, and what it means for her."""
    label = page.say("name", graha=change.graha)
    page.lead_with([passing.change_sentence(page, change)], label=label)
    (_after_ingress if change.change is Change.INGRESS else _after_station)(page, change)


def _after_station(page: Page, turn: Transit) -> None:
    if turn.change is Change.STATION_RETROGRADE:
        ending = _changes(page, turn.graha, turn.instant, Change.STATION_DIRECT)[0]
        page.write(passing.change_sentence(page, ending))
    page.write(_direction(page, page.sky(), turn.graha, page.say("sky.now")))
    page.paragraph()
    page.add_once("sky.retrograde_means")


def ingress(page: Page, cues: Cues) -> None:
    for graha in cues.grahas[:2]:
        tell_change(page, _nth(page, cues, graha, Change.INGRESS))
    if not cues.grahas:
        soonest = [_changes(page, graha, page.now, Change.INGRESS)[0] for graha in transits.SLOW]
        soonest.sort(key=lambda change: change.instant)
        page.lead_with([passing.change_sentence(page, soonest[0])])
        page.add("sky.then_slow")
        page.bullets(passing.change_sentence(page, change) for change in soonest[1:])


def _after_ingress(page: Page, change: Transit) -> None:
    graha, inside = change.graha, change.instant + dt.timedelta(minutes=1)
    after = _changes(page, graha, inside, Change.INGRESS)[0]
    if graha in THE_FIVE and after.sign is change.sign.nth(12):
        page.add("sky.steps_back", day=after.instant)
    page.paragraph()
    if change.instant > page.now and (house := transits.from_moon(page.sky(inside), graha).known):
        page.add("sky.that_stay", house=house)
        page.lore(f"gochar.{graha}.{house}")
    else:
        page.write(passing.transit_sentence(page, page.sky(), graha, page.say("sky.now")))


def _nth(page: Page, cues: Cues, graha: Graha, kind: Change) -> Transit:
    """The change that was asked for: the next, the last, or the one into a named sign."""
    step = sum(cues.numbers("step"))
    looks_back = step < 0 or cues.fit("past|previous !future !step")
    start = page.now
    if "year" in cues:
        year = days.moment_asked(page, cues).year
        start, looks_back = max(start, dt.datetime(year, 1, 1, tzinfo=page.setting.clock)), False
        if year < page.setting.today.year:
            start = dt.datetime(year, 1, 1, tzinfo=page.setting.clock)
    wanted = cues.signs[-1:]
    if cues.houses and (lagna := placements.sign(page.sky(), "lagna").known):
        wanted = (lagna.nth(cues.houses[0]),)
    leaving = cues.any("leave", "end")
    if (
        wanted == transits.sign(page.sky(), graha).options
        and start == page.now
        and kind is Change.INGRESS
    ):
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
    found = [
        each
        for each in transits.changes(page.sky(), (graha,), start, end).one
        if each.change in kinds
    ]
    return found[::-1] if backwards else found
