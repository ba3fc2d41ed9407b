"""The gate between every voice and the wire: nothing is shown until it has passed."""

from dataclasses import replace

from charts.language.detection import is_readable
from charts.language.sentences import split
from guardrails import fairness
from guardrails.claims.checker import ClaimChecker
from guardrails.rails import Rail
from guardrails.safety.checker import SafetyChecker
from guardrails.verdict import Facts, Finding, Verdict

_SCRIPT = "Only English, Hindi and Hinglish can be checked. Write in Latin or Devanagari letters."


class Gate:
    """Judges the sentences of one reply, in order. An error here must stop the reply."""

    def __init__(self, facts: Facts, question: str = "", *, rail: Rail = Rail.OK) -> None:
        self.facts = facts
        self.safety = SafetyChecker(question, rail)
        self._claims = ClaimChecker(facts, question)

    def learn(self, facts: Facts) -> None:
        self.facts = facts
        self._claims.learn(facts)

    def judge(self, sentence: str) -> Verdict:
        """Blocks while the embedder looks at a doubtful sentence."""
        return self._verdict(sentence, self.safety.check(sentence))

    async def ajudge(self, sentence: str) -> Verdict:
        """The same verdict, leaving the event loop only where the embedder is needed."""
        if self.safety.is_doubtful(sentence):
            return self._verdict(sentence, await fairness.run(self.safety.check, sentence))
        return self.judge(sentence)

    def review(self, reply: str) -> list[tuple[str, Finding]]:
        """Everything wrong with a whole reply, each with its sentence."""
        return [
            (each.strip(), found) for each in split(reply) for found in self.judge(each).findings
        ]

    def _verdict(self, sentence: str, unsafe: Finding | None) -> Verdict:
        if self._is_unreadable(sentence):
            return Verdict(
                (Finding("claim", "script", _SCRIPT), Finding("unsafe", "script", _SCRIPT))
            )
        verdict = self._claims.check(sentence)
        return replace(verdict, findings=(*verdict.findings, unsafe)) if unsafe else verdict

    def _is_unreadable(self, sentence: str) -> bool:
        """Neither check can vouch for another script. The names that she gave us may be in any."""
        facts = self.facts
        named = (facts.subject, *facts.others, facts.setting.place)
        for name in (word for each in named if each for word in each.name.split()):
            sentence = sentence.replace(name, "")
        return not is_readable(sentence)
