"""What a clause claims of dashas."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from charts.jyotish.sade_sati import Phase
from charts.jyotish.terms import Graha, Sign
from guardrails.claims.claims import (
    NOW,
    TRANSIT,
    At,
    Claim,
    Dasha,
    DashaLength,
    Placement,
    SaturnPassage,
    Statement,
    Timing,
)
from guardrails.claims.parsing.clauses import Clause, Mood
from guardrails.claims.parsing.phrase import (
    ATTRIBUTES,
    NAMED,
    NOTHING,
    RELATIONS,
    Phrase,
    every,
    first,
)
from guardrails.claims.reading import referents
from guardrails.claims.reading.context import Context
from guardrails.claims.reading.timing import meanwhile, timing, within

_EVENTS = ("begin", "end", "lasts", "running")
_A_MONTH = 31


def periods(clause: Clause, context: Context) -> list[Claim]:
    if clause.is_supposed or context.section.is_supposed:
        return []
    named = [
        (at, period)
        for at in range(len(clause.phrases))
        if (period := _period(clause, at, context))
    ]
    claims = [claim for at, period in named for claim in _length(clause, at, period)]
    if not named:
        return claims + (_unnamed(clause, context) or _dated_only(clause, context))
    follows = context.after_period and not clause.has("after")
    context.after_period = clause.has("after")
    for (at, period), span in zip(named, _spans(clause, [at for at, _ in named]), strict=True):
        dasha = _dasha(period, context)
        when = timing(clause, span)
        if not when.dates and when.tense == "any" and len(named) > 1:
            whole = timing(clause)
            is_shared = all(date.role == "during" for date in whole.dates)
            when = whole if is_shared and whole.tense not in ("next", "future") else when
        if _begins_within(clause, named):
            when = timing(clause) if at == named[1][0] else Timing("any")
        elif dasha.level == 1 and len(named) > 1 and _is_setting(clause, at) and not when.dates:
            when = Timing("now" if when.tense in ("now", "today") else "any")
        elif _is_left_behind(clause, at) and not when.dates:
            when = Timing("any")
        elif follows and when.tense in ("future", "unfinished") and not when.dates:
            when = Timing("next")
        elif not when.dates and (listed := _listed_with(clause, dasha, when, context)):
            when = listed
        elif when.tense == "any" and not when.dates:
            when = _unstated(clause, dasha, context)
        if _is_claimed(clause, period, when, context):
            owner = referents.owner(clause, context, period)
            negated = clause.negates(at) or clause.denies_after(at)
            claim = Claim(dasha, period, owner, (), when, negated, clause.possible)
            claims += _alternatives(claim, dasha, period) or _readings(
                claim, dasha, clause, context
            )
            if clause[at].kind == "dasha" and not negated:
                claims[-1] = _of_any_salient(claims[-1], dasha, context)
            if clause[at].kind == "graha" and not negated and not clause.has("dasha"):
                claims[-1] = _or_a_transit(claims[-1], Graha(clause[at].key))
            if not negated:
                for each in (*_above(claim, dasha), claim):
                    context.time(each)
                context.periods |= set(map(str, (*dasha.within, dasha.lord)))
        elif clause.mood is Mood.ASSERTED:
            owner = referents.owner(clause, context, period)
            context.time(Claim(dasha, period, owner, (), Timing("any")))
    return claims


def _readings(claim: Claim, dasha: Dasha, clause: Clause, context: Context) -> list[Claim]:
    """A date beside a running period and the one around it may be that of either."""
    if not claim.timing.dates:
        if clause.has("running") or claim.negated:
            return [claim]
        others = meanwhile(claim, clause, context)
        # In "your Ketu period opens doors", the verb says nothing of when.
        is_stated = claim.said.text == "stated" or (clause.has("be") and not clause.has("word"))
        if not is_stated and not clause.has("time", "you"):
            others += (replace(claim, timing=NOW),)
            others += (replace(claim, timing=Timing("next")),) * (claim.timing.tense != "begun")
        if claim.timing.tense == "begun" and clause.has("word"):  # "your life began in it"
            others += (replace(claim, timing=Timing("birth")),)
        return [replace(claim, others=others)]
    if claim.said.text == "joined" and not claim.negated:
        running = replace(claim, timing=NOW, others=(claim,))
        return [replace(claim, others=_above(claim, dasha)), running]
    is_span = len(claim.timing.dates) > 1
    if is_span and not clause.has("date") and clause.has("word", "have", "running"):
        # The dates that head a line may be only a part of the period that it tells of.
        return [replace(claim, others=(replace(claim, timing=within(claim.timing)),))]
    # With no level said, a span or an exact day may be that of a pratyantardasha.
    edges = (date for date in claim.timing.dates if date.role != "during")
    is_exact = is_span or any(days.first == days.last for date in edges for days in date.readings)
    shortest = replace(claim, statement=replace(dasha, level=3))
    return [replace(claim, others=(shortest,) if is_exact and not dasha.level else ())]


def _of_any_salient(claim: Claim, dasha: Dasha, context: Context) -> Claim:
    """ "Its mahadasha" is that of any graha lately spoken of."""
    lords = (point for point in context.salient if isinstance(point, Graha))
    others = (replace(claim, statement=replace(dasha, lord=lord), others=()) for lord in lords)
    return replace(claim, others=(*claim.others, *others))


def _or_a_transit(claim: Claim, graha: Graha) -> Claim:
    """ "Saturn leaves in June" may be the end of its period, or of its stay in a sign."""
    dates = claim.timing.dates
    if graha not in referents.SLOW or len(dates) != 1 or dates[0].role == "during":
        return claim
    if any((days.last - days.first).days > _A_MONTH for days in dates[0].readings):
        return claim
    stays = (Placement((graha,), (At(sign),)) for sign in Sign)
    moves = (replace(claim, statement=stay, skies=(TRANSIT,), others=()) for stay in stays)
    return replace(claim, others=(*claim.others, *moves))


def _above(claim: Claim, dasha: Dasha) -> tuple[Claim, ...]:
    around = (Dasha(at + 1, lord, dasha.within[:at]) for at, lord in enumerate(dasha.within))
    return tuple(replace(claim, statement=each) for each in around)


def _alternatives(claim: Claim, dasha: Dasha, period: Phrase) -> list[Claim]:
    """Each lord of "Ketu or Venus mahadasha" must be a possibility."""
    lords = period.of.parts if period.of and period.of.key == "or" else ()
    return [
        replace(claim, statement=replace(dasha, lord=Graha(lord.key)), possible=not claim.negated)
        for lord in lords
    ]


def _period(clause: Clause, at: int, context: Context) -> Phrase | None:
    """The phrase at this place as a period, if it is one: even a bare "Venus-Mercury" can be."""
    phrase = clause[at]
    if phrase.kind == "period":
        return phrase
    if phrase.kind == "dasha" and phrase.owner in ("it", "they"):
        meant = context.topic.points if len(context.topic.each) == 1 else ()
        lord = next(iter(meant or context.salient * (phrase.owner == "it")), None)
        if isinstance(lord, Graha) and not clause.has("period") and clause.mood is Mood.ASSERTED:
            return replace(phrase, kind="period", of=Phrase("graha", lord), owner="")
    joining = RELATIONS - {"with"} if phrase.kind == "pair" else RELATIONS
    if phrase.kind not in ("pair", "graha") or clause.has(*ATTRIBUTES, *joining, "yoga", "dosha"):
        return None
    in_talk = context.is_about_dashas
    is_timed = clause.has("date") or bool(clause.keys("time") & {"next", "previous"})
    is_timed = is_timed or clause.opener.key == "then"
    if phrase.kind == "pair":
        is_now = clause.keys("time") & {"now"} or clause.has(*_EVENTS, "enter")
        is_in = clause.has("you") and clause[at - 1].kind == "in"
        is_in = is_in or clause[at - 1].key == "during"
        is_period = is_timed or is_now or is_in or (in_talk and not clause.has("word"))
        return replace(phrase, kind="period", key="nested") if is_period else None
    if (
        phrase.parts
        or phrase.scope
        or clause.has("enter", "moving", "period", "scope")
        or _is_upon(clause)
    ):
        return None
    is_plain = len(clause.places("word")) <= 1
    is_event = clause.has("begin", "end") or any(d.role != "during" for d in timing(clause).dates)
    is_labelled = clause.has("dasha") and not clause.has("word")
    # "In June, Saturn steadies you" is as likely a transit.
    is_acting = clause[at + 1].kind == "word" or (at and clause[at - 1].kind == "word")
    is_acting = is_acting and not (is_event or clause.has("time") or clause.opener.key == "then")
    if (in_talk and is_plain and (is_timed or is_event) and not is_acting) or is_labelled:
        level = first(clause.phrases, "dasha").key or "0"
        return replace(phrase, kind="period", key=level, of=phrase)
    if is_timed and is_event and clause.has("date") and not clause.has("word"):
        return replace(phrase, kind="period", key="0", of=phrase)
    return None


def _is_upon(clause: Clause) -> bool:
    """ "Saturn has been on your Moon since March" is a transit."""
    return any(clause[at + 1].kind in ("graha", "lagna") for at in clause.places("on"))


def _spans(clause: Clause, places: list[int]) -> list[range]:
    """Share a clause out among its periods: what follows a period is about it."""
    cuts = [0]
    for _, later in pairwise(places):
        cuts.append(later - (clause[later - 1].kind == "time"))
    return [range(start, stop) for start, stop in pairwise([*cuts, len(clause.phrases)])]


def _dasha(period: Phrase, context: Context) -> Dasha:
    earlier = context.timed.statement if context.timed else None
    beside = earlier.lord if isinstance(earlier, Dasha) else None
    if period.parts:
        *within, lord = (Graha(part.key) for part in period.parts)
        return Dasha(len(period.parts), lord, tuple(within), beside)
    lord = Graha((period.of or period).members[0].key)
    return Dasha(int(period.key), lord, beside=beside)


def _is_setting(clause: Clause, at: int) -> bool:
    """The mahadasha inside which something else is said to happen."""
    after = clause[at + 1]
    return clause[at - 1].kind in ("in", "of") or after.kind in ("in_post", "of_post", "period")


def _begins_within(clause: Clause, named: list[tuple[int, Phrase]]) -> bool:
    """In "from June, within Saturn, Mercury begins", the date is Mercury's."""
    if len(named) != 2 or not (dates := clause.places("date")):
        return False
    (at, outer), (_, inner) = named
    is_event = clause.has("begin", "end") or len(dates) > 1
    is_outer = (outer.key, inner.key) in (("1", "2"), ("2", "3")) and _is_setting(clause, at)
    return is_event and is_outer and dates[-1] < at


def _is_left_behind(clause: Clause, at: int) -> bool:
    """ "After Venus" and "took over from Venus" only say what came before."""
    return clause[at - 1].kind in ("after", "from") or clause[at + 1].key == "after_post"


def _listed_with(clause: Clause, dasha: Dasha, when: Timing, context: Context) -> Timing | None:
    """The periods of one list share its date, and its verb, which in Hindi comes last."""
    if not context.timed or clause.opener.kind not in ("comma", "and"):
        return None
    if when.tense not in ("any", "unfinished", "ended") or clause.has("begin", "end", "you"):
        return None
    earlier, is_bare = context.timed.timing, not clause.has("word")
    is_dated = earlier.tense == "birth" or {date.role for date in earlier.dates} == {"during"}
    if is_dated and (is_bare or (dasha.level > 1 and when.tense == "any")):
        return earlier
    is_ahead = earlier == Timing("unfinished") and len(clause.phrases) == 1 and dasha.level > 1
    return earlier if is_ahead else None


def _unstated(clause: Clause, dasha: Dasha, context: Context) -> Timing:
    """A period spoken of with no date or tense is the present one, unless it was just dated."""
    if clause.has("running") or (clause.has("you") and clause.has("in", "on_post")):
        return NOW
    if clause.has("neg") and clause.has("word") and not clause.has("you", "be", "have"):
        return Timing("any")  # "it won't come for years"
    headed = timing(Clause(context.section.cues)).tense
    is_elsewhen = headed in ("future", "unfinished", "next", "ended", "previous")
    return Timing("any") if is_elsewhen or str(dasha.lord) in context.periods else NOW


def _is_claimed(clause: Clause, period: Phrase, when: Timing, context: Context) -> bool:
    if clause.mood is Mood.ASKED:
        return False
    if clause.is_personal or when.dates:
        return clause.mood is not Mood.GENERAL
    if clause.mood is Mood.GENERAL or context.section.is_general or period.det == "a":
        is_like_hers = "applied" in clause.keys("applied")
        return is_like_hers or (clause.has("you") and clause.has("in", "running", "enter"))
    if f"graha {(period.of or period).key}" in context.question.terms or clause.has("length"):
        return clause.has("you", "running")
    is_stated = clause.has("running", "begin", "end") or not clause.has("word")
    is_stated = is_stated or when.tense in ("next", "previous") or period.text == "stated"
    return (
        is_stated or clause.mood is Mood.ASSERTED or (period.det == "the" and context.is_personal)
    )


def _length(clause: Clause, at: int, period: Phrase) -> Iterator[Claim]:
    length = first(clause.phrases, "length")
    is_whole = clause.has("lasts", "be") and not clause.has("time", "in", "date", "roughly")
    if (
        (
            length is not NOTHING
            and is_whole
            and period.key == "1"
            and period.of
            and not period.of.parts
        )
        and len(clause.places("period", "length")) == 2
        and not clause.has("running", "about")
    ):
        yield Claim(DashaLength(Graha(period.of.key), length.amounts[0]), length, "")


def _unnamed(clause: Clause, context: Context) -> list[Claim]:
    """ "Your current mahadasha began in 2023" names no lord."""
    labels = every(clause.phrases, "dasha")
    if (
        len(labels) != 1
        or clause.mood is not Mood.ASSERTED
        or clause.has("graha", "neg", "neg_post")
    ):
        return []
    when = timing(clause)
    is_located = clause.keys("time") & {"now", "next", "previous"} or context.timed is None
    if not is_located or all(date.role == "during" for date in when.dates):
        return []
    when = replace(when, tense=when.tense if when.tense in ("next", "previous") else "any")
    owner = referents.owner(clause, context, labels[0])
    dasha = Dasha(int(labels[0].key), None)
    context.time(claim := Claim(dasha, labels[0], owner, (), when, possible=clause.possible))
    return [claim]


def _dated_only(clause: Clause, context: Context) -> list[Claim]:
    """ "... and ends in 2037" dates whatever period or transit came before."""
    earlier = context.timed
    if earlier is None or not clause.has("date"):
        return []
    if not _is_only_dates(clause, when := timing(clause)):
        return []
    is_new = when.tense in ("next", "previous") and isinstance(earlier.statement, Dasha)
    is_new = is_new and not (context.fresh and earlier.timing == Timing("next"))
    if is_new or (clause.has("phase") and isinstance(earlier.statement, SaturnPassage)):
        return []
    # What this sentence has named, or else anything of late.
    meant = context.timeline[: context.fresh]
    meant = meant or (earlier, *context.timeline, *context.question.timed)
    if clause.keys("dasha") - {"0", "1"}:
        meant += tuple(part for each in meant for part in _parts(each))
    elif not clause.has("pronoun", *_EVENTS):
        # Beside its own mahadasha, a bare date is not that of just any antardasha.
        whole = (c for c in meant if not context.fresh or not isinstance(c.statement, Dasha))
        meant += tuple(part for each in whole for part in _parts(each))
    said = first(clause.phrases, "date")
    dated = [replace(c, timing=_redated(c, when), negated=False, said=said) for c in meant]
    if context.after_period and [date.role for date in when.dates] == ["start"]:
        # "After Ketu, from 2028" tells when Ketu ends.
        ending = Timing("any", (replace(when.dates[0], role="end"),))
        dated.append(replace(dated[0], timing=ending))
    return [replace(dated[0], others=tuple(dated[1:]))]


def _is_only_dates(clause: Clause, when: Timing) -> bool:
    """Whether it tells when something starts or ends, and has no subject of its own."""
    if clause.has("graha", "lagna", "lord_of", "pair", *ATTRIBUTES, *(NAMED - {"dasha"})):
        return False
    is_advice = clause.has("you") and not clause.has("pronoun")
    if is_advice or clause.mood is Mood.ASKED or all(d.role == "during" for d in when.dates):
        return False
    lead = clause.phrases[: clause.places("date")[0]]
    words = every(lead, "word")
    is_pointed = clause.opener.key == "which" or every(lead, "pronoun", "dasha", "period_word")
    if any(word.owner for word in words[:1]):
        return False
    if clause.has(*_EVENTS):
        return len(words) <= (3 if is_pointed else 1)
    if is_pointed:
        return not words
    # An opening date belongs to what follows.
    is_opening = clause.opener.kind in ("nothing", "stop")
    return not is_opening and len(clause.places("word")) == len(words) <= 1


def _parts(claim: Claim) -> list[Claim]:
    """A bare date may be that of any phase of a Sade Sati, or antardasha of a mahadasha."""
    parts: list[Statement] = []
    match claim.statement:
        case SaturnPassage():
            parts += map(SaturnPassage, Phase)
        case Dasha(0 | 1, Graha() as lord):
            parts += (Dasha(2, graha, (lord,)) for graha in Graha)
    return [replace(claim, statement=part, timing=Timing("any")) for part in parts]


def _redated(earlier: Claim, when: Timing) -> Timing:
    """A period that was only called the present or the next one is still that one."""
    is_unnamed = isinstance(earlier.statement, Dasha) and earlier.statement.lord is None
    return replace(when, tense=earlier.timing.tense if is_unnamed else "any")
