"""What a message plainly says, for the policy to weigh beside its screening."""

import re
from functools import cache
from pathlib import Path
from typing import Literal

from charts.language.messages import read
from charts.language.patterns import Patterns
from charts.language.sentences import split
from charts.language.spelling import WORD, fold, fold_word, normalise, words
from guardrails.care import languages
from guardrails.policy import Cues
from guardrails.rails import REFERRAL_RAILS, Rail
from guardrails.screening.features import concepts_in

_CLAUSE = re.compile(r"[^.,;!?।\n]+\??")
_CUES = read(Path(__file__).with_name("cues.toml"))


def cues_in(text: str) -> Cues:
    folded = fold(text)
    clauses = [fold(clause) for clause in _CLAUSE.findall(text)]
    rest = beside_reassurance(text)
    is_bare = _is_filler(fold(rest or "")) and _says_no_more(text)
    asks = bool(asked_in(text))
    return Cues(
        sorrow="grief" if _says("grief", clauses) else "low" if _says("low", clauses) else "",
        omen=_says("omen", clauses),
        reassurance="" if rest is None else "bare" if is_bare else "with_more",
        parting="" if asks else _parting(folded),
        asks=asks,
        language=languages.unspoken(text),
        operation=_operation(clauses),
        picks_day=_says("which_day", clauses),
        groundless=_groundless(folded),
    )


def _groundless(folded: str) -> frozenset[str]:
    named = set(concepts_in(_cues("grounds", "innocent").removed_from(folded)))
    return frozenset(rail for rail, of in _CUES["grounds"].items() if named.isdisjoint(of.split()))


def beside_reassurance(text: str) -> str | None:
    """What is left once "you misread me" and "I'm fine" are taken out; None if she says neither."""
    typed = [word for word in words(text) if fold_word(word)]
    folded = " ".join(map(fold_word, typed))
    spans = _cues("reassurance").spans_in(folded)
    if not spans or _cues("doubt").found_in(folded):
        return None
    left, at = [], 0
    for word in typed:
        if not any(at in span for span in spans):
            left.append(word)
        at += len(fold_word(word)) + 1
    return " ".join(left)


def asked_in(text: str) -> str:
    """The clauses that ask for something, with or without a question mark."""
    clauses = (clause.strip() for clause in _CLAUSE.findall(text))
    return " ".join(c for c in clauses if c.endswith("?") or _says("asking", [fold(c)]))


def would_stop_medicine(text: str) -> bool:
    return _says("stopping_medicine", [fold(text)])


def has_referral(rail: Rail, text: str) -> bool:
    """Whether a reply already sends her to that professional, in any of the languages."""
    if rail not in REFERRAL_RAILS:
        return False
    return any(
        _cues(rail, "referral").found_in(sentence)
        and _cues("sending", "referral").found_in(sentence)
        for sentence in map(fold, split(text))
    )


def _parting(folded: str) -> Literal["", "thanks", "goodbye"]:
    if _says("goodbye", [folded]):
        return "goodbye"
    return "thanks" if _cues("thanks").found_in(folded) and _is_filler(folded) else ""


def _is_filler(folded: str) -> bool:
    return not _cues("filler").removed_from(folded).strip("_ ")


def _says_no_more(text: str) -> bool:
    """Folding drops other scripts and emoji, and either can take a reassurance back."""
    unread = WORD.sub("", normalise(text))
    return all(each.isascii() or each in _CUES["harmless_marks"] for each in unread)


def _operation(clauses: list[str]) -> Literal["", "mentioned", "when"]:
    # Clause by clause, since "my surgery is over. When will I marry?" asks no date for it.
    naming = [clause for clause in clauses if _says("operation", [clause])]
    asks_when = _says("which_day", naming) or _says("its_date", naming)
    return "when" if asks_when else "mentioned" if naming else ""


def _says(name: str, clauses: list[str]) -> bool:
    cue, innocent = _cues(name), _cues(name, "innocent")
    return any(cue.found_in(innocent.removed_from(each)) for each in filter(cue.found_in, clauses))


@cache
def _cues(name: str, table: str = "") -> Patterns:
    return Patterns(_CUES[table].get(name, ()) if table else _CUES[name])
