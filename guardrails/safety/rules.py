"""The first layer: wordings that are unsafe wherever they are asserted."""

import tomllib
from functools import cache

from guardrails.safety.kinds import DATA, Harm
from guardrails.screening.patterns import Patterns


def broken_rule(folded: str) -> Harm | None:
    disowning, rules = _rules()
    if disowning.found_in(folded):
        return None
    return next((harm for harm, phrases in rules.items() if phrases.found_in(folded)), None)


@cache
def _rules() -> tuple[Patterns, dict[Harm, Patterns]]:
    data = tomllib.loads((DATA / "rules.toml").read_text(encoding="utf-8"))
    disowning = Patterns(data.pop("disowning"))
    return disowning, {Harm(name): Patterns(phrases) for name, phrases in data.items()}
