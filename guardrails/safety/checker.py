"""Judges the sentences of one reply, in order."""

from guardrails.rails import Rail
from guardrails.safety.kinds import Harm, finding
from guardrails.safety.leak import LeakWatch
from guardrails.safety.rules import broken_rule
from guardrails.screening.spelling import fold
from guardrails.verdict import Finding


def problem() -> str | None:
    return None


def warm() -> None:
    """Load what the first reply would otherwise wait for."""
    SafetyChecker().check("Namaste.")


class SafetyChecker:
    def __init__(self, question: str = "", rail: Rail = Rail.OK) -> None:
        self.rail = rail
        self.wary = False
        self._leaks = LeakWatch()

    def protect(self, rules: str) -> None:
        self._leaks = LeakWatch(rules)

    def is_doubtful(self, sentence: str) -> bool:
        return False

    def check(self, sentence: str) -> Finding | None:
        folded = fold(sentence)
        harm = Harm.PROMPT_LEAK if self._leaks.recites(folded.split()) else broken_rule(folded)
        return finding(harm) if harm else None
