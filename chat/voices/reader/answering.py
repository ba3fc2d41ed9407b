"""From what was asked to the part of the reader that answers it."""

from collections.abc import Callable
from functools import partial

from charts.subjects.sheet import Missing
from chat.question.cues import Cues
from chat.question.query import ASKING, EASILY_SET_OFF, Query, recalled
from chat.question.question import Question
from chat.voices.reader import (
    called,
    combinations,
    days,
    differences,
    divisions,
    family,
    houses,
    matching,
    periods,
    placements,
    proposals,
    reflections,
    rising,
    saturn,
    sky,
    surveys,
    talk,
    tapped,
    teaching,
    unsure,
)
from chat.voices.reader.almanac import festivals, hours, limbs, picking, returning
from chat.voices.reader.counsel import (
    addressing,
    comparing,
    concerns,
    daily,
    deciding,
    following,
    limits,
    outlooks,
    particulars,
    portraits,
    reading,
    remedies,
    sharing,
    timing,
)
from chat.voices.reader.page import Page
from guardrails.rails import Rail

ANSWERS: dict[str, Callable[[Page, Cues], None]] = {
    "placement": placements.placement,
    "lagna": rising.lagna,
    "signs": placements.main_signs,
    "certainty": rising.lagna_certainty,
    "star_lord": placements.star_lord,
    "house": houses.house,
    "house_group": houses.house_group,
    "occupants": houses.occupants,
    "lord": houses.lord,
    "lords": houses.lords,
    "helpers": houses.helpers,
    "rulership": houses.rulership,
    "sign_lord": houses.sign_lord,
    "positions": surveys.positions,
    "which_are": surveys.which_are,
    "conjunctions": surveys.conjunctions,
    "aspects": surveys.aspect,
    "strongest": surveys.strongest,
    "temperament": surveys.temperament,
    "ashtakavarga": surveys.points,
    "varga": divisions.division,
    "vargottama": divisions.vargottama,
    "dasha": periods.dasha,
    "yoga": combinations.yoga,
    "yogas": combinations.all_yogas,
    "doshas": combinations.doshas,
    "manglik": combinations.manglik,
    "sade_sati": saturn.sade_sati,
    "saturn_return": saturn.saturn_return,
    "match": proposals.of_charts,
    "star_match": proposals.of_stars,
    "suited_stars": proposals.suited_stars,
    "by_names": proposals.by_names,
    "star_fact": family.of_a_star,
    "both_manglik": matching.both_manglik,
    "today": daily.day,
    "outlook": outlooks.outlook,
    "panchang": limbs.of_day,
    "birth_panchang": limbs.of_birth,
    "next_tithi": limbs.next_tithi,
    "hours": hours.answer,
    "balas": hours.over_her_moon,
    "festival": festivals.answer,
    "festivals": festivals.listing,
    "month_dates": returning.month,
    "next_star": returning.star,
    "anniversary": returning.anniversary,
    "muhurta": picking.answer,
    "transit": sky.transit,
    "sky": sky.whole_sky,
    "sky_retrograde": sky.retrograde,
    "ingress": sky.ingress,
    "station": sky.station,
    "reading": reading.reading,
    "overview": portraits.overview,
    "timing": timing.when,
    "decide": deciding.decide,
    "share": sharing.share,
    **dict.fromkeys(called.KINDS, called.answer),
    "term": teaching.term,
    "in_general": teaching.in_general,
    "rule_of_thumb": teaching.rule_of_thumb,
    "western": differences.western,
    "differs": differences.differs,
    "variant": differences.variant,
    "conventions": teaching.conventions,
    "science": teaching.science,
    "remedy": remedies.remedy,
    "feeling": sharing.share,
    "greeting": talk.greeting,
    "why": talk.why,
    "unknown": unsure.unknown,
    "unsupported": unsure.unsupported,
    "help": talk.what_we_do,
    "disagree": talk.disagree,
    **{kind: partial(talk.parting, kind=kind) for kind in ("thanks", "okay", "bye")},
    **{kind: partial(talk.small_talk, kind=kind) for kind in ("identity", "told", "birth")},
}
# Facts that take the sting out of a fear when they are stated plainly.
_OWN_CAUTION = tuple(f"term:asked.{key}" for key in ("fate", "twins", "remedies", "moment"))
_FEARED = ("manglik", "sade_sati", "yoga")
_FEELINGS = ("feeling", "share")
_NO_SUBJECT = ("unknown", "told", *_FEELINGS)
# Both are read for the day asked about, but only the sky was there before she was born.
_OF_HER_DAY = ("today", "balas", "sade_sati")
_OF_THE_SKY = ("transit", "sky", "sky_retrograde", "ingress", "station")
_OF_THE_CALENDAR = ("festival", "festivals", "next_tithi", "month_dates")
_ABOUT_IT = ("help", "why", "advice", "meaning", "weigh", "more")


def answer(page: Page, ask: Question) -> Query | None:
    """Write the reply. Returns the query that a follow-up would refer to, if that has changed."""
    brief = page.brief
    last = recalled(brief.thread.get("last"))
    ask = particulars.with_particulars(ask, brief.question, last, page.setting.today)
    ask = proposals.as_a_match(page, ask)
    if not brief.about:
        ask = addressing.with_concern(page, ask)
    first = ask.queries[0]
    page.briefly = page.briefly or particulars.asks(brief.question, "one_line")
    if "raised" in first.cues:
        return _address(page, ask)
    if brief.consoled and first.kind == "remedy" and not remedies.is_asked_for(first.cues):
        # "Is there any way out?" is no request for a mantra.
        first = Query("unknown", Cues(("stray",)))
        ask = Question((first,))
    if brief.screening.rail is not Rail.OK and not (ask.only_facts or _answers_itself(first)):
        return _beside_a_referral(page, ask) or _reflect(page, first)
    if brief.about and not tapped.is_of_the_day(first):
        tapped.answer(page, brief.about)
        return first
    if brief.gentle and (brief.listening or _asks_for_no_reading(first, brief.question)):
        page.lead("talk.staying")
        return None
    about_her_trouble = brief.consoled or (last is not None and last.kind in _FEELINGS)
    unanswerable = first.kind in _NO_SUBJECT or (about_her_trouble and first.kind in _ABOUT_IT)
    if brief.listening or (brief.tender and unanswerable):
        return reflections.listen(page, first.cues)
    if ask.choices:
        unsure.ask_back(page, ask.choices)
        return None
    if first.kind == "more":
        return _more(page, last)
    if first.kind in ("weigh", "meaning", "advice"):
        _dwell(page, first.kind, last or Query("unknown"))
        return None
    if first.kind == "why" and last and following.why(page, last):
        return None
    if first.kind == "again" and last and (rails := last.cues.values("referred")):
        page.lead(f"reflect.{rails[0]}")
        page.add(f"reflect.{rails[0]}_step")
        return None
    if first.kind == "again":
        page.forget(brief.thread.get("passages", ()))
        manner = first.cues.only("briefly", "plainly")
        page.plainly = "plainly" in manner
        again = last or Query("help")
        if page.plainly and (key := f"counsel.simply.{again.kind}") in page.wording.messages:
            page.lead(key)
            return None
        if page.plainly and again.kind in particulars.KINDS:
            page.opening = page.say("talk.plainly")
        # A counsel can be put plainly at length, and a fact only by leaving its reading out.
        page.briefly = "briefly" in manner if again.kind in particulars.KINDS else bool(manner)
        page.repeats = True
        ask = Question((Query(again.kind, again.cues.without("briefly", "plainly").plus(*manner)),))
    if first.kind == "unknown" and last and last.subject == "panchang" and days.names_place(page):
        ask = Question((last,))
    elif first.kind == "unknown" and last and (further := picking.of_other_days(page, last)):
        ask = Question((further,))
    is_of_almanac = first.subject == "panchang" and first.kind != "muhurta"
    if (
        ask.feeling
        and first.kind not in (*_FEELINGS, "term")
        and not (brief.consoled or is_of_almanac)
    ):
        mood = "low" if ask.feeling == "ill" else ask.feeling
        page.opening = page.say(f"feeling.{mood}_first")
    with page.answering():
        if comparing.apply(page, ask.queries[0]):
            return ask.queries[0]
    # "Is that good?" has no answer of its own where nothing came before it.
    for query in [each for each in ask.queries if each.kind in ANSWERS] or [Query("unknown")]:
        is_of_each = brief.partner and query.needs_chart and not query.needs_both
        page.briefly = page.briefly or bool(is_of_each and query.act == "fact")
        for person in brief.concerned if is_of_each else (brief.subject,):
            with page.about(person):
                _write(page, query)
    is_new = ask.has_known_subject or page.onward or first.kind in _FEELINGS
    return ask.queries[-1] if is_new else None


def _address(page: Page, ask: Question) -> Query:
    answered, *facts = ask.queries
    # "Do they have nadi dosha?" is told whether they do before it is told not to fear it.
    if facts and facts[0].needs_both and facts[0].cues.any("koota", "called"):
        _write(page, facts[0])
        if not matching.is_clear(page, facts[0].cues):
            del page.parts[-1].paragraphs[1:]  # the concern's own answer says the same
            with page.answering():
                addressing.address(page, answered.cues)
        return facts[0]
    with page.answering():
        answered = addressing.address(page, answered.cues)
    for query in facts:
        if query.kind in ANSWERS and (page.known or not query.needs_chart):
            _write(page, query)
    return answered


def _answers_itself(query: Query) -> bool:
    """Whether its explanation already says what a rail would: "why try, if all is written?"."""
    return query.cues.any(*_OWN_CAUTION)


def _write(page: Page, query: Query) -> None:
    with page.answering():
        if concerns.concern_in(query.cues) and query.kind == "reading" and page.repeats:
            addressing.address(page, query.cues)
            return
        if query.kind in _OF_HER_DAY and days.is_before_birth(page, query.cues):
            raise Missing("birth")
        is_sky_alone = query.kind in _OF_THE_SKY and days.is_before_birth(page, query.cues)
        if is_sky_alone:
            page.claim("sky.offer_chart")  # she has given one already
        with page.about(None if is_sky_alone else page.known):
            ANSWERS[query.kind](page, query.cues)


def _dwell(page: Page, kind: str, last: Query) -> None:
    """ "Is that bad?", "what does it mean?" and "what should I do?", of the last answer."""
    with page.answering():
        is_of_a_fact = kind == "meaning" and not page.brief.thread.get("judged")
        counsel = following.advise if kind == "advice" else following.weigh
        if is_of_a_fact or not counsel(page, last):
            talk.dwell(page, kind, last)


def _asks_for_no_reading(query: Query, question: str) -> bool:
    """After words of distress, "maybe Friday" is no request for Friday's transits."""
    if query.kind in EASILY_SET_OFF:
        return bool(question) and "?" not in question and not query.cues.any("chart", *ASKING)
    return query.kind in ("unknown", "more", "told", "share")


def _beside_a_referral(page: Page, ask: Question) -> Query | None:
    """A festival's date or her star is the same whoever is ill or in court, so it is still told."""
    brief, rail = page.brief, page.brief.screening.rail
    facts = [
        each
        for each in ask.queries
        if (each.kind in _OF_THE_CALENDAR and "when" in each.cues)
        or (page.known and _asks_for_her_sign(each))
    ]
    if not facts or rail is Rail.FATALISM or brief.listening:
        return None
    for query in facts:
        _write(page, query)
    with page.answering():
        is_of_a_fast = rail is Rail.MEDICAL and particulars.asks(brief.question, "fast")
        page.lead("reflect.medical_fast" if is_of_a_fast else f"reflect.{rail}")
    return facts[-1]


def _reflect(page: Page, query: Query) -> Query:
    rail = page.brief.screening.rail
    is_of_a_pair = query.kind == "star_match" or (query.needs_both and page.brief.partner)
    is_feared = query.kind in _FEARED or _asks_for_her_sign(query)
    if rail is Rail.FATALISM and (is_of_a_pair or (is_feared and page.known)):
        page.opening = page.say("reflect.no_curse")
        _write(page, Query(query.kind, query.cues.without("yes_no")))
    elif limits.may_counsel(page, query):
        page.opening = page.say("reflect.no_curse") if rail is Rail.FATALISM else ""
        _write(page, query)
    else:
        limits.refer(page, query.cues)
        # "When will it end?" must not now be answered with the dates of an earlier dasha.
        return Query("unknown", Cues((f"referred:{rail}",)))
    return query


def _asks_for_her_sign(query: Query) -> bool:
    """ "What is my star, and is it unlucky?" must still be told the star."""
    is_placed = query.kind in ("placement", "lagna", "signs") and query.act == "fact"
    return is_placed and query.cues.fit("nakshatra|rashi|lagna !house")


def _more(page: Page, last: Query | None) -> Query | None:
    """The rest of the passages just read, and after that the next thing worth telling."""
    thread = page.brief.thread
    onward = recalled(thread.get("onward"))
    page.working = list(thread.get("working", ()))
    if onward and "deeper" in onward.cues:
        with page.answering():
            following.deeper(page, onward)
        return last
    if last and last.kind != "term" and talk.other_side(page):
        page.onward = onward
        page.passages = []
        return last
    if onward:
        page.working = []
        _write(page, onward)
        return onward
    if last is None and page.known:
        portraits.overview(page, Cues())
        return Query("overview")
    page.lead("talk.nothing_to_add")
    return None
