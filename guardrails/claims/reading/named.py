"""What a clause claims of yogas, doshas, a match and the panchang."""

from collections.abc import Iterator
from dataclasses import replace

from charts.jyotish.matching import MAXIMUM
from charts.jyotish.terms import Graha
from charts.language.messages import LANGUAGES, messages
from charts.language.spelling import letters, sound
from charts.subjects.panchang import PERIODS
from guardrails.claims.claims import (
    MOVING,
    NATAL,
    Between,
    Claim,
    Clock,
    Combination,
    Limb,
    SaturnPassage,
    Stated,
    Statement,
    Timing,
    Trait,
)
from guardrails.claims.parsing.clauses import Clause, Mood
from guardrails.claims.parsing.phrase import NOTHING, Phrase, every, first
from guardrails.claims.reading import referents
from guardrails.claims.reading.context import Context
from guardrails.claims.reading.timing import meanwhile, timing
from guardrails.claims.reading.values import stating

_PHASES = {"1": "sade_sati_rising", "2": "sade_sati_peak", "3": "sade_sati_setting"}
_TOTAL = sum(MAXIMUM.values())
_TITHIS = 15
_NADIS = ("adi", "madhya", "antya")
_MONTHS = {
    sound(letters(name)): number
    for lang in LANGUAGES
    for number, name in enumerate(messages(lang)["names.lunar_months"], 1)
}


def named(clause: Clause, context: Context) -> list[Claim]:
    if clause.is_supposed or context.section.is_supposed:
        return []
    claims = list(_combinations(clause, context))
    if clause.mood is not Mood.ASKED:
        claims += [*_match(clause, context), *_traits(clause, context), *_almanac(clause, context)]
    return claims


def _combinations(clause: Clause, context: Context) -> Iterator[Claim]:
    for at in clause.places("yoga", "dosha"):
        for phrase in clause[at].members:
            is_passage = phrase.kind == "dosha" and phrase.key != "mangal"
            claim = Claim(
                _passage(clause, phrase) if is_passage else _combination(clause, phrase, context),
                phrase,
                referents.owner(clause, context, phrase),
                timing=_passage_timing(clause, phrase, context) if is_passage else Timing(),
                negated=clause.negates(at) or clause.denies_after(at),
                possible=clause.possible,
            )
            context.named = claim
            if _is_claimed(clause, at, context):
                is_loose = is_passage and not clause.has("running")
                yield replace(claim, others=meanwhile(claim, clause, context) if is_loose else ())
                if is_passage:
                    context.time(claim)
                    context.periods |= {phrase.key}
            elif is_passage and not at and context.is_personal and clause.mood is not Mood.GENERAL:
                context.time(replace(claim, timing=Timing("any")))
    if not clause.has("yoga", "dosha") and context.named and clause.mood is not Mood.ASKED:
        yield from _by_pronoun(clause, context.named, context)


def _by_pronoun(clause: Clause, earlier: Claim, context: Context) -> Iterator[Claim]:
    """ "You don't have it", and "you are in its last phase"."""
    kinds = [phrase.kind for phrase in clause.phrases if phrase.kind not in ("neg", "time", "in")]
    if kinds[:3] in (["you", "have", "pronoun"], ["scope", "have", "pronoun"]):
        if not clause.has("word", "graha", "house", "sign"):
            yield replace(earlier, negated=clause.has("neg"), timing=Timing())
    elif isinstance(earlier.statement, SaturnPassage) and not earlier.negated:
        passage = _passage(clause, replace(earlier.said, key="sade_sati"))
        is_present = clause.has("you", "date", "running") or "now" in clause.keys("time")
        is_present = is_present or (clause.has("be") and not clause.has("word"))
        if passage.name != "sade_sati" and is_present and clause.mood is not Mood.GENERAL:
            when = timing(clause)
            if when.tense == "any" and not when.dates:
                when = Timing(
                    "now" if earlier.timing.tense == "now" or clause.has("you") else "any"
                )
            context.time(phase := replace(earlier, statement=passage, timing=when))
            others = meanwhile(phase, clause, context)
            yield replace(phase, negated=clause.has("neg", "neg_post"), others=others)


def _passage(clause: Clause, phrase: Phrase) -> SaturnPassage:
    phase = first(clause.phrases, "phase", "pada")
    name = _PHASES.get(phase.key, phase.key)
    is_phase = phrase.key == "sade_sati" and name in _PHASES.values()
    return SaturnPassage(name if is_phase else phrase.key)


def _passage_timing(clause: Clause, phrase: Phrase, context: Context) -> Timing:
    when = timing(clause)
    if when.tense != "any" or when.dates:
        return when
    is_present = clause.has("running", "in", "on_post", "phase", "neg", "neg_post")
    return Timing("any" if phrase.key in context.periods and not is_present else "now")


def _combination(clause: Clause, phrase: Phrase, context: Context) -> Combination:
    counted = next((house.of for house in every(clause.phrases, "house") if house.of), None)
    said = referents.points(counted, clause, context) if counted else ()
    origin = referents.origin(clause, context) or next(iter(said), None) or context.origin
    grahas = every(clause.phrases, "graha")
    is_named = phrase.key == "yogakaraka" and len(grahas) == 1 and not grahas[0].parts
    is_cancelled = any(not clause.negates(at) for at in clause.places("cancelled"))
    is_cancelled = is_cancelled and not clause.cues("maybe", "general")
    return Combination(phrase.key, origin, is_cancelled, Graha(grahas[0].key) if is_named else None)


def _is_claimed(clause: Clause, at: int, context: Context) -> bool:
    """Whether a yoga or dosha is said to be someone's, and not just talked about."""
    phrase = clause[at]
    if clause.mood is Mood.ASKED:
        return False
    if referents.person(phrase) and clause[at + 1].kind != "word":
        return clause.mood is not Mood.GENERAL
    if clause.mood is Mood.GENERAL or context.section.is_general:
        return False
    if clause[at - 1].kind == "about" and clause[at - 1].text != "by":
        return False
    if clause[at + 1].kind == "of_post" and clause[at + 2].kind == "word":
        return clause.has("running")
    is_over = "past" in clause.keys("end", "begin")
    if referents.person(phrase) or clause.has("running", "date") or is_over:
        return True
    has_holder = clause.has("you", "person") or any(p.key == "he" for p in clause.phrases)
    is_had = clause.has("have", "forms", "absent", "in", "cancelled", "origin", "begin", "end")
    is_had = is_had or clause[at - 1].kind in ("be", "neg") or not clause.has("word")
    if clause.is_personal or has_holder or _is_in_a_chart(clause, at):
        is_defined = clause[at + 1].kind == "be" and clause[at + 2].kind in ("word", "neg")
        return is_had or not (is_defined or clause.has("neg", "neg_post"))
    if f"{phrase.kind} {phrase.key}" in context.question.terms and clause.mood is Mood.UNMARKED:
        return False
    is_formed = clause[at - 1].kind in ("forms", "have", "neg", "colon") or (
        clause[at + 1].kind in ("forms", "neg_post", "absent", "colon")
        and (clause[at + 1].kind != "forms" or clause[at + 2].kind != "word")
    )
    is_formed = is_formed or (clause[at - 2].key, clause[at - 1].kind) == ("there", "be")
    is_formed = is_formed or (
        clause.has("phase") and clause.has("forms", "be") and bool(context.timed)
    )
    is_formed = is_formed or clause.denies_after(at) or clause[at + 2].text == "present"
    is_listed = not clause.has("word", "be") and any(map(referents.person, context.section.cues))
    is_item = context.in_item and context.is_personal and context.is_plain
    is_listed = is_listed or (
        is_item and at == 0 and phrase.kind == "yoga" and len(clause.phrases) == 1
    )
    is_personal = context.is_personal or clause.mood is Mood.ASSERTED
    is_plain = len(clause.places("word")) <= 1 and not clause.has("graha")
    return is_listed or (is_formed and (is_personal or is_plain))


def _is_in_a_chart(clause: Clause, at: int) -> bool:
    """ "In this chart", but not "Manglik charts"."""
    return "chart" in clause.keys("scope") and clause[at + 1].kind != "scope"


def _match(clause: Clause, context: Context) -> Iterator[Claim]:
    if clause.mood is Mood.GENERAL or clause.has("yardstick") or "bindus" in clause.keys("points"):
        return
    kootas = every(clause.phrases, "koota") or every(clause.fronted, "koota")
    koota = kootas[0].key if len(kootas) == 1 else ""
    scores = every(clause.phrases, "score")
    is_ours = clause.mood is Mood.ASSERTED or context.is_personal or not clause.has("word")
    for score in scores if len(kootas) <= 1 else ():
        points, *maximum = score.amounts
        is_total = maximum == [_TOTAL] or (not koota and "match" in clause.keys("points"))
        is_yardstick = (
            not maximum and points == MAXIMUM.get(koota, _TOTAL) and not clause.has("you")
        )
        if (is_total or koota) and not is_yardstick and (is_ours or maximum):
            claim = Claim(_score("" if is_total else koota), score, "both")
            said = [each.amounts[0] if each.amounts else float(each.key) for each in score.members]
            options = [Between(each, each) for each in said]
            yield from stating(claim, options, possible=clause.possible or len(scores) > 1)
    if koota and "full" in clause.keys("points") and not scores:
        full = _score(koota, Between(MAXIMUM[koota], MAXIMUM[koota]))
        yield Claim(full, kootas[0], "both", negated=clause.has("neg", "neg_post"))
    for at in clause.places("koota"):
        if clause[at + 1].kind == "dosha_word" and clause[at].key in ("nadi", "bhakoot", "gana"):
            joined = replace(clause, phrases=clause.phrases[: at + 1] + clause.phrases[at + 2 :])
            if _is_claimed(joined, at, context):
                negated = joined.negates(at) or joined.denies_after(at)
                lacking = _score(clause[at].key, Between(0, 1))
                yield Claim(lacking, clause[at], "both", negated=negated, possible=clause.possible)


def _score(koota: str, *options: Between) -> Stated:
    return Stated(f"matching.points.{koota}" if koota else "matching.total", options)


def _traits(clause: Clause, context: Context) -> Iterator[Claim]:
    kootas, traits = every(clause.phrases, "koota"), clause.places("trait")
    if not kootas and len(traits) == 1 and clause[traits[0]].owner:  # "and hers is Antya"
        kootas = [Phrase("koota", "nadi" if clause[traits[0]].key in _NADIS else "gana")]
    if len(kootas) != 1 or len(traits) != 1 or kootas[0].key not in ("gana", "nadi"):
        return
    trait = clause[traits[0]]
    if clause.mood is Mood.ASSERTED and not clause.has("nakshatra"):
        owner = referents.owner(clause, context, trait if trait.owner else kootas[0])
        said, negated = Trait(kootas[0].key, trait.key), clause.negates(traits[0])
        yield Claim(said, trait, owner, negated=negated, possible=clause.possible)


def _almanac(clause: Clause, context: Context) -> Iterator[Claim]:
    headed = referents.stated_skies(Clause(context.section.cues), context)
    is_label = not clause.has("word") and clause.has("colon", "limb_word")
    skies = referents.stated_skies(clause, context)
    is_natal = NATAL in (skies or headed) or any(map(referents.person, clause.phrases))
    if not skies and is_label:
        skies = headed or (NATAL, *MOVING)
    if not skies and any(map(referents.person, every(clause.phrases, "limb_word", "tithi"))):
        skies = (NATAL,)
    for at, statement in _limbs(clause) if skies and clause.mood is not Mood.GENERAL else ():
        when = timing(clause)
        if when.tense in ("now", "any") and not when.dates:
            when = Timing("today")
        owner = referents.owner(clause, context, clause[at])
        yield Claim(statement, clause[at], owner, skies, when, clause.negates(at), clause.possible)
    if "month" in clause.keys("limb_word") and not is_natal and clause.mood is not Mood.GENERAL:
        *_, last = (phrase.members[0] for phrase in clause.phrases if phrase.kind != "be")
        if sound(last.text) in _MONTHS and not clause.has("in", "in_post", "you"):
            stated = Stated("panchang.month", (_MONTHS[sound(last.text)],))
            yield Claim(stated, last, "", timing=timing(clause), negated=clause.has("neg"))
    parts, clocks = every(clause.phrases, "day_part"), every(clause.phrases, "clock")
    if len(parts) == 1 and clocks and clause.mood is not Mood.GENERAL:
        field = "period" if parts[0].key in PERIODS else "horizon"
        for clock in clocks:
            stated = Stated(f"panchang.{field}.{parts[0].key}", (Clock(int(clock.amounts[0])),))
            yield Claim(stated, parts[0], "", timing=timing(clause))


def _limbs(clause: Clause) -> Iterator[tuple[int, Statement]]:
    paksha = first(clause.phrases, "paksha")
    halves = {"waxing": (0,), "waning": (_TITHIS,)}.get(paksha.key, (0, _TITHIS))
    tithis = [at for at in clause.places("tithi") if clause[at - 1].kind not in _APPROACHING]
    for at in tithis:
        number = int(clause[at].key)
        numbers = {number} if number >= _TITHIS else {number + half for half in halves}
        yield at, Limb("tithi", frozenset(numbers))
    if paksha is not NOTHING and not clause.has("tithi") and "yoga" not in clause.keys("limb_word"):
        fortnight = range(halves[0] + 1, halves[0] + _TITHIS + 1)
        yield clause.places("paksha")[0], Limb("tithi", frozenset(fortnight))
    for at in clause.places("nitya_yoga", "karana"):
        name = clause[at].kind.removeprefix("nitya_")
        if name in clause.keys("limb_word"):
            yield at, Limb(name, frozenset(map(int, clause[at].key.split())))


_APPROACHING = ("to", "after", "until", "with", "from", "about")
