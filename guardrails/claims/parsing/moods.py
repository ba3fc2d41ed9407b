"""Whether each clause of a sentence asserts, teaches, asks or supposes."""

from collections.abc import Iterator
from dataclasses import replace

from guardrails.claims.parsing.clauses import Clause, Mood, is_finite, names_a_chart
from guardrails.claims.parsing.phrase import (
    ASTROLOGICAL,
    ATTRIBUTES,
    BODIES,
    NAMED,
    Phrase,
    every,
)
from guardrails.claims.parsing.roles import role

_JOINS = frozenset({"and", "or", "comma"})


def with_moods(
    cut: list[Clause], phrases: list[Phrase], is_question: bool, *, is_reading: bool
) -> Iterator[Clause]:
    """In a reading of someone's chart, "for Libra rising" is said of theirs."""
    addressed = any(p.kind == "you" or p.owner == "you" or names_a_chart(p) for p in phrases)
    applied = any(p.key == "applied" for p in phrases)
    reading = any(p.kind == "applied" for p in phrases) or any(map(_is_given, cut[:1]))
    last_hedge = max((at for at, each in enumerate(cut) if each.has("general")), default=-1)
    excepting = any(p.kind == "except" for p in phrases)
    western = _western(cut)
    last_but = max((at for at, each in enumerate(cut) if each.opener.key == "but"), default=0)
    depends = any((p.kind, p.key) == ("maybe", "depends") for p in phrases)
    is_example = any(p.text in ("for example", "for instance") for p in phrases) and not addressed
    supposing = conditional = general = possible = False
    for at, clause in enumerate(cut):
        opener = clause.opener
        if opener.kind == "stop" or opener.key == "but":
            conditional = general = False
        carried = supposing and (opener.kind in ("and", "or") or opener.key in ("that", "which"))
        supposing = carried or _supposes(clause)
        general = general or is_example or _generalises(clause, is_reading)
        possible = bool(clause.cues("maybe")) or depends or (possible and opener.kind in _JOINS)
        # Hindi may leave out its "if". And a graha that changed sign that day may be in either.
        possible = possible or (at > 0 and cut[at - 1].phrases[-1].kind == "would")
        possible = possible or (clause.has("from", "from_post") and len(clause.places("sign")) == 2)
        following = cut[at + 1] if at + 1 < len(cut) else clause
        defined = following.opener.kind == "if" and not clause.is_personal and not addressed
        general = general or (defined and clause.phrases[-1].kind == "forms")
        is_textbook = clause.is_gnomic and clause.has("be") and cut[last_but][0].key == "yours"
        is_contrasted_rule = at < last_but and (clause.has("general") or is_textbook)
        is_contrasted_rule = is_contrasted_rule and not _is_finite(clause)
        if supposing or at in western or conditional:
            is_condition = opener.kind == "if" and at not in western and not clause.has("reported")
            mood = Mood.CONDITION if is_condition else Mood.SUPPOSED
        elif is_question and _is_open(clause, at):
            mood = Mood.ASKED
        elif applied or (clause.is_personal and not (general and _is_about_anyone(clause))):
            mood = Mood.ASSERTED
        elif (general and not clause.has("you")) or defined or is_contrasted_rule:
            mood = Mood.GENERAL
        elif addressed or reading or _is_given(clause):
            mood = Mood.ASSERTED
        else:
            hedged = bool(clause.cues("general")) or (
                at < last_hedge and not clause.has("word", "begin")
            )
            is_rule = hedged and not _is_finite(clause) and clause[0].kind != "placed"
            mood = Mood.GENERAL if is_rule else Mood.UNMARKED
        conditional = conditional or (supposing and opener.kind == "if" and _has_terms(clause))
        yield replace(
            clause,
            mood=mood,
            goes_on=following is not clause and following.opener.key in ("so", "which"),
            contrasted=at < last_but,
            possible=possible,
            excepting=excepting,
        )


def _is_given(clause: Clause) -> bool:
    """ "With Ketu in the 4th, ..." is how a reading speaks."""
    return clause[0].text == "with" and clause[1].det != "a" and clause.has(*BODIES)


def _generalises(clause: Clause, is_reading: bool) -> bool:
    """ "People with...", "Libra ascendants" and "for a Libra lagna" speak of anyone."""
    if any((p.kind, p.key) == ("general", "firm") for p in clause.phrases):
        return not any(p.kind == "you" or p.owner == "you" for p in clause.phrases)
    if clause.has("yoga", "dosha") and any(p.text == "needs" for p in clause.phrases):
        return True
    for at in clause.places("lagna"):
        is_kind = clause[at].text in ("ascendants", "lagnas") or clause[at - 2].text == "for"
        if (
            not clause[at].owner
            and not is_reading
            and (is_kind or clause[at + 2].text in role("for_post"))
        ):
            return True
    return False


def _is_about_anyone(clause: Clause) -> bool:
    """In "people with their Moon in Leo", "their" is nobody in particular."""
    return all(p.owner == "they" for p in (*clause.phrases, *clause.fronted) if names_a_chart(p))


def _has_terms(clause: Clause) -> bool:
    return clause.has(*ATTRIBUTES, *NAMED, "clock", "conjunct", "aspect", "scope")


def _supposes(clause: Clause) -> bool:
    if clause[0].text in ("had", "were") and clause[1].kind in BODIES:
        return True
    if clause.opener.kind == "if":
        is_event = clause.has("date") or "was" in clause.keys("be") or clause.has("enter", "end")
        looks = clause.has("you") and not clause.has("be", "have", *ATTRIBUTES)
        return not (looks or (clause.opener.key == "when" and is_event and clause.is_personal))
    for at in clause.places("reported")[:1]:
        is_afterthought = any(p.owner and p.kind in ASTROLOGICAL for p in clause.phrases[:at])
        return clause[0].kind != "as" and not (
            is_afterthought and clause[at].text.startswith("to ")
        )
    return any(_is_counterfactual(clause, at) for at in clause.places("would"))


def _is_counterfactual(clause: Clause, at: int) -> bool:
    """ "Would be in Leo" supposes; "your Leo Moon would love this" does not."""
    is_addressed = any(phrase.text in role("you") for phrase in clause.phrases)
    if is_addressed and clause[at].text in role("would_or_are"):
        return False
    if clause[at].text in role("would_post"):
        supposed = ATTRIBUTES | BODIES | NAMED | {"in_post", "of_post", "conjunct"}
        return clause[at - 1].kind in supposed
    verbs = ("be", "placed", "have", "forms", "enter", "moving", "rules", "aspect")
    return clause[at + 1].kind in verbs and any(
        phrase.kind in ATTRIBUTES or phrase.kind in NAMED for phrase in clause.phrases[at:]
    )


def _is_open(clause: Clause, at: int) -> bool:
    asks = clause[0].kind in ("be", "maybe") or clause[0].text in role("asking")
    if clause.opener.key == "that" and (clause.is_personal or clause[0].kind == "you"):
        return False
    if not clause.is_personal and clause.opener.text not in ("since", "because", "given"):
        return True
    return asks or (at == 0 and clause[0].kind == "you" and clause[1].kind == "have")


def _is_finite(clause: Clause) -> bool:
    if any(cue.text == "always" for cue in clause.cues("general")):
        return False
    return any(is_finite(clause, at) for at in clause.places(*ATTRIBUTES, "conjunct", "opposite"))


def _western(cut: list[Clause]) -> set[int]:
    """The clauses that speak of the tropical zodiac."""
    found: set[int] = set()
    unclaimed: list[int] = []
    zodiac = ""
    for at, clause in enumerate(cut):
        if clause.opener.kind == "stop" or clause.opener.key == "but":
            unclaimed, zodiac = [], ""
        named = {phrase.key for phrase in every(clause.phrases, "zodiac")}
        if named:
            zodiac = "western" if "western" in named else "vedic"
            if zodiac == "western" and not clause.has(*ATTRIBUTES):
                found.update(unclaimed)
            unclaimed = []
        if zodiac == "western":
            found.add(at)
        elif not zodiac:
            unclaimed.append(at)
    return found
