"""Connected readings: a few placements, where they pull against each other, and the present."""

import datetime as dt
from collections.abc import Sequence

from charts.jyotish.terms import Graha
from charts.subjects import dashas, houses, placements
from chat.lore.library import passages
from chat.question.cues import Cues
from chat.voices.reader import days, periods, strands
from chat.voices.reader.page import Page
from chat.voices.reader.placements import lead_with_signs
from chat.voices.reader.strands import Strand, Topic

_YEARS_AHEAD = dt.timedelta(days=12 * 365)
_PERIODS_OFFERED = 3


def _topics(cues: Cues) -> list[Topic]:
    names = ["children"] if "children" in cues else list(cues.values("topic"))
    if "spouse" in cues and (not names or cues.fit("future topic:self")):
        names = ["love"]
    named = [name for name in names if name != "self"] or ["self"]
    if "bond" in cues and "love" in named and len(named) > 1:  # "my relationship with my mother"
        named.remove("love")
    return [strands.topic(name) for name in named]


def reading(page: Page, cues: Cues) -> None:
    about, *others = _topics(cues)
    candidates = strands.strands(page, about)
    chosen = strands.choose(page, candidates)
    if not chosen:
        page.lead_with([candidates[0].fact])
        page.add("reading.all_told")
        page.then("timing", f"topic:{about.name}")
        return
    _tell(page, chosen[:2] if others else chosen)
    if not page.has_houses and not chosen[0].key.startswith("topic"):
        page.paragraph()
        page.add_once("reading.no_time")
    for other in others[:1]:
        for strand in strands.choose(page, strands.strands(page, other))[:1]:
            _strand(page, strand)
    page.paragraph()
    _present(page, about, cues)
    if cues.fit("future !span !year !how !what") or cues.fit("decide !what !which !how"):
        page.paragraph()
        page.add("reading.yours_to_decide" if "decide" in cues else "reading.no_promise")
    _close(page, about, chosen)
    page.then("reading", f"topic:{about.name}")


def overview(page: Page, cues: Cues) -> None:
    about = strands.topic("self")
    lead_with_signs(page)
    chosen = strands.choose(page, strands.strands(page, about))[:2]
    for strand in chosen:
        page.paragraph()
        family, name = strand.key.split(".")[:2]
        if family == "lagna" or name in (Graha.MOON, Graha.SUN):
            page.add("reading.outside" if family == "lagna" else f"reading.{name}")
        else:
            page.write(strand.fact)
        page.lore(strand.key, "text", ask=False)
    _weigh(page, chosen)
    page.paragraph()
    if not page.has_houses:
        page.add_once("reading.no_time")
    periods.mention_dasha(page, page.now, ask=False)
    _close(page, about, chosen)
    page.then("reading", "topic:self")


def _tell(page: Page, chosen: Sequence[Strand]) -> None:
    first, *rest = chosen
    page.lead_with([first.fact])
    page.lore(first.key, "text", ask=False)
    for strand in rest:
        _strand(page, strand)
    _weigh(page, chosen)


def _strand(page: Page, strand: Strand) -> None:
    page.paragraph()
    page.write(strand.fact)
    page.lore(strand.key, "text", ask=False)


def _weigh(page: Page, chosen: Sequence[Strand]) -> None:
    """Say where two of the placements pull apart, if they do and she has not heard it."""
    pull = strands.tension(chosen)
    if pull is None or not page.is_hers or not page.claim(f"tension.{pull.name}"):
        return
    page.paragraph()
    if page.brief.lang == "en":
        first, second = (passages()[each.key].wants for each in (pull.first, pull.second))
        page.add("reading.pull", first=first, second=second)
    page.add(f"tension.{pull.name}")
    page.closing = page.say(f"tension_question.{pull.name}")


def _close(page: Page, about: Topic, chosen: Sequence[Strand]) -> None:
    for strand in chosen:
        page.ask(strand.key)
    if not page.closing and page.is_hers and page.claim(f"question.{about.name}"):
        page.closing = page.say(f"question.{about.name}")


def _present(page: Page, about: Topic, cues: Cues) -> None:
    """The running period: in full if she asked about a time, else only where it bears."""
    if cues.any("now", "span", "year", "day", "dasha", "phase", "forecast", "future"):
        periods.mention_dasha(page, days.moment_meant(page, cues), ask=False)
        return
    now, ruler = dashas.running(page.sheet).sure()[:2], houses.lord(page.sheet, about.house).known
    live = next((period for period in now if period.lord is ruler), None)
    if live and page.claim(f"reading.live.{about.name}"):
        key = "reading.live_major" if live is now[0] else "reading.live_minor"
        page.add(key, lord=ruler, end=live.end)
    elif (major := dashas.lord(page.sheet, 1).known) and page.claim("reading.period"):
        page.add("reading.period", major=major)


def timing(page: Page, cues: Cues) -> None:
    """The periods that tradition looks at for an event. Never a date for the event itself."""
    about = _topics(cues)[0]
    subject = page.say(f"timing.{'marriage' if cues.any('marry', 'spouse') else about.name}")
    ruler = houses.lord(page.sheet, about.house).known
    page.then("reading", f"topic:{about.name}")
    if ruler is None:
        page.lead("timing.no_time", subject=subject)
        page.add("timing.needs_time")
        for strand in strands.choose(page, strands.strands(page, about))[:1]:
            _strand(page, strand)
            page.ask(strand.key)
        return
    grahas = (ruler, about.karaka)
    key = "timing.lead_one" if ruler is about.karaka else "timing.lead"
    page.lead(key, subject=subject, lord=ruler, karaka=about.karaka, house=about.house)
    # Nobody is pointed towards marriage, work or children in childhood.
    born = placements.born(page.sheet).one
    adult = born + dt.timedelta(days=0 if about.name in ("study", "self") else 21 * 365)
    start = max(page.now, adult)
    windows = [
        period
        for period in dashas.periods(page.sheet, 2).one
        if period.lord in grahas and start < period.end and period.start < start + _YEARS_AHEAD
    ][:_PERIODS_OFFERED]
    if windows:
        page.add("timing.windows", count=len(windows))
        page.bullets(periods.dates_sentence(page, period) for period in windows)
    else:
        page.add("timing.no_windows")
    page.add("timing.children_caveat" if about.name == "children" else "timing.caveat")
    if page.is_hers and page.claim(f"question.{about.name}"):
        page.closing = page.say(f"question.{about.name}")
