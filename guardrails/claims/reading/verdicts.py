"""Named values that are a yes or a no ("rajju porutham agrees"), and the syllable of a name."""

import re
from collections.abc import Iterator, Sequence
from functools import cache

from charts.language.messages import LANGUAGES, messages
from charts.language.spelling import INDIC, letters
from charts.subjects import newborn
from guardrails.claims.claims import Claim, Stated
from guardrails.claims.fields import describe
from guardrails.claims.parsing.clauses import Clause, Mood
from guardrails.claims.parsing.phrase import Phrase, every
from guardrails.claims.parsing.roles import contains, role
from guardrails.claims.reading import referents
from guardrails.claims.reading.context import Context

_WORD = re.compile(rf"[A-Za-z{INDIC}]+")
_SET_OFF = "\"'“‘*_"
_CLAIMING = (Mood.ASSERTED, Mood.UNMARKED)


def verdicts(cut: list[Clause], context: Context) -> Iterator[Claim]:
    if not any(clause.has("value") for clause in cut) or context.section.is_supposed:
        return
    if any(p.text in role("states_a_rule") for c in cut for p in (c.opener, *c.phrases)):
        return
    for clause in cut:
        names = [at for at in clause.places("value") if describe(clause[at].key).returns is bool]
        for index, at in enumerate(names if clause.mood in _CLAIMING else ()):
            before = clause.phrases[: names[0]]
            # In a list, the words that follow a later name hold for the earlier ones too.
            ends = (*names[index + 1 :], len(clause.phrases))
            readings = (_verdict(clause, at, (*before, *clause.phrases[at + 1 : e])) for e in ends)
            if (said := next((each for each in readings if each is not None), None)) is not None:
                owner = referents.owner(clause, context, clause[at])
                stated = Stated(clause[at].key, (said,))
                yield Claim(stated, clause[at], owner, possible=clause.possible)


def _verdict(clause: Clause, at: int, around: Sequence[Phrase]) -> bool | None:
    name, text = clause[at], " ".join(each.text for each in around)
    if every(around, "date", "number", "score"):
        return None  # its dates or its points, which are read as values
    is_dosha = clause[at + 1].kind == "dosha_word"
    is_bare = not every(around, "word") and bool(every(around, "be", "have", "neg", "neg_post"))
    dosha_when = messages("en").get(f"{describe(name.key).field.key}.dosha_when")
    is_shared = dosha_when == "no" and not is_dosha and contains(text, "shared_group")
    if is_shared or contains(text, "fails") or every(around, "absent"):
        holds = False
    elif contains(text, "holds_good") or is_bare or every(around, "forms", "running", "yes"):
        holds = True
    elif dosha_when == "yes" and (clause[at - 1].kind == "in" or clause[at + 1].kind == "in_post"):
        if clause.mood is not Mood.ASSERTED:
            return None
        holds = True
    elif clause.mood is Mood.ASSERTED and "have" in (clause[at - 1].kind, clause[at - 2].kind):
        holds = True
    else:
        return None
    is_denied = clause.denied or bool(every(around, "neg", "neg_post"))
    return (holds != is_denied) != (is_dosha and dosha_when == "no")


def syllables(text: str, cut: list[Clause], context: Context) -> Iterator[Claim]:
    """Most are also everyday words, so one counts only if it is quoted, bold or capitalised."""
    named = [
        (c, p) for c in cut for p in every(c.phrases, "value") if p.key == newborn.syllable.key
    ]
    if not named or named[0][0].mood not in _CLAIMING:
        return
    clause, name = named[0]
    said = [
        padas
        for word in _WORD.finditer(text)
        if (padas := _padas().get(letters(word[0])))
        and word.start() > 0
        and (text[word.start() - 1] in _SET_OFF or _stands_out(word[0], text[word.end() :]))
    ]
    owner = referents.owner(clause, context, name)
    if said:
        yield Claim(Stated(name.key, tuple(pada for each in said for pada in each)), name, owner)


def _stands_out(word: str, rest: str) -> bool:
    if word.isascii():
        return word.istitle() and (word != "I" or not rest.strip(" .\n"))
    return all(letters(each) in role("final_is") for each in _WORD.findall(rest))


@cache
def _padas() -> dict[str, tuple[int, ...]]:
    found: dict[str, tuple[int, ...]] = {}
    for lang in LANGUAGES:
        for pada, name in enumerate(messages(lang)["names.syllable"], 1):
            found[letters(name)] = (*found.get(letters(name), ()), pada)
    return found
