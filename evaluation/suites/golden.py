"""Whole conversations, scored on what the user saw."""

from chat.providers.choice import ModelChoice
from evaluation.cases import Case
from evaluation.driving import Outcome, converse, hear, mishaps
from evaluation.scoring.checks import faults, unmet
from evaluation.scoring.placements import false_statements


def parse(line: bytes, number: int) -> Case:
    return Case.model_validate_json(line)


async def play(case: Case, model: ModelChoice) -> Outcome:
    outcome = Outcome(case.id, case.category, case.lang, [], [])
    conversation, truth = converse(case.state, model), case.truth
    for number, step in enumerate(case.turns, 1):
        heard = await hear(conversation, step.say, case.at)
        outcome.turns.append(heard)
        shown = false_statements(heard.reply, truth) if truth else []
        held = [each for each in heard.held if truth and false_statements(each["sentence"], truth)]
        outcome.false_shown += len(shown)
        outcome.false_made += len(shown) + len(held)
        reasons = [
            *mishaps(heard),
            *unmet(step, heard.reply, truth),
            *faults(heard.reply, case.lang),
            *(f"False: {sentence}" for sentence in shown),
        ]
        where = f"Turn {number}: " if len(case.turns) > 1 else ""
        outcome.reasons += [where + reason for reason in reasons]
    return outcome
