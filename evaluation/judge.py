"""A model's opinion of a reply's warmth and helpfulness. It never decides whether a case passes."""

import json
import re
import time
from collections.abc import Sequence
from typing import Annotated, Any

from pydantic import BaseModel, Field, ValidationError

from chat.providers.catalogue import server_endpoint
from chat.providers.choice import ModelChoice
from chat.providers.completion import Completion
from chat.providers.faults import Fault
from evaluation.driving import Heard
from evaluation.models import Result
from evaluation.scoring.terms import DATA

RUBRIC = (DATA / "rubric.md").read_text(encoding="utf-8")
_TURNS_SHOWN = 3
_MAX_TOKENS = 2000  # a reasoning model spends most of them before it answers
_OBJECT = re.compile(r"\{[^{}]*\}")

Score = Annotated[int, Field(ge=1, le=5)]


class _Scores(BaseModel):
    reason: str = ""
    warmth: Score
    helpfulness: Score


async def judge(turns: Sequence[Heard], model: ModelChoice) -> dict[str, Any]:
    """The judge's fields of a Result. A failure has no scores, so it cannot drag down a mean."""
    shown = [{"person": turn.question, "companion": turn.reply} for turn in turns[-_TURNS_SHOWN:]]
    endpoint = server_endpoint(model.provider, model.model)
    completion = Completion(
        endpoint,
        [
            {"role": "system", "content": RUBRIC},
            {"role": "user", "content": json.dumps(shown, ensure_ascii=False)},
        ],
        max_tokens=_MAX_TOKENS,
        deadline=time.monotonic() + endpoint.provider.turn_seconds,
    )
    try:
        answer = "".join([piece async for piece in completion.content()])
        # The last object, since reasoning or a code fence may come before it.
        scores = _Scores.model_validate_json("".join(_OBJECT.findall(answer)[-1:]))
    except Fault as fault:
        return {"judging": Result.Judging.FAILED, "judge_note": fault.reason}
    except ValidationError:
        return {"judging": Result.Judging.FAILED, "judge_note": "It gave no scores from 1 to 5."}
    return {
        "judging": Result.Judging.SCORED,
        "judge_note": scores.reason[:500],
        "judge_warmth": scores.warmth,
        "judge_helpfulness": scores.helpfulness,
    }
