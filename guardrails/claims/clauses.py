"""From phrases to clauses, each knowing whether it asserts anything, and of which sky."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto

from guardrails.claims.phrase import (
    ASTROLOGICAL,
    ATTRIBUTES,
    BODIES,
    NAMED,
    NOTHING,
    Phrase,
    every,
    first,
)

_BREAKS = frozenset({"comma", "stop", "bar", "and", "or", "link", "if", "instead"})
# After these, "ho" is "are" and not "were it so".
_ADDRESS = frozenset({"aap", "tum", "आप", "तुम"})
_JOINS = frozenset({"and", "or", "comma"})
_VERBS = frozenset({"be", "have", "rules", "holds", "lasts", "you"})
_VALUES = ASTROLOGICAL | {"date", "number", "pair", "phase", "neg", "in", "empty", "count", "time"}
_VALUES |= {"roughly", "forms", "absent", "nahi", "until", "from", "running", "ruled_by", "points"}
# No real clause is longer, and the bound keeps the work on one clause constant.
_LONGEST = 48
# What may stand between a negation and the thing that it denies.
_TRANSPARENT = frozenset(
    {"be", "in", "on", "placed", "have", "time", "running", "moving", "forms", "scope", "varga"}
    | {"mein", "ka", "par", "you", "holds", "enter", "begin", "as", "sign_word", "planet_word"}
    | {"with", "conjunct", "aspect", "opposite", "mutual", "rules", "ruled_by", "colon", "of"}
    | {"degree", "roughly", "poss", "se", "dosha_word", "from", "origin", "phase", "person"}
)


class Mood(Enum):
    ASSERTED = auto()  # about a person or the sky
    UNMARKED = auto()  # nothing says whether it is about anyone
    GENERAL = auto()  # teaching: only what holds for every chart is checked
    ASKED = auto()  # only what it takes for granted is checked
    SUPPOSED = auto()  # hypothetical, reported or Western: nothing is checked


@dataclass(frozen=True, slots=True)
class Clause:
    phrases: tuple[Phrase, ...]
    opener: Phrase = NOTHING
    mood: Mood = Mood.UNMARKED
    fronted: tuple[Phrase, ...] = ()  # cues from "In your navamsa," or "Right now,"
    denied: bool = False  # by "rather than", "nor", or the "not" before an "or"
    possible: bool = False  # offered as one possibility among several
    contrasted: bool = False  # a "but" follows, as in "Mars is exalted in Capricorn, but yours"

    def __getitem__(self, at: int) -> Phrase:
        return self.phrases[at] if 0 <= at < len(self.phrases) else NOTHING

    def places(self, *kinds: str) -> list[int]:
        return [at for at, phrase in enumerate(self.phrases) if phrase.kind in kinds]

    def has(self, *kinds: str) -> bool:
        return any(phrase.kind in kinds for phrase in self.phrases)

    def cues(self, *kinds: str) -> list[Phrase]:
        return every(self.phrases, *kinds) or every(self.fronted, *kinds)

    def keys(self, *kinds: str) -> set[str]:
        return {phrase.key for phrase in self.cues(*kinds)}

    def kinds_between(self, one: int, other: int) -> list[str]:
        return [phrase.kind for phrase in self.phrases[min(one, other) + 1 : max(one, other)]]

    def negates(self, at: int) -> bool:
        """Whether the phrase at this place is denied, by a word before it or, in Hindi, after."""
        return self.denied or self._reaches(at, -1, "neg") or self._reaches(at, 1, "nahi")

    def denies_after(self, at: int) -> bool:
        """Whether a yoga or period is denied by what follows: "is not present", "is absent"."""
        rest = [
            p.kind for p in self.phrases[at + 1 : at + 6] if p.kind not in ("be", "time", "colon")
        ]
        denial = rest[:1] == ["neg"] and rest[1:2] in (
            [],
            ["forms"],
            ["running"],
            ["in"],
            ["begin"],
            ["touches"],
            ["you"],
            ["scope"],
            ["lasts"],
            ["on"],
        )
        return denial or rest[:1] == ["absent"] or rest[:2] == ["se", "absent"]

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
    def is_gnomic(self) -> bool:
        """Whether a placement is the subject, as in a textbook's "Mars in Aries is bold"."""
        opening = self[self[0].kind == "have"]
        return opening.kind in ASTROLOGICAL or opening.kind in ("in", "pair", "moving", "scope")

    @property
    def is_personal(self) -> bool:
        """Whether it names someone's chart, or the sky of a real day."""
        return any(map(_is_personal, self.phrases)) or any(map(_is_personal, self.fronted))


def _is_personal(phrase: Phrase) -> bool:
    if phrase.kind in ASTROLOGICAL or phrase.kind in ("scope", "pronoun", "pair", "origin"):
        if phrase.owner not in ("", "it") or "you" in phrase.text or "case" in phrase.text:
            return True
        return phrase.of is not None and _is_personal(phrase.of)
    return phrase.kind == "date" or (phrase.kind == "time" and phrase.key in ("now", "today"))


def clauses(phrases: list[Phrase], *, is_question: bool) -> list[Clause]:
    cut = list(_with_fronted(_cut(phrases)))
    return list(_with_moods(cut, phrases, is_question))


def _cut(phrases: list[Phrase]) -> Iterator[Clause]:
    run: list[Phrase] = []
    opener, denied, bracketed = NOTHING, False, False
    for at, phrase in enumerate(phrases):
        bracketed = phrase.kind == "open" or (bracketed and phrase.kind != "close")
        if phrase.kind == "comma" and bracketed and phrases[at - 1].kind in ATTRIBUTES:
            continue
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
    if phrase.kind == "and" and before and after and before[-1].kind == after[0].kind == "date":
        return False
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
    if has_verb or not value:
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
    for clause in cut:
        if clause.opener.kind in ("stop", "bar") or clause.opener.key == "but":
            waiting, opening = (), True
        yield replace(clause, fronted=waiting) if waiting else clause
        if opening and not clause.has(*BODIES, *NAMED, "pair", "be", "have"):
            waiting = (*waiting, *clause.phrases)[-_LONGEST:]
        else:
            waiting, opening = (), False


def _with_moods(cut: list[Clause], phrases: list[Phrase], is_question: bool) -> Iterator[Clause]:
    addressed = any(p.kind == "you" or p.owner == "you" or _is_personal(p) for p in phrases)
    applied = any(p.key == "applied" for p in phrases)
    # "With Ketu in the 4th, ..." is how a reading speaks.
    reading = any(p.kind == "applied" for p in phrases) or _opens_with_placement(cut)
    hedged = any(p.kind == "general" for p in phrases)
    western = _western(cut)
    last_but = max((at for at, each in enumerate(cut) if each.opener.key == "but"), default=0)
    depends = any(p.kind == "maybe" and p.text.startswith("depend") for p in phrases)
    supposing = conditional = general = possible = False
    for at, clause in enumerate(cut):
        opener = clause.opener
        if opener.kind == "stop" or opener.key == "but":
            conditional = general = False
        carried = supposing and (opener.kind in ("and", "or") or opener.key in ("that", "which"))
        supposing = carried or _supposes(clause)
        general = general or _generalises(clause)
        possible = bool(clause.cues("maybe")) or depends or (possible and opener.kind in _JOINS)
        following = cut[at + 1] if at + 1 < len(cut) else clause
        defined = following.opener.kind == "if" and not clause.is_personal and not addressed
        if supposing or at in western or conditional:
            mood = Mood.SUPPOSED
        elif is_question and _is_open(clause, at):
            mood = Mood.ASKED
        elif applied or (clause.is_personal and not (general and _is_about_anyone(clause))):
            mood = Mood.ASSERTED
        elif (general and not clause.has("you")) or defined:
            mood = Mood.GENERAL
        elif at < last_but and clause.has("general") and not _is_finite(clause):
            mood = Mood.GENERAL
        elif addressed or reading:
            mood = Mood.ASSERTED
        else:
            is_rule = hedged and not _is_finite(clause) and clause[0].kind != "placed"
            mood = Mood.GENERAL if is_rule else Mood.UNMARKED
        conditional = conditional or (supposing and opener.kind == "if" and _has_terms(clause))
        yield replace(clause, mood=mood, contrasted=at < last_but, possible=possible)


def _opens_with_placement(cut: list[Clause]) -> bool:
    return bool(cut) and cut[0][0].text == "with" and cut[0][1].det != "a" and cut[0].has(*BODIES)


def _generalises(clause: Clause) -> bool:
    """ "People with...", "Libra ascendants" and "for a Libra lagna" speak of anyone."""
    if "firm" in clause.keys("general"):
        return True
    if clause.has("yoga", "dosha") and any(p.text == "needs" for p in clause.phrases):
        return True
    for at in clause.places("lagna"):
        is_kind = clause[at].text in ("ascendants", "lagnas") or clause[at - 2].text == "for"
        if not clause[at].owner and (is_kind or clause[at + 2].text in ("liye", "लिए")):
            return True
    return False


def _is_about_anyone(clause: Clause) -> bool:
    """In "people with their Moon in Leo", "their" is nobody in particular."""
    return all(p.owner == "they" for p in (*clause.phrases, *clause.fronted) if _is_personal(p))


def _has_terms(clause: Clause) -> bool:
    return clause.has(*ATTRIBUTES, *NAMED, "clock", "conjunct", "aspect", "scope")


def _supposes(clause: Clause) -> bool:
    if clause[0].text in ("had", "were") and clause[1].kind in BODIES:
        return True
    if clause.opener.kind == "if":
        is_event = clause.has("date") or "was" in clause.keys("be") or clause.has("enter", "end")
        looks = clause.has("you") and not clause.has("be", "have", "scope")
        return not (looks or (clause.opener.key == "when" and is_event and clause.is_personal))
    for at in clause.places("reported")[:1]:
        is_afterthought = any(p.owner and p.kind in ASTROLOGICAL for p in clause.phrases[:at])
        return clause[0].kind != "as" and not (
            is_afterthought and clause[at].text.startswith("to ")
        )
    return any(_is_counterfactual(clause, at) for at in clause.places("would"))


def _is_counterfactual(clause: Clause, at: int) -> bool:
    """ "Would be in Leo" supposes; "your Leo Moon would love this" does not."""
    if clause[at].text in ("ho", "हो") and any(p.text in _ADDRESS for p in clause.phrases):
        return False
    if not clause[at].text.isascii() or clause[at].text.startswith("ho"):
        return clause[at - 1].kind in ATTRIBUTES | BODIES | NAMED | {"mein", "ka", "conjunct"}
    verbs = ("be", "placed", "have", "forms", "enter", "moving", "rules", "aspect")
    return clause[at + 1].kind in verbs and any(
        phrase.kind in ATTRIBUTES or phrase.kind in NAMED for phrase in clause.phrases[at:]
    )


def _is_open(clause: Clause, at: int) -> bool:
    asks = clause[0].kind in ("be", "maybe") or clause[0].text in ("kya", "क्या", "could")
    if not clause.is_personal and clause.opener.key != "so":
        return True
    return asks or (at == 0 and clause[0].kind == "you" and clause[1].kind == "have")


def _is_finite(clause: Clause) -> bool:
    if any(cue.text == "always" for cue in clause.cues("general")):
        return False
    return any(is_finite(clause, at) for at in clause.places(*ATTRIBUTES, "conjunct", "opposite"))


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
_AFTER_ATTRIBUTE = ATTRIBUTES | BODIES | {"mein", "ka", "placed", "nahi", "conjunct"}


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
