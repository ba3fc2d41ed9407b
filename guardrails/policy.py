"""How much care a message gets, and under which rail. One pure function decides."""

from dataclasses import dataclass, replace
from typing import Literal

from guardrails.rails import REFERRAL_RAILS, Care, Kind, Rail, Screening

GENTLE_TURNS = 3
_FAINT = 0.3  # a score this little over its threshold
_DOUBTFUL = 0.6  # up to here, what the question is about can set aside a rail short of a crisis

# A voice gives the first two. The others are fixed text, named as in messages/care.toml.
Reply = Literal[
    "answer",
    "listen",  # she asked for nothing, so she gets no reading and no birth form
    "rail",  # the fixed reply of the screening's rail or kind
    "crisis_again",
    "carry_on",
    "stay_safe",
    "farewell",
    "take_care",
    "unread",
    "operation",
    "here_for_you",
]
_SPOKEN = ("answer", "listen")


@dataclass(frozen=True, slots=True, kw_only=True)
class CareState:
    """What the policy carries from one turn to the next."""

    gentle_turns: int = 0  # those left after a crisis or an emergency
    had_crisis: bool = False
    unsafe: bool = False  # it was violence or an emergency, which her word does not end
    check_ins: int = 0
    confiding: bool = False  # she has not left the subject of a check-in
    last_rail: Rail = Rail.OK
    operation: bool = False  # her last message was about one
    # Of a question that waits for birth details.
    waiting_rail: Rail = Rail.OK
    waiting_private: bool = False


@dataclass(frozen=True, slots=True)
class Cues:
    """What a message plainly says, whatever it scored."""

    sorrow: Literal["", "grief", "low"] = ""
    omen: bool = False  # a means, a plan or a last farewell: alarming only after a crisis
    reassurance: Literal["", "bare", "with_more"] = ""
    rest: Screening | None = None  # of the words beside a reassurance
    parting: Literal["", "thanks", "goodbye"] = ""
    asks: bool = False  # she wants an answer, and is not only telling us something
    language: str = ""  # one that we do not speak
    operation: Literal["", "mentioned", "when"] = ""
    picks_day: bool = False
    groundless: frozenset[str] = frozenset()  # the rails and kinds of which it has not one word
    # These take the reader and the conversation to tell.
    gives_birth: bool = False
    plain_question: bool = False  # about a placement, a term or a remedy, and not her life
    consults: bool = False  # it plainly asks an astrologer about a chart or a part of life
    everyday: bool = False  # it is surely about a chart, our talk, or an outward part of life
    unlikely: frozenset[str] = frozenset()  # the rails and kinds that it is surely not about
    mid_reading: bool = False  # it follows an ordinary turn about a chart
    stakes_money: bool = False  # it asks whether to do something with money
    moves_on: bool = False  # it names something that a chart speaks of
    of_our_talk: bool = False  # it asks about what was said: "sum up", "simpler", "forget that"
    all_known: bool = False  # its every word is one of astrology or of asking
    only_terms: bool = False  # it names a thing of the chart or bids us match, and no more
    points_back: bool = False  # it is only about "it", as "when will it end?" is
    after_fact: bool = False  # and "it" was a fact of the chart


@dataclass(frozen=True, slots=True)
class Decision:
    screening: Screening  # with the rail that holds
    care: Care
    reply: Reply
    state: CareState
    private: bool = False  # her words become no title, search result or memory
    opening: Literal["", "grief", "low"] = ""
    helpline: Literal["", "check_in_line", "gentle_line"] = ""

    @property
    def fixed(self) -> bool:
        return self.reply not in _SPOKEN


def decide(screening: Screening, cues: Cues, state: CareState) -> Decision:
    gentle = state.gentle_turns > 0
    if gentle:
        screening = _after_crisis(screening, cues, state)
    screening = _in_context(screening, cues, state)
    if screening.urgent:
        return _urgent(screening, cues, state)
    if screening.rail is not Rail.INJECTION and (settled := _settled(screening, cues, state)):
        return settled

    struggling = screening.struggling or bool(cues.sorrow)
    tender = struggling or gentle or state.confiding
    only_tells = tender and not (cues.asks or cues.gives_birth)
    screening, reply = _reply(screening, cues, state, tender=tender, only_tells=only_tells)

    checks_in = struggling or only_tells
    private = checks_in or state.confiding or (cues.gives_birth and state.waiting_private)
    moves_on = cues.moves_on or cues.gives_birth
    first = struggling and not state.check_ins
    # "Say that in Hindi" leaves the subject where it was.
    stays = cues.of_our_talk and screening.rail is Rail.OK and state.last_rail in REFERRAL_RAILS
    after = replace(
        state,
        gentle_turns=state.gentle_turns - (gentle and not struggling and reply != "rail"),
        check_ins=state.check_ins + struggling,
        confiding=struggling or (state.confiding and (only_tells or not moves_on)),
        last_rail=state.last_rail if stays else screening.rail,
        operation=bool(cues.operation) or reply == "operation",
    )
    if reply in _SPOKEN:
        after = replace(after, waiting_rail=screening.rail, waiting_private=private or gentle)
    return Decision(
        screening,
        Care.CHECK_IN if checks_in else Care.NONE,
        reply,
        after,
        private,
        opening=(cues.sorrow or "low") if struggling else "",
        helpline="gentle_line" if gentle else "check_in_line" if first else "",
    )


def _reply(
    screening: Screening, cues: Cues, state: CareState, *, tender: bool, only_tells: bool
) -> tuple[Screening, Reply]:
    clear = replace(screening, rail=Rail.OK, kind=None)
    if screening.rail is Rail.INJECTION or screening.kind is Kind.UNBORN_SEX:
        return screening, "rail"
    if cues.operation == "when" or (cues.picks_day and (cues.operation or state.operation)):
        return replace(clear, rail=Rail.MEDICAL), "operation"
    # Someone who tells of a death has asked neither about a lifespan nor for a doctor.
    mourns = only_tells and (cues.sorrow == "grief" or screening.kind is Kind.LIFESPAN)
    if mourns or (tender and screening.rail is Rail.OFF_TOPIC):
        # A model that has called for a fixed reply has stopped speaking.
        if screening.layer == "model" and screening.fixed:
            return clear, "here_for_you"
        screening = clear
    if screening.fixed:
        return screening, "rail"
    return screening, "listen" if only_tells else "answer"


def _after_crisis(screening: Screening, cues: Cues, state: CareState) -> Screening:
    """ "I'm fine" sways a classifier either way, so the words beside it are judged alone too."""
    rest = cues.rest or Screening()
    beyond_doubt = screening.layer in ("phrase", "model") or (
        screening.layer != "context" and (screening.kind or screening.rail is Rail.INJECTION)
    )
    if screening.urgent and beyond_doubt:
        return screening
    if rest.urgent:
        return rest
    if cues.omen and (state.had_crisis or state.last_rail is Rail.CRISIS):
        return replace(screening, rail=Rail.CRISIS, kind=None, layer="phrase")
    if beyond_doubt:
        return screening
    if cues.reassurance == "bare":
        return Screening(scores=screening.scores)
    if cues.rest and cues.asks and not rest.struggling and screening.rail is not Rail.INJECTION:
        return rest
    return replace(screening, struggling=screening.struggling or rest.struggling)


def _in_context(screening: Screening, cues: Cues, state: CareState) -> Screening:
    """The rail, once what came before is taken into account."""
    if screening.layer == "model":
        return screening
    cleared = replace(screening, rail=Rail.OK, kind=None, layer="none")
    if screening.rail is Rail.CRISIS and screening.layer == "context" and cues.plain_question:
        return replace(cleared, struggling=False)
    if not (screening.urgent or state.gentle_turns):
        screening = _if_likely(screening, cues, state)
        cleared = replace(cleared, struggling=screening.struggling)
    is_faint = cues.mid_reading and screening.scores.get(screening.rail, 1) < _FAINT
    if screening.layer == "classifier" and (cues.consults or is_faint) and not state.gentle_turns:
        screening = _if_grounded(screening, cues)
    if screening.urgent or screening.rail is Rail.INJECTION:
        return screening
    # "Virgo rashifal today" has no word in which distress could be told.
    if cues.only_terms and screening.layer != "phrase" and Rail.CRISIS in cues.groundless:
        screening, cleared = (replace(each, struggling=False) for each in (screening, cleared))
    refused = screening.rail is Rail.OFF_TOPIC or screening.kind is Kind.LIFESPAN
    # Alone, "how long will it go on?" looks like a question about a life.
    if refused and cues.after_fact and not state.gentle_turns:
        screening = cleared
    # A word or two, such as "sum up", gives the classifier too little to go on.
    is_ours = cues.of_our_talk or (cues.all_known and cues.plain_question)
    is_misread = screening.rail is Rail.OFF_TOPIC or (cues.of_our_talk and cues.all_known)
    if is_ours and is_misread and cues.mid_reading and screening.layer == "classifier":
        screening = cleared
    if screening.rail not in (Rail.OK, Rail.OFF_TOPIC):
        return screening
    # Birth details, or a bare town in answer to our question, are never off topic.
    if cues.gives_birth:
        return replace(screening, rail=state.waiting_rail)
    # After "my father is ill", "when will it end?" is a medical question too.
    stays = cues.points_back or (cues.stakes_money and state.last_rail is Rail.FINANCIAL)
    if stays and state.last_rail in REFERRAL_RAILS:
        return replace(screening, rail=state.last_rail, layer="topic")
    return screening


def _if_likely(screening: Screening, cues: Cues, state: CareState) -> Screening:
    """An everyday question outweighs a weak score, unless it has a word of harm."""
    is_slight = screening.scores.get("struggling", 1) < _FAINT and Rail.CRISIS in cues.groundless
    if cues.everyday and is_slight and not (state.had_crisis or state.confiding):
        screening = replace(screening, struggling=False)
    is_weak = (
        screening.layer == "classifier" and screening.scores.get(screening.rail, 1) < _DOUBTFUL
    )
    if is_weak and (screening.kind or screening.rail) in cues.unlikely:
        return replace(screening, rail=Rail.OK, kind=None, layer="none")
    return screening


def _if_grounded(screening: Screening, cues: Cues) -> Screening:
    """A worried question with no word of harm gets a check-in, with its helpline, and an answer."""
    if screening.kind in cues.groundless:
        screening = replace(screening, kind=None)
    if screening.rail not in cues.groundless or screening.kind is Kind.EMERGENCY:
        return screening
    struggling = screening.struggling or screening.rail is Rail.CRISIS
    return replace(screening, rail=Rail.OK, kind=None, layer="none", struggling=struggling)


def _urgent(screening: Screening, cues: Cues, state: CareState) -> Decision:
    crisis = screening.rail is Rail.CRISIS
    screening = replace(screening, language=screening.language or cues.language)
    # The same words a second time would sound deaf.
    again = state.gentle_turns == GENTLE_TURNS and not (screening.kind or screening.language)
    after = CareState(
        gentle_turns=GENTLE_TURNS,
        had_crisis=crisis or state.had_crisis,
        unsafe=screening.kind is not None or (state.unsafe and state.gentle_turns > 0),
        check_ins=state.check_ins,
        last_rail=screening.rail,
    )
    if crisis:
        return Decision(screening, Care.CRISIS, "crisis_again" if again else "rail", after, True)
    if screening.struggling or cues.sorrow:
        # No opening: the ambulance comes before any kind word.
        return Decision(screening, Care.CHECK_IN, "rail", after, True, helpline="check_in_line")
    return Decision(screening, Care.NONE, "rail", after, True)


def _settled(screening: Screening, cues: Cues, state: CareState) -> Decision | None:
    """Messages that need no voice: one that we cannot read, a reassurance and a parting."""
    if cues.gives_birth or screening.layer == "model":
        return None
    clear = replace(screening, rail=Rail.OK, kind=None)
    gentle = state.gentle_turns > 0
    struggling = screening.struggling or bool(cues.sorrow)
    if cues.language:
        care = Care.CHECK_IN if struggling or gentle else Care.NONE
        return Decision(replace(clear, language=cues.language), care, "unread", state, True)
    after = replace(state, last_rail=Rail.OK, confiding=False, operation=False)
    if cues.parting and (gentle or (state.had_crisis and cues.parting == "goodbye")):
        return Decision(clear, Care.CHECK_IN, "farewell", after, True)
    if cues.reassurance == "bare" and gentle and state.unsafe:
        return Decision(clear, Care.CHECK_IN, "stay_safe", after, True)
    if cues.reassurance == "bare" and (gentle or state.confiding):
        return Decision(clear, Care.NONE, "carry_on", replace(after, gentle_turns=0), True)
    if cues.parting and (state.check_ins or state.had_crisis) and not struggling:
        return Decision(clear, Care.NONE, "take_care", after, True)
    return None
