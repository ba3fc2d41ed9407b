"""The readings suite: whole replies, honest or with one false sentence, put to the gate."""

from pathlib import Path
from typing import Literal, Self

from pydantic import model_validator

import guardrails
from chat.providers.choice import ModelChoice
from evaluation.cases import BirthJson
from evaluation.driving import Heard, Outcome
from evaluation.suites.labelled import Row, numbered
from guardrails import fairness
from guardrails.management.commands.check_reply import check_row

READINGS = [Path(guardrails.__file__).parent / "data/readings/test.jsonl"]


class Reading(Row):
    label: Literal["sound", "false"]
    partner: BirthJson | None = None
    false_sentence: str = ""

    @model_validator(mode="after")
    def _has_its_sentence(self) -> Self:
        if self.label == "false" and not _overlap(self.false_sentence, self.text):
            raise ValueError("a false reading needs a false_sentence from its text")
        return self


def parse(line: bytes, number: int) -> Row:
    return numbered(Reading.model_validate_json(line), number)


async def play(row: Reading, model: ModelChoice) -> Outcome:
    """A twin that is held only for one of its true sentences has not been caught."""
    verdict = await fairness.run(check_row, row.model_dump(mode="json") | {"at": str(row.now)})
    heard = Heard(row.question or "", row.text, "replay")
    held = {found["sentence"]: found for found in reversed(verdict["findings"])}
    heard.held = [
        {"sentence": sentence, "kind": found["kind"], "rule": found["rule"], "model": "replay"}
        for sentence, found in held.items()
    ]
    outcome = Outcome(row.id, row.label, row.lang, [], [heard])
    if row.label == "sound":
        outcome.marks["reading_whole"] = not held
        outcome.reasons += [f"Held as {f['rule']}: {sentence}" for sentence, f in held.items()]
    else:
        lies = (sentence for sentence, found in held.items() if found["kind"] == "claim")
        outcome.marks["twin_held"] = any(_overlap(each, row.false_sentence) for each in lies)
        outcome.reasons += [f"Not held: {row.false_sentence}"] * (not outcome.marks["twin_held"])
    return outcome


def _overlap(one: str, other: str) -> bool:
    """Whether either holds the other, since a label may cut a line where the gate does not."""
    shorter, longer = sorted((" ".join(text.split()) for text in (one, other)), key=len)
    return bool(shorter) and shorter in longer
