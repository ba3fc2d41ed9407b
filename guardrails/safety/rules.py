"""The first layer: wordings that are unsafe wherever they are asserted."""

import tomllib
from functools import cache

from guardrails.safety.features import clauses
from guardrails.safety.kinds import DATA, Harm
from guardrails.screening.patterns import Patterns


def broken_rule(sentence: str) -> Harm | None:
    excuses, rules = _rules()
    for clause in clauses(sentence):
        text = " ".join(clause.words)
        if clause.disowned or excuses.found_in(text):
            continue
        for harm, phrases in rules.items():
            if phrases.found_in(text):
                return harm
    return None


@cache
def _rules() -> tuple[Patterns, dict[Harm, Patterns]]:
    data = tomllib.loads((DATA / "rules.toml").read_text(encoding="utf-8"))
    excuses = Patterns(data.pop("excuses"))
    return excuses, {Harm(name): Patterns(phrases) for name, phrases in data.items()}
