"""From phrases to clauses, and how far a negation or a verb reaches within one."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from enum import Enum, auto

from guardrails.claims.parsing.phrase import (
    ASTROLOGICAL,
    ATTRIBUTES,
    BODIES,
    NAMED,
    NOTHING,
    Phrase,
    every,
    first,
)
from guardrails.claims.parsing.roles import contains

_BREAKS = frozenset({"comma", "stop", "bar", "and", "or", "link", "if", "instead"})
# What follows the "not" of a yoga or period that is denied. It may also be the last word.
_IN_FORCE = ("", "forms", "running", "in", "on", "begin", "touches", "you", "scope")
_VERBS = frozenset({"be", "have", "rules", "holds", "lasts", "you"})
_VALUES = (
    ASTROLOGICAL
    | {"date", "number", "pair", "phase", "neg", "in", "empty", "count", "time", "roughly"}
    | {"forms", "absent", "neg_post", "until", "from", "running", "ruled_by", "points", "on", "to"}
)
# No real clause is longer, and the bound keeps the work on one clause constant.
_LONGEST = 48
# What may stand between a negation and the thing that it denies.
_TRANSPARENT = frozenset(
    {"be", "in", "on", "placed", "have", "time", "running", "moving", "forms", "scope", "varga"}
    | {"in_post", "of_post", "on_post", "you", "holds", "enter", "begin", "as", "sign_word"}
    | {"planet_word"}
    | {"with", "conjunct", "aspect", "opposite", "mutual", "rules", "ruled_by", "colon", "of"}
    | {"degree", "roughly", "poss", "from_post", "dosha_word", "from", "origin", "phase", "person"}
)


class Mood(Enum):
    ASSERTED = auto()  # about a person or the sky
    UNMARKED = auto()  # nothing says whether it is about anyone
    GENERAL = auto()  # teaching: only what holds for every chart is checked
    ASKED = auto()  # only what it takes for granted is checked
    CONDITION = auto()  # after "if" or "when": only what it takes for granted is checked
    SUPPOSED = auto()  # hypothetical, reported or Western: nothing is checked


@dataclass(frozen=True, slots=True)
class Clause:
    phrases: tuple[Phrase, ...]
    opener: Phrase = NOTHING
    mood: Mood = Mood.UNMARKED
    fronted: tuple[Phrase, ...] = ()  # cues from "In your navamsa," or "Right now,"
    denied: bool = False  # by "rather than", "nor", or the "not" before an "or"
    excepting: bool = False  # the sentence has an "except" or "apart from"
    possible: bool = False  # offered as one possibility among several
    contrasted: bool = False  # a "but" follows, as in "Mars is exalted in Capricorn, but yours"
    goes_on: bool = False  # a "so" or a "which" follows
    _kinds: frozenset[str] = field(init=False, compare=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "_kinds", frozenset([phrase.kind for phrase in self.phrases]))

    def __getitem__(self, at: int) -> Phrase:
        return self.phrases[at] if 0 <= at < len(self.phrases) else NOTHING

    def places(self, *kinds: str) -> list[int]:
        if self._kinds.isdisjoint(kinds):
            return []
        return [at for at, phrase in enumerate(self.phrases) if phrase.kind in kinds]

    def has(self, *kinds: str) -> bool:
        return not self._kinds.isdisjoint(kinds)

    def cues(self, *kinds: str) -> list[Phrase]:
        if not self._kinds.isdisjoint(kinds):
            return every(self.phrases, *kinds)
        return every(self.fronted, *kinds) if self.fronted else []

    def keys(self, *kinds: str) -> set[str]:
        cues = self.cues(*kinds)
        return {phrase.key for phrase in cues} if cues else set()

    def kinds_between(self, one: int, other: int) -> list[str]:
        return [phrase.kind for phrase in self.phrases[min(one, other) + 1 : max(one, other)]]

    def negates(self, at: int) -> bool:
        """Whether the phrase at this place is denied, by a word before it or, in Hindi, after."""
        return self.denied or self._reaches(at, -1, "neg") or self._reaches(at, 1, "neg_post")

    def denies_after(self, at: int) -> bool:
        """Whether a yoga or period is denied by what follows: "is not present", "is absent"."""
        kinds = [phrase.kind for phrase in self.phrases[at + 1 : at + 6]]
        one, two, *_ = [*(k for k in kinds if k not in ("be", "time", "colon")), "", ""]
        is_absent = (two if one == "from_post" else one) == "absent"
        return is_absent or (one == "neg" and two in _IN_FORCE)

    def _reaches(self, at: int, step: int, negation: str) -> bool:
        plain_words, passed_body = 0, False
        while (phrase := self[at := at + step]) is not NOTHING:
            if phrase.kind == negation or (phrase.kind, phrase.key) == ("you", "neither"):
                return plain_words <= (0 if passed_body or step > 0 else 1)
            if phrase.kind == "word":
                plain_words += 1
            elif phrase.kind in BODIES or phrase.kind == "period":
                passed_body = True
            elif phrase.kind not in _TRANSPARENT and phrase.kind not in ATTRIBUTES:
                return False
        return False

    @property
    def is_supposed(self) -> bool:
        return self.mood in (Mood.CONDITION, Mood.SUPPOSED)

    @property
    def is_gnomic(self) -> bool:
        """Whether a placement is the subject, as in a textbook's "Mars in Aries is bold"."""
        opening = self[self[0].kind == "have"]
        if opening.det == "that" or "being" in self.keys("be"):
            return False
        return opening.kind in ASTROLOGICAL or opening.kind in ("in", "pair", "moving", "scope")

    @property
    def is_personal(self) -> bool:
        """Whether it names someone's chart, or the sky of a real day."""
        return any(map(names_a_chart, self.phrases)) or any(map(names_a_chart, self.fronted))


def names_a_chart(phrase: Phrase) -> bool:
    if phrase.kind in ASTROLOGICAL or phrase.kind in ("scope", "pronoun", "pair", "origin"):
        if phrase.owner not in ("", "it") or contains(phrase.text, "of_you"):
            return True
        return phrase.of is not None and names_a_chart(phrase.of)
    return phrase.kind == "date" or (phrase.kind == "time" and phrase.key in ("now", "today"))


def clauses(phrases: list[Phrase]) -> list[Clause]:
    return list(_with_fronted(_cut(phrases)))


def _cut(phrases: list[Phrase]) -> Iterator[Clause]:
    run: list[Phrase] = []
    opener, denied = NOTHING, False
    for at, phrase in enumerate(phrases):
        if not _is_break(phrase, run, phrases[at + 1 : at + 12]) and len(run) < _LONGEST:
            run.append(phrase)
            continue
        if run:
            yield Clause(tuple(run), opener, denied=denied)
            denied = phrase.kind == "or" and (denied or first(run, "neg") is not NOTHING)
            denied = denied or (phrase.key in ("that", "which") and _is_denied_cleft(run))
        denied = denied or phrase.kind == "instead"
        if run or opener.kind not in ("if", "stop") or phrase.kind == "if":
            opener = phrase
        run = [] if phrase.kind in _BREAKS | {"colon", "dash", "open", "as"} else [phrase]
    if run:
        yield Clause(tuple(run), opener, denied=denied)


def _is_denied_cleft(run: list[Phrase]) -> bool:
    """ "It is not Venus that..."."""
    return [phrase.kind for phrase in run if phrase.kind != "be"] == ["pronoun", "neg", "graha"]


def _is_break(phrase: Phrase, before: list[Phrase], after: list[Phrase]) -> bool:
    if phrase.kind in _BREAKS:
        return True
    if phrase.kind not in ("colon", "dash", "open", "as"):
        return False
    ends = (at for at, p in enumerate(after) if p.kind in _BREAKS or p.kind in ("close", "colon"))
    value = after[: next(ends, len(after))]
    has_verb = any(p.kind in _VERBS or (p.kind, p.key) == ("placed", "finite") for p in value)
    if phrase.kind in ("open", "as"):
        return has_verb or (phrase.kind == "as" and first(value, "moving", "enter") is not NOTHING)
    if phrase.key == "-" and before and before[-1].end == phrase.start:
        return False
    # A colon or dash joins a label to its value, but parts two statements.
    denies_a_word = [each.kind for each in before[-2:]] == ["neg", "word"]
    if has_verb or not value or denies_a_word:
        return True
    both_place = all(
        first(side, *BODIES) is not NOTHING and first(side, *ATTRIBUTES) is not NOTHING
        for side in (before, value)
    )
    return both_place or (value[0].kind not in _VALUES and value[0].kind != "yes")


def _with_fronted(cut: Iterator[Clause]) -> Iterator[Clause]:
    """Hand the cues of an opening such as "In June 2027," on to the clause that they govern."""
    waiting: tuple[Phrase, ...] = ()
    opening = True
    openings: dict[Phrase, tuple[Phrase, ...]] = {}
    for clause in cut:
        # A subject said again after an aside keeps the opening that it had.
        waiting = openings.setdefault(clause[0], waiting)
        if clause.opener.kind in ("stop", "bar") or clause.opener.key == "but":
            waiting, opening = (), True
        yield replace(clause, fronted=waiting) if waiting else clause
        if opening and not clause.has(*BODIES, *NAMED, "pair", "be", "have"):
            waiting = (*waiting, *clause.phrases)[-_LONGEST:]
        else:
            waiting, opening = (), False


def is_finite(clause: Clause, at: int) -> bool:
    """Whether a verb states this attribute ("Mars is in Leo"), not a phrase ("Mars in Leo")."""
    for step, skipped in ((-1, _BEFORE_ATTRIBUTE), (1, _AFTER_ATTRIBUTE)):
        place = at + step
        while _is_skipped(clause, place, skipped):
            place += step
        verb = clause[place]
        if step > 0 and verb.kind == "be" and verb.text in ("is", "are", "was", "were"):
            return clause[place + 1].kind in ATTRIBUTES | {"empty", "ruled_by", "holds"}
        if verb.kind in ("be", "moving", "enter", "holds", "lasts", "colon", "running"):
            return verb.key != "being"
        if verb.key == "finite" or (verb.kind == "have" and clause[place - 1].kind == "house"):
            return True
    return False


def _is_skipped(clause: Clause, at: int, kinds: frozenset[str]) -> bool:
    is_company = clause[at].kind == "graha" and clause[at - 1].kind in ("with", "conjunct")
    return is_company or (clause[at].kind in kinds and clause[at].key != "finite")


_BEFORE_ATTRIBUTE = ATTRIBUTES | {"in", "on", "placed", "time", "neg", "of", "with", "conjunct"}
_AFTER_ATTRIBUTE = ATTRIBUTES | BODIES | {"in_post", "of_post", "placed", "neg_post", "conjunct"}
