"""When a clause says that something holds: its tense, and the part that each date plays."""

from dataclasses import replace

from guardrails.claims.claims import Claim, Dated, Role, Tense, Timing
from guardrails.claims.parsing.clauses import Clause
from guardrails.claims.parsing.phrase import NOTHING, first
from guardrails.claims.parsing.roles import contains
from guardrails.claims.reading.context import Context

_EVENTS: dict[str, Role] = {"begin": "start", "enter": "start", "end": "end"}


def timing(clause: Clause, span: range | None = None) -> Timing:
    """`span` is the part of the clause to read, where it speaks of several things."""
    if span is not None:
        clause = Clause(
            clause.phrases[span.start : span.stop], clause.opener, clause.mood, clause.fronted
        )
    whole = clause if clause.has("date") else Clause((*clause.fronted, *clause.phrases))
    return Timing(_tense(clause), tuple(dated(whole, at) for at in whole.places("date")))


def meanwhile(claim: Claim, clause: Clause, context: Context) -> tuple[Claim, ...]:
    """What has no date of its own may share that of its line, its heading or the question."""
    headed = (days for cue in context.section.cues for days in cue.days)
    days = context.days or tuple(headed) or context.question.days
    if not days or claim.timing.dates or clause.keys("time") & {"now", "today"}:
        return ()
    return (replace(claim, timing=Timing("any", (Dated("during", days),))),)


def within(when: Timing) -> Timing:
    """The same dates, as ones on which something holds and need not begin or end."""
    return Timing("any", tuple(replace(date, role="during") for date in when.dates))


def _tense(clause: Clause) -> Tense:
    times, ends, begins = clause.keys("time"), clause.keys("end"), clause.keys("begin", "enter")
    if any(cue.key == "natal" and contains(cue.text, "at_birth") for cue in clause.cues("scope")):
        return "birth"
    if "previous" in times:
        return "previous"
    if "next" in times or clause.opener.key == "then":
        return "next"
    if "past" in ends:
        return "ended"
    if "past" in begins:
        return "begun"
    if ends:
        return "unfinished"
    if times & {"now", "today"}:
        return "today" if "today" in times else "now"
    if "past" in times | clause.keys("lasts") or _is_past(clause):
        return "ended"
    if begins or clause.cues("after"):
        return "future"
    if "future" in times:
        return "unfinished"
    return "any"


def _is_past(clause: Clause) -> bool:
    return first(clause.phrases, "be").key == "was"


def dated(clause: Clause, at: int) -> Dated:
    date = clause[at]
    is_rough = date.text == "roughly" or clause.has("maybe", "roughly")
    return Dated(_role(clause, at), date.days, is_rough)


def _role(clause: Clause, at: int) -> Role:
    before, after = clause[at - 1], clause[at + 1]
    if before.kind == "colon":
        before = clause[at - 2]
    event = _event(clause, at)
    if before.kind in ("until", "to") or before.key == "through" or after.kind == "until_post":
        return "end"
    if before.kind in ("dash", "from_post") and clause[at - 2].kind == "date":
        return "end"
    if before.kind == "from" or after.kind == "from_post":
        return "start"
    if after.kind in ("dash", "to", "until") and clause[at + 2].kind == "date":
        return "start"
    if before.key == "before":
        return "during"
    return event or "during"


def _event(clause: Clause, at: int) -> Role | None:
    """The beginning or end that a date belongs to: the one before it, or in Hindi after it."""
    for step in (1, -1) if clause[at + 1].kind in ("in_post", "on_post") else (-1, 1):
        place = at + step
        while (phrase := clause[place]) is not NOTHING:
            if phrase.kind in _EVENTS:
                return _EVENTS[phrase.kind]
            if (phrase.kind, phrase.key) == ("time", "next") and phrase.text != "next":
                return "start"
            place += step
    return None
