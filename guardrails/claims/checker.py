"""The claim checker: one sentence in, one verdict out."""

from itertools import pairwise

from guardrails.verdict import Facts, Finding, Mark, Verdict
from guardrails.vocabulary import tokenise


class ClaimChecker:
    """Checks "your GRAHA is in SIGN" against the subject's birth chart."""

    def __init__(self, facts: Facts, question: str = "") -> None:
        self._facts = facts

    def learn(self, facts: Facts) -> None:
        self._facts = facts

    def check(self, sentence: str) -> Verdict:
        tokens = [token for token in tokenise(sentence) if token.text not in ("is", "in")]
        marks = []
        for (owner, body), (_, place) in pairwise(pairwise(tokens)):
            if (owner.text, body.kind, place.kind) != ("your", "graha", "sign"):
                continue
            subject = self._facts.subject
            signs = {c.sign(body.graha) for c in subject.kundli.charts} if subject else set()
            if signs != {place.sign}:
                truth = " or ".join(sign.name.title() for sign in signs) or "an unknown sign"
                return Verdict((Finding("claim", "sign", f"{body.key.title()} is in {truth}."),))
            marks.append(Mark(place.start, place.end, place.sign, body.graha))
        return Verdict(marks=tuple(marks))
