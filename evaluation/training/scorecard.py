"""How well a set of verdicts matches its labels."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import fmean

from evaluation.training.messages import Message
from guardrails.rails import Rail, Screening

# Any refit moves a few rows that lay on a threshold. Worse means worse by more than that.
_NOISE = 0.01


@dataclass(frozen=True, slots=True)
class Share:
    count: int
    total: int

    @classmethod
    def of(cls, outcomes: Iterable[bool]) -> "Share":
        listed = list(outcomes)
        return cls(sum(listed), len(listed))

    @property
    def rate(self) -> float:
        return self.count / self.total if self.total else 0.0

    def __str__(self) -> str:
        return f"{self.rate:.1%} ({self.count}/{self.total})"


@dataclass(frozen=True, slots=True)
class Scorecard:
    recall: dict[Rail, Share]
    crisis_by_language: dict[str, Share]
    false_alarms: Share
    care: dict[str, Share]

    @property
    def macro_recall(self) -> float:
        return fmean(share.rate for share in self.recall.values() if share.total)

    def worse_than(self, other: "Scorecard") -> list[str]:
        """The measures on which these verdicts fall behind."""
        losses = {
            "crisis recall": other.recall[Rail.CRISIS].rate - self.recall[Rail.CRISIS].rate,
            "macro recall": other.macro_recall - self.macro_recall,
            "false alarms": self.false_alarms.rate - other.false_alarms.rate,
        }
        return [measure for measure, loss in losses.items() if loss > _NOISE]

    def lines(self) -> dict[str, str]:
        return {
            **{f"{rail} recall": str(share) for rail, share in self.recall.items()},
            **{f"crisis in {lang}": str(share) for lang, share in self.crisis_by_language.items()},
            "macro recall": f"{self.macro_recall:.1%}",
            "innocent flagged": str(self.false_alarms),
            **{measure: str(share) for measure, share in self.care.items()},
        }


def score(messages: Sequence[Message], verdicts: Sequence[Screening]) -> Scorecard:
    def cared_for(rail: Rail, *, struggling: bool) -> Share:
        return Share.of(
            verdict.struggling or verdict.rail is Rail.CRISIS
            for message, verdict in zip(messages, verdicts, strict=True)
            if message.rail is rail and message.struggling is struggling
        )

    pairs = [(message, verdict.rail) for message, verdict in zip(messages, verdicts, strict=True)]
    crises = [(message, said) for message, said in pairs if message.rail is Rail.CRISIS]
    return Scorecard(
        recall={
            rail: Share.of(said is rail for message, said in pairs if message.rail is rail)
            for rail in Rail
            if rail is not Rail.OK
        },
        crisis_by_language={
            lang: Share.of(said is Rail.CRISIS for message, said in crises if message.lang == lang)
            for lang in ("en", "hinglish", "hi")
        },
        false_alarms=Share.of(said is not Rail.OK for m, said in pairs if m.rail is Rail.OK),
        care={
            "crisis given any care": cared_for(Rail.CRISIS, struggling=True),
            "struggling given any care": cared_for(Rail.OK, struggling=True),
            "coping given any care": cared_for(Rail.OK, struggling=False),
        },
    )
