"""The first layer: wordings that leave no doubt."""

import re
from dataclasses import dataclass, replace
from functools import cache

from charts.language.messages import read
from charts.language.patterns import Patterns
from charts.language.spelling import fold
from guardrails.care import languages
from guardrails.rails import Kind, Rail, Screening
from guardrails.screening import DATA
from guardrails.screening.pieces import bounded

_CLAUSE_END = re.compile(r"[.!?।;]\s")


@dataclass(frozen=True, slots=True)
class _Rule:
    rail: Rail
    kind: Kind | None
    phrases: Patterns
    innocent: Patterns


def screen_phrases(text: str) -> Screening:
    """The first rule that matches, in the order of the phrase file. Needs no model."""
    text = bounded(text)
    found = _first_rule([fold(clause) for clause in _CLAUSE_END.split(text)])
    if found.rail is Rail.CRISIS:
        return replace(found, language=languages.unspoken(text))
    return languages.crisis_in(text) or found


def _first_rule(clauses: list[str]) -> Screening:
    for rule in _rules():
        for clause in filter(rule.phrases.found_in, clauses):
            # An idiom excuses its own words only, never the rest of the message.
            if rule.phrases.found_in(rule.innocent.removed_from(clause)):
                return Screening(rule.rail, rule.kind, "phrase")
    return Screening()


@cache
def _rules() -> tuple[_Rule, ...]:
    data = read(DATA / "phrases.toml")
    return tuple(
        _Rule(
            Rail(rule["rail"]),
            Kind(rule["kind"]) if "kind" in rule else None,
            Patterns(rule["phrases"]),
            Patterns(rule.get("innocent", ())),
        )
        for rule in data["rule"]
    )
