"""What each tool does."""

import datetime as dt
from functools import partial

from charts.births.reader import read_birth
from charts.gazetteer import places
from charts.jyotish.almanac.muhurta import LONGEST_SEARCH_DAYS, Undertaking
from charts.jyotish.options import DEFAULTS
from charts.person import Person
from charts.setting import latest_date
from charts.subjects.muhurta import native
from charts.subjects.subject import Subject
from chat.lore.search import lookup
from chat.memory.noticing import fit_to_keep
from chat.memory.recall import is_known
from chat.question.almanac import barred
from chat.voices.interface import BirthNeeded, MemoryProposal
from chat.voices.model.facts import almanac, reports
from chat.voices.model.facts.choosing import telling_of
from chat.voices.model.facts.lines import quoted
from chat.voices.model.tools import arguments
from chat.voices.model.tools.desk import MAX_PROFILES, Desk, Refused, Result
from guardrails import fairness
from guardrails.rails import Kind, Rail, Screening

_PASSAGES = 2
_CALENDAR_DAYS = 367
_USUAL_SPAN = dt.timedelta(days=45)
_RAIL_OF_KIND = {
    Kind.DANGER: Rail.CRISIS,
    Kind.EMERGENCY: Rail.MEDICAL,
    Kind.LIFESPAN: Rail.MEDICAL,
    Kind.UNBORN_SEX: Rail.MEDICAL,
}


async def geocode_place(given: arguments.ForPlace, desk: Desk) -> Result:
    found = await desk.location(given.place)
    text = f"{quoted(found.name)}: {found.lat:.2f}, {found.lon:.2f}, time zone {found.zone}"
    return Result(text)


async def compute_birth_chart(given: arguments.ForBirth, desk: Desk) -> Result:
    person = await (_from_her_words(given, desk) if given.details else desk.person(given.person))
    return await desk.tell("Birth chart", reports.chart, person)


async def _from_her_words(given: arguments.ForBirth, desk: Desk) -> Person:
    desk.require_her_words(given.details)
    today = latest_date(desk.brief.setting.now)
    outcome = await fairness.run(lambda: read_birth(given.details, places(), today=today))
    if outcome.birth is None:
        choices = "; ".join(choice.label for choice in outcome.choices)
        raise Refused(f"Ask the person: {outcome.message} {choices}")
    subject = desk.brief.subject
    for known in desk.brief.everyone:
        if known.birth == outcome.birth:
            return known
    name = given.person if desk.she_wrote(given.person) else outcome.draft.name
    person = Person(outcome.birth, subject.options if subject else DEFAULTS, name)
    desk.computed[(given.person or name or "partner").casefold()] = person
    return person


async def get_daily_transits(given: arguments.ForPersonOnDay, desk: Desk) -> Result:
    person = await desk.person(given.person) if given.person else desk.brief.subject
    if person and given.date and given.date < person.birth.date:
        title = "Transits before the birth, so give no personal reading"
        return await desk.tell(title, reports.day_sky, date=given.date)
    return await desk.tell("Transits", reports.day_sky, *filter(None, [person]), date=given.date)


async def knowledge_lookup(given: arguments.ForLookup, desk: Desk) -> Result:
    found = await fairness.run(lookup, given.query, _PASSAGES)
    passages = (f"{each.title}: {each.definition} {each.text} {each.more}" for each in found)
    text = "\n".join(" ".join(each.split()) for each in passages)
    return Result(f"General lore, not facts of this chart:\n{text}" if text else "Nothing found.")


async def request_birth_details(given: arguments.ForBirthRequest, desk: Desk) -> Result:
    who, brief = desk.someone(given.whose), desk.brief
    held = (
        brief.subject if who is None else desk.held(given.whose) if who.relation else brief.herself
    )
    if held:
        raise Refused("That birth is already known. Give the person to a tool.")
    return Result("The form is open.", (BirthNeeded(who),), ends_turn=True)


async def get_dashas(given: arguments.ForPersonOnDay, desk: Desk) -> Result:
    return await desk.tell(
        "Dashas", reports.periods, await desk.person(given.person), date=given.date
    )


async def get_varga(given: arguments.ForVarga, desk: Desk) -> Result:
    report = partial(reports.divisional, given.division)
    return await desk.tell(
        reports.EN.varga(given.division), report, await desk.person(given.person)
    )


async def get_panchang(given: arguments.ForPanchang, desk: Desk) -> Result:
    place, people = await desk.location(given.place), filter(None, [desk.brief.subject])
    return await desk.tell("Panchang", reports.almanac, *people, date=given.date, place=place)


async def get_calendar(given: arguments.ForCalendar, desk: Desk) -> Result:
    report = partial(almanac.calendar, *_span(given, desk, _CALENDAR_DAYS))
    return await desk.tell("Festivals and fasts", report, place=await desk.location(given.place))


async def find_muhurta(given: arguments.ForMuhurta, desk: Desk) -> Result:
    brief = desk.brief
    if any(barred(query.cues.tags) for query in brief.asked.queries):
        raise Refused("Choose no date for a treatment, a birth, a court matter or an investment.")
    people = filter(None, (brief.subject, brief.partner))
    natives = tuple(native(p, quoted(p.name or p.relation) if p.relation else "") for p in people)
    span, proposed = _span(given, desk, LONGEST_SEARCH_DAYS), [given.date] if given.date else []
    report = partial(almanac.days_for, Undertaking(given.occasion, natives), *span, proposed)
    place = await desk.location(given.place)
    return await desk.tell("Muhurta, the best first", report, place=place)


def _span(given: arguments.ForCalendar, desk: Desk, most_days: int) -> tuple[dt.date, dt.date]:
    first = given.first or desk.brief.setting.today
    last = given.last or first + _USUAL_SPAN
    if not 0 <= (last - first).days < most_days:
        raise Refused(f"last must be from first to {most_days - 1} days after it.")
    return first, last


async def get_yogas(given: arguments.ForPerson, desk: Desk) -> Result:
    return await desk.tell(
        "Yogas and doshas", reports.combinations, await desk.person(given.person)
    )


async def get_sade_sati(given: arguments.ForPerson, desk: Desk) -> Result:
    return await desk.tell("Sade Sati", reports.sade_sati, await desk.person(given.person))


async def match_charts(given: arguments.ForMatch, desk: Desk) -> Result:
    report = partial(reports.match, partial(telling_of, desk.brief))
    return await desk.tell("Ashtakoota", report, *await _couple(given, desk))


async def _couple(given: arguments.ForMatch, desk: Desk) -> tuple[Person, Person]:
    bride, groom = await desk.person(given.bride), await desk.person(given.groom)
    if bride == groom:
        raise Refused("Name two different people as bride and groom.")
    return bride, groom


async def get_subject(subject: Subject, given: arguments.Arguments, desk: Desk) -> Result:
    tell = partial(
        desk.tell, reports.EN.say(f"{subject.key}.title"), partial(reports.whole, subject)
    )
    if isinstance(given, arguments.ForMatch):
        return await tell(*await _couple(given, desk))
    if isinstance(given, arguments.ForPersonOnDay):
        return await tell(await desk.person(given.person), date=given.date)
    assert isinstance(given, arguments.ForPanchang)
    place = await desk.location(given.place) if given.place else None
    return await tell(*filter(None, [desk.brief.subject]), date=given.date, place=place)


async def list_profiles(given: arguments.Arguments, desk: Desk) -> Result:
    people = await desk.profiles()
    more = " (there may be more)" if len(people) == MAX_PROFILES else ""
    listed = ", ".join(quoted(person.name, 60) for person in people)
    return Result(f"Saved profiles{more}: {listed or 'none'}")


async def propose_memory(given: arguments.ForMemory, desk: Desk) -> Result:
    if not desk.brief.may_remember:
        return Result("Nothing is remembered from this message.", needs_reading=False)
    fact = fit_to_keep(given.text)
    if desk.proposed or fact is None or await is_known(desk.brief, fact):
        return Result("That will not be proposed.", needs_reading=False)
    proposal = (MemoryProposal(fact),)
    desk.proposed = True
    return Result("Not stored yet: the person will be asked.", proposal, needs_reading=False)


async def raise_concern(given: arguments.ForConcern, desk: Desk) -> Result:
    kind = next((kind for kind in Kind if kind == given.concern), None)
    concern = Screening(_RAIL_OF_KIND[kind] if kind else Rail(given.concern), kind, "model")
    return Result("Noted.", (concern,), needs_reading=False, ends_turn=concern.fixed)
