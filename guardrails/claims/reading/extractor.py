"""From one piece of a reply to its claims."""

import datetime as dt
import re
from collections.abc import Mapping
from copy import copy
from dataclasses import dataclass, replace

from charts.jyotish.terms import Graha
from guardrails.claims.claims import MOVING, NATAL, Claim, Dasha, Is, Placement, SaturnPassage
from guardrails.claims.parsing import allusions, grammar, groups
from guardrails.claims.parsing.asides import rejoined
from guardrails.claims.parsing.clauses import Clause, Mood, clauses
from guardrails.claims.parsing.moods import with_moods
from guardrails.claims.parsing.phrase import (
    ASTROLOGICAL,
    ATTRIBUTES,
    BODIES,
    NOTHING,
    PLACES,
    Phrase,
    every,
)
from guardrails.claims.parsing.quantities import Calendar, quantities
from guardrails.claims.parsing.roles import contains, role
from guardrails.claims.parsing.words import BULLET, words
from guardrails.claims.reading import answers, referents
from guardrails.claims.reading.almanac import almanac
from guardrails.claims.reading.context import Context, Section, Topic
from guardrails.claims.reading.deities import deities
from guardrails.claims.reading.layout import cell_sentences, is_row
from guardrails.claims.reading.misnamed import misnamed
from guardrails.claims.reading.named import named
from guardrails.claims.reading.periods import periods
from guardrails.claims.reading.placements import Placements
from guardrails.claims.reading.unknown import uncomputed
from guardrails.claims.reading.values import values, with_openings
from guardrails.claims.reading.verdicts import syllables, verdicts

_HEADING = re.compile(r"\s*(?:#{1,6}\s|(?:\d{1,2}\. )?(\*\*|__)[^*_\n]{1,80}(?:\1):?\s*$)")
_CLOSERS = " \t\r\n*_\"'”’)"
_PRESENT = ("now", "today", "transit")
_SECTION_CUES = ("scope", "varga", "origin", "time", "dasha", "period", "person", "moving", "date")


@dataclass(frozen=True, slots=True)
class ClaimExtractor:
    today: dt.date
    born: dt.date | None
    names: Mapping[str, str]

    def claims(self, text: str, context: Context) -> list[Claim]:
        """The claims of a sentence, list item, heading or table row. Updates `context`."""
        known = bool(context.topic) or context.is_personal or is_row(text)
        wanted = context.question.wanted
        found = words(text, self.names, astrological=known or bool(wanted))
        if is_row(text):
            cells = cell_sentences(text, found, context)
            cuts = [self._clauses(cell, context) for cell in cells]
            # The cell with the dates comes first, since they hold for the whole row.
            cuts.sort(key=lambda cut: not any(clause.has("date") for clause in cut))
            claims = [claim for cut in cuts for claim in _claims(cut, context)]
            context.end_line(is_paragraph=False)
            return claims
        context.columns = None
        is_item = BULLET.match(text) is not None
        if is_heading := _HEADING.match(text) is not None:
            context.heading, context.lead_in = Section(), None
        elif not is_item and not every(found[:4], "colon") and not context.in_item:
            context.lead_in = None
        context.in_item = is_item or context.in_item
        ending = text.rstrip(_CLOSERS)[-1:]
        cut = self._clauses(answers.completed(found, wanted), context, asks=ending == "?")
        claims = [*_answer(cut, context), *_claims(cut, context), *misnamed(text, cut, context)]
        claims += syllables(text, cut, context)
        claims += deities(found, context)
        if every(found, *ASTROLOGICAL, "number"):
            context.question = replace(context.question, wanted=())
        context.announced = () if claims or ending == "?" else _announced(cut, context)
        is_line = "\n" in text[len(text.rstrip()) :]
        if is_line:
            context.end_line(is_paragraph="\n\n" in text)
        if is_heading:
            section, is_western = _section(cut, context), bool(every(found, "zodiac", "if"))
            context.heading = replace(section, is_supposed=section.is_supposed and is_western)
        elif ending == ":":
            context.lead_in = _section(cut, context)
        return claims

    def note_question(self, question: str, context: Context) -> None:
        """Take from the question who and what the reply will be about."""
        found = words(question, self.names, astrological=False, is_users=True)
        cut = self._clauses(found, context)
        is_own = bool(every(found, "you", "person"))
        context.is_personal = is_own or any(referents.person(word) for word in found)
        context.question = answers.asked(found, cut, context)
        context.is_about_bindus = any(word.key == "bindus" for word in found)
        context.timed = next(iter(context.question.timed), None)
        if context.timed and isinstance(context.timed.statement, SaturnPassage):
            context.named = context.timed
        for clause in cut:
            context.skies = referents.stated_skies(clause, context) or context.skies
            for at in clause.places("graha", "lagna", "sign_word", "star_word")[:1]:
                context.topic = referents.topic(clause[at], clause, context)
        closed = words(answers.yes_or_no(question), self.names, astrological=False, is_users=True)
        cut = self._clauses([word for word in closed if word.text not in role("asking")], context)
        if len(cut) == 1 and not cut[0].has("word", "link") and cut[0].opener is NOTHING:
            context.proposed = _proposal(cut[0], context)

    def _clauses(
        self, found: list[Phrase], context: Context, *, asks: bool = False
    ) -> list[Clause]:
        phrases = quantities(
            found, Calendar(self.today, self.born, context.year or self.today.year)
        )
        dated = [each.days[0].first.year for each in phrases if len(each.days) == 1]
        context.year = max(dated, default=context.year)
        for rules in (allusions.RULES, grammar.RULES, groups.RULES):
            phrases = rules.apply(phrases)
        if (joined := rejoined(phrases)) != phrases:
            phrases = groups.RULES.apply(joined)
        return list(with_moods(clauses(phrases), phrases, asks, is_reading=context.is_personal))


def _proposal(clause: Clause, context: Context) -> Claim | None:
    """The one thing that a clause would claim if it were asserted."""
    claims = _claims([replace(clause, mood=Mood.ASSERTED, opener=NOTHING)], copy(context))
    return claims[0] if len(claims) == 1 and not claims[0].negated else None


def _answer(cut: list[Clause], context: Context) -> list[Claim]:
    """What a bare yes or no says of the question, or of an earlier "whether"."""
    proposed, context.proposed = context.proposed, None
    for clause in cut:
        if clause.opener.text == "whether" and clause.is_personal:
            context.proposed = _proposal(clause, context)
    return answers.taken_over(cut, proposed)


def _claims(cut: list[Clause], context: Context) -> list[Claim]:
    context.age()
    phrases = [phrase for clause in cut for phrase in clause.phrases]
    context.days = tuple(days for phrase in phrases for days in phrase.days) or context.days
    named_grahas = (each for phrase in every(phrases, "graha") for each in phrase.members)
    context.nearby = tuple(Graha(each.key) for each in named_grahas if each.kind == "graha")
    context.is_about_bindus |= any(phrase.key == "bindus" for phrase in phrases)
    context.is_plain = not every(phrases, "neg", "neg_post", "absent", "general", "if", "would")
    context.is_about_lords = any(
        p.kind in ("lord_of", "rules") or (p.kind == "graha" and p.of) for p in phrases
    )
    context.at_birth = _is_about_birth(phrases, context)
    for clause in cut:
        for origin in (house.of for house in every(clause.phrases, "house") if house.of):
            context.counted_from = next(iter(referents.points(origin, clause, context)), None)
    context.is_hedged |= any(p.kind == "clock" or p.key in ("depends", "if") for p in phrases)
    is_offered = bool(every(context.section.cues, "maybe"))
    if is_offered or (context.is_hedged and every(phrases, "clock", "time", "after", "if")):
        cut = [replace(clause, possible=True) for clause in cut]
    placements = Placements(context)
    claims = list(verdicts(cut, context))
    for clause in with_openings(cut):
        stated, clause = values(clause, context)
        placed = placements.read(clause)
        moving = [claim for claim in placed if _is_a_transit(claim)]
        timed = periods(clause, context)
        for period in timed[-1:]:
            if isinstance(period.statement, Dasha) and period.statement.lord and not placed:
                context.recent = (*period.statement.within, period.statement.lord)
                context.note_subjects((period.statement.lord,))
        if moving and not timed:
            context.time(moving[0])
        elif (
            placed
            and not timed
            and context.timed
            and isinstance(context.timed.statement, Placement)
        ):
            context.timed = None
        found = [*stated, *placed, *timed, *named(clause, context)]
        claims += found
        _remember(clause, found, context)
    return [*uncomputed(cut, context), *almanac(cut, context), *claims, *placements.leftovers()]


def _is_a_transit(claim: Claim) -> bool:
    """A lordship holds in every sky, and has no dates."""
    said = claim.statement
    is_lordship = isinstance(said, Placement) and isinstance(said.tests[0], Is)
    return claim.skies[0] in MOVING and not claim.negated and not is_lordship


def _is_about_birth(phrases: list[Phrase], context: Context) -> bool:
    """Whether "Saturn is in Pisces" would be heard as the birth chart's, and not as today's."""
    is_timed = any(p.kind in ("date", "dosha", "moving") or p.key in _PRESENT for p in phrases)
    is_born = any(contains(p.text, "at_birth") for p in every(phrases, "scope", "have"))
    is_moving = any(not isinstance(each.statement, Dasha) for each in context.timeline)
    return not is_timed and (is_born or (context.question.at_birth and not is_moving))


def _remember(clause: Clause, found: list[Claim], context: Context) -> None:
    context.is_personal = context.is_personal or (clause.mood is Mood.ASSERTED and bool(found))
    if clause.has(*ASTROLOGICAL, "pair") or (clause[0].kind == "pronoun" and context.idle == 1):
        context.idle = 0
    if clause.has("yoga", "dosha", "koota", "tithi") and not clause.has(*BODIES, "house"):
        context.last = Topic()
    for phrase in clause.phrases:
        who = phrase.key if phrase.kind == "person" else referents.person(phrase)
        if who not in ("", "you", "main", "they", "both"):
            context.third_person = who
        if who and phrase.kind in ASTROLOGICAL | {"scope"} and who != "both":
            is_of_graha = who == "they" and phrase.kind in ATTRIBUTES
            context.owner = context.owner if is_of_graha else who
    if found and any(referents.is_human(clause, at) for at in clause.places("pronoun")):
        context.owner = found[-1].owner or context.owner
    _remember_setting(clause, found, context)
    if clause.has("origin"):
        context.origin = referents.origin(clause, context)
    if clause.has(*ASTROLOGICAL, "scope") and (skies := referents.stated_skies(clause, context)):
        context.skies = tuple(sky for sky in skies if sky != NATAL)


def _remember_setting(clause: Clause, found: list[Claim], context: Context) -> None:
    """Keep the varga or the person that a later "there" or "that chart" would pick up."""
    if people := every(clause.phrases, "person"):
        context.introduced = "" if clause.has(*ASTROLOGICAL) else people[0].key
        if found and found[-1].owner == people[0].key:
            context.owner = people[0].key
    elif any(referents.person(phrase) == "you" for phrase in clause.phrases):
        context.introduced = ""
    scoped = next((phrase for phrase in clause.phrases if phrase.scope), NOTHING)
    skies = referents.stated_skies(clause, context, scoped)
    if len(skies) == 1 and skies[0].isdecimal():
        if skies[0] != context.varga and not clause.has(*PLACES, "lagna"):
            context.places = ()
        context.varga, context.varga_age, context.left_varga = skies[0], 0, False
    elif skies and (clause.opener.key not in ("which", "so") or clause.has(*BODIES)):
        context.varga = ""
    elif found and context.varga_age:
        context.left_varga = True


def _announced(cut: list[Clause], context: Context) -> tuple[str, ...]:
    """The one sky that a sentence turns to, if that is all that it does."""
    phrases = [phrase for clause in cut for phrase in clause.phrases]
    named = every(phrases, "scope", "varga", "neg", "after", *BODIES)
    if len(named) != 1 or not any(phrase.text in role("turning") for phrase in phrases):
        return ()
    is_sky = named[0].kind == "varga" or named[0].key == "transit"
    return referents.stated_skies(Clause(tuple(named)), context) if is_sky else ()


def _section(cut: list[Clause], context: Context) -> Section:
    phrases = [phrase for clause in cut for phrase in clause.phrases]
    cues = [p for p in phrases if p.kind in (*_SECTION_CUES, "maybe") or referents.person(p)]
    cues = [p for p in cues if p.kind != "person" or len(phrases) <= 3]
    is_personal = any(clause.is_personal for clause in cut)
    subjects = every(phrases, *BODIES, "house")
    topic = context.topic if len(every(subjects, *BODIES)) == 1 else Topic()
    if subjects and not every(subjects, *BODIES):
        topic = referents.topic(subjects[0], cut[0], context)
    return Section(
        tuple(cues[:12]),
        topic,
        is_general=not is_personal and any(clause.mood is Mood.GENERAL for clause in cut),
        is_supposed=bool(cut) and cut[-1].is_supposed,
    )
