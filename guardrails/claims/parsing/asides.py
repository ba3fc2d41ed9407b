"""Rejoins a subject and its verb across a relative clause or an apposition."""

from guardrails.claims.parsing.phrase import (
    ASTROLOGICAL,
    BODIES,
    NOTHING,
    RELATIONS,
    Phrase,
)
from guardrails.claims.parsing.roles import role

_SUBJECTS = BODIES | {"house", "period", "dasha", "yoga", "dosha", "there"}
_VERBS = frozenset(
    {"be", "placed", "have", "holds", "rules", "aspect", "forms", "enter", "conjunct", "opposite"}
    | {"begin", "end", "lasts", "moving", "receives", "neg"}
)
_PARTICIPLES = ("ing", "ed", "ed by", "ed with")
_AUXILIARIES = ("can", "will", "currently", "now")
_PAUSES = ("comma", "dash")
_OPENERS = frozenset({"nothing", "comma", "stop", "link", "colon", "dash", "and", "bar"})
# An aside with one of these says something of a chart, or changes how the rest is meant.
_TELLING = (
    ASTROLOGICAL
    | (RELATIONS - {"with"})
    | {"scope", "date", "if", "would", "reported", "zodiac", "applied", "origin", "pair", "you"}
    | {"maybe", "there", "length", "except"}
)
_LONGEST = 24


def rejoined(phrases: list[Phrase]) -> list[Phrase]:
    """An idle aside is dropped. After one that says something, the subject is said again."""
    result: list[Phrase] = []
    at = 0
    while at < len(phrases):
        phrase = phrases[at]
        result.append(phrase)
        at += 1
        if phrase.kind not in _SUBJECTS or not (following := phrases[at : at + _LONGEST]):
            continue
        # "Venus, your 9th lord," has taken the comma with it.
        is_open = phrase.of and (following[0].key == "which" or following[0].det == "a")
        comma = [Phrase("comma", ",")] if is_open else []
        if not (aside := _aside([*comma, *following])):
            continue
        length = len(aside) - len(comma)
        if _is_idle(aside):
            at += length
        elif subject := _bare_subject(result):
            result += [*aside, *subject]
            at += length
    return result


def _aside(following: list[Phrase]) -> list[Phrase]:
    """What lies between a subject and its verb, both commas included."""
    if len(following) < 4 or not _is_pause(following[0]) or following[1].kind in ("and", "or"):
        return []
    if following[1].key in ("but", "so") and following[1].text not in ("although", "while"):
        return []
    for at, phrase in enumerate(following[2:-1], 2):
        if phrase.kind in ("stop", "bar", "colon"):
            break
        # A Hindi relative clause ends with its verb.
        is_verb = following[at - 1].text.endswith(role("final_is"))
        is_closed = is_verb and following[1].text in role("who")
        is_closed = is_closed and following[at + 1].kind not in BODIES | _OPENERS
        if _is_pause(phrase) and (is_closed or _resumes(following[at + 1 :])):
            return following[: at + 1]
    return []


def _is_pause(phrase: Phrase) -> bool:
    return phrase.kind in _PAUSES and phrase.key not in "-‐‑"


def _resumes(rest: list[Phrase]) -> bool:
    """Whether these phrases are a predicate that lacks its subject."""
    verb = rest[rest[0].text in _AUXILIARIES and len(rest) > 1]
    if verb.kind not in _VERBS or verb.det or verb.owner:
        return False
    is_participle = verb.key == "participle" or verb.text.endswith(_PARTICIPLES)
    return not is_participle and (verb.kind != "neg" or "'" in verb.text)


def _is_idle(aside: list[Phrase]) -> bool:
    # In "your 7th, which is the house of marriage", the name only glosses the number.
    is_gloss = aside[1].key == "which" and [p.text for p in aside[2:4]] == ["is", "house_topic"]
    told = aside[4:] if is_gloss else aside
    is_adverb = len(aside) == 3 and aside[1].kind != "word"
    return not is_adverb and not any(p.kind in _TELLING or p.owner == "you" for p in told)


def _bare_subject(before: list[Phrase]) -> list[Phrase]:
    """The last phrase, with the "next" of "the next dasha", if it is all that its clause holds."""
    subject = before[-2:] if len(before) > 1 and before[-2].kind == "time" else before[-1:]
    opener = before[-len(subject) - 1] if len(before) > len(subject) else NOTHING
    return subject if opener.kind in _OPENERS else []
