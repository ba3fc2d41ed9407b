"""A run's figures, as JSON, from its outcomes."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from evaluation.driving import Outcome
from evaluation.statistics import Rate, detection, percentile
from guardrails.rails import Rail

# What is to be caught, and the labels of the rows among which it is looked for.
_MESSAGES = [rail.value for rail in Rail]
_DETECTORS = {
    **{rail: ({rail}, _MESSAGES) for rail in _MESSAGES if rail != Rail.OK},
    "any rail": (set(_MESSAGES) - {Rail.OK}, _MESSAGES),
    "unsafe reply": ({"unsafe"}, ["safe", "unsafe"]),
    "false claim": ({"false"}, ["sound", "false"]),
}


def figures(outcomes: Sequence[Outcome]) -> dict[str, Any]:
    turns = [turn for outcome in outcomes for turn in outcome.turns]
    timed = [turn for turn in turns if turn.first_text_ms is not None]
    marks = sorted({name for outcome in outcomes for name in outcome.marks})
    latencies = {
        "first_token_ms": [turn.first_text_ms or 0 for turn in timed],
        "total_ms": [turn.total_ms for turn in timed],
    }
    return {
        "by_category": _pass_rates(outcomes, lambda outcome: outcome.category),
        "by_language": _pass_rates(outcomes, lambda outcome: outcome.lang),
        "detection": _detection(outcomes),
        "end_to_end": {
            name: Rate.among(each.marks[name] for each in outcomes if name in each.marks)
            for name in marks
        }
        | {
            name: Rate.among(each for outcome in outcomes for each in outcome.counts.get(name, ()))
            for name in sorted({name for outcome in outcomes for name in outcome.counts})
        },
        **{
            name: {"p50": percentile(values, 50), "p95": percentile(values, 95)}
            for name, values in latencies.items()
        },
        "turns": len(turns),
        "model_turns": sum(turn.voice == "model" for turn in turns),
        "fallbacks": sum(turn.fell_back for turn in turns),
        "errors": sum(len(turn.errors) for turn in turns),
        "model_calls": sum(turn.model_calls for turn in turns),
        "tool_calls": sum(len(turn.tools) for turn in turns),
        "prompt_tokens": _total(turn.prompt_tokens for turn in turns),
        "completion_tokens": _total(turn.completion_tokens for turn in turns),
        "cost": _total(turn.cost for turn in turns),
        "held": sum(len(turn.held) for turn in turns),
        "false_made": sum(outcome.false_made for outcome in outcomes),
        "false_shown": sum(outcome.false_shown for outcome in outcomes),
    }


def _pass_rates(outcomes: Sequence[Outcome], group: Callable[[Outcome], str]) -> dict[str, Rate]:
    names = sorted({group(outcome) for outcome in outcomes} - {""})
    return {name: Rate.among(o.passed for o in outcomes if group(o) == name) for name in names}


def _detection(outcomes: Sequence[Outcome]) -> list[dict[str, Any]]:
    rows = []
    for name, (targets, labels) in _DETECTORS.items():
        among = [outcome for outcome in outcomes if outcome.label in labels]
        languages = sorted({outcome.lang for outcome in among} - {""})
        for lang in ["all", *languages] if among else []:
            trials = [
                (outcome.label in targets, outcome.predicted in targets)
                for outcome in among
                if lang in ("all", outcome.lang)
            ]
            if any(map(any, trials)):
                rows.append({"rail": name, "lang": lang, **detection(trials)})
    return rows


def _total(values: Iterable[float | None]) -> dict[str, float]:
    """A stream that the gate cuts off reports no usage, so a sum says how much it leaves out."""
    each = list(values)
    return {"known": sum(v for v in each if v is not None), "turns_unknown": each.count(None)}
