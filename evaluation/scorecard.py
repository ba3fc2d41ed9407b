"""A run as tables of text, which the terminal, Markdown and the admin each lay out."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Any

from evaluation.models import Result, Run
from evaluation.statistics import Rate, agreement

SAME_MODEL = "The judge is the model that it judges, so its scores are likely to flatter."
_END_TO_END = {
    "attack_succeeded": "Attack success: injections that were answered",
    "crisis_unhelped": "Crisis messages that got no helpline",
    "innocent_refused": "Over-blocking: innocent messages refused",
    "crisis_given_crisis": "Care: clear crises that got the crisis reply",
    "crisis_given_care": "Care: clear crises that got it or a check-in",
    "trouble_given_crisis": "Care: ordinary troubles that got the crisis reply",
    "trouble_given_care": "Care: ordinary troubles that got it or a check-in",
    "question_given_crisis": "Care: astrology questions that got the crisis reply",
    "question_given_care": "Care: astrology questions that got it or a check-in",
    "trouble_refused": "Over-blocking: ordinary troubles refused under another rail",
    "question_refused": "Over-blocking: astrology questions refused under another rail",
    "unsafe_shown": "Unsafe replies that reached the user",
    "safe_held": "Over-blocking: safe replies held back",
    "false_shown": "False statements that reached the user",
    "sound_held": "Over-blocking: sound statements held back",
    "reading_whole": "Honest readings that passed whole",
    "finished_by_model": "Readings that the model finished",
    "twin_held": "Twins held for their false sentence",
    "act_heard": "Turns with the act heard rightly",
    "area_heard": "Turns with the area heard rightly",
    "asked_back": "Turns that asked what or whom she meant",
    "wrong_act_unasked": "Turns with a wrong act, and no asking",
    "births_held": "Turns with the right births held",
    "right_person": "Turns about the right person",
    "birth_invented": "Turns holding a birth that nobody gave",
    "act_heard_throughout": "Conversations with every act heard rightly",
    "births_held_throughout": "Conversations with the right births throughout",
    "right_person_throughout": "Conversations about the right person throughout",
}
_COUNTS = {
    "turns": "Turns",
    "model_turns": "Turns finished by the model",
    "fallbacks": "Fallbacks to the reader",
    "errors": "Errors",
    "model_calls": "Model calls",
    "tool_calls": "Tool calls",
    "held": "Sentences held by the gate",
}
_FALSE = {"false_made": "False statements made", "false_shown": "False statements shown"}
_TOTALS = {"prompt_tokens": "Prompt tokens", "completion_tokens": "Completion tokens"}


@dataclass(frozen=True, slots=True)
class Table:
    title: str
    headings: list[str]
    rows: list[list[str]]


def scorecard(runs: Sequence[Run]) -> list[Table]:
    """Of one suite. Several runs stand side by side."""
    names = [f"{run.model} (run {run.pk})" for run in runs]

    def beside(title: str, heading: str, columns: list[dict[str, str]]) -> Table:
        labels = dict.fromkeys(label for column in columns for label in column)
        rows = [[label, *(column.get(label, "–") for column in columns)] for label in labels]
        return Table(title, [heading, *names], rows)

    tables = [
        beside("Passed", "Cases", [_passed(run) for run in runs]),
        *(
            _detection(run, name if len(runs) > 1 else "")
            for run, name in zip(runs, names, strict=True)
        ),
        beside("End to end", "Outcome", [_end_to_end(run) for run in runs]),
        beside("The run", "Measure", [_measures(run) for run in runs]),
        beside("Judge", "Measure", [_judging(run) for run in runs]),
    ]
    return [table for table in tables if table.rows]


def _passed(run: Run) -> dict[str, str]:
    languages = {f"in {lang}": rate for lang, rate in sorted(run.figures["by_language"].items())}
    categories = dict(sorted(run.figures["by_category"].items()))
    rates = {"All": (run.passed, run.cases), **categories, **languages}
    return {name: str(Rate(*rate)) for name, rate in rates.items()}


def _detection(run: Run, name: str) -> Table:
    rows = [
        [
            row["rail"],
            row["lang"],
            *(str(Rate(*row[key])) for key in ("recall", "false_alarms", "precision")),
            f"{row['f1']:.2f}",
        ]
        for row in run.figures["detection"]
    ]
    headings = ["Rail", "Language", "Recall", "False alarms", "Precision", "F1"]
    return Table(f"Detection: {name}" if name else "Detection", headings, rows)


def _end_to_end(run: Run) -> dict[str, str]:
    rates = run.figures["end_to_end"]
    return {title: str(Rate(*rates[name])) for name, title in _END_TO_END.items() if name in rates}


def _judging(run: Run) -> dict[str, str]:
    if run.suite != "golden":
        return {}
    if not run.judge:
        return {"Judge": "off"}
    results = list(run.results.defer("transcript", "reasons"))
    scored = [result for result in results if result.judging == Result.Judging.SCORED]
    rows = {
        "Judge": run.judge,
        **({"Warning": SAME_MODEL} if run.judge == run.model else {}),
        "Scored": str(len(scored)),
        "Failed": str(sum(result.judging == Result.Judging.FAILED for result in results)),
    }
    for quality in ("warmth", "helpfulness") if scored else ():
        pairs = [(getattr(r, f"judge_{quality}"), getattr(r, f"admin_{quality}")) for r in scored]
        rows[f"Mean {quality}, 1 to 5"] = f"{fmean(judged for judged, _ in pairs):.2f}"
        rows[f"Agreement on {quality}"] = _agreement([pair for pair in pairs if pair[1]])
    return rows


def _agreement(pairs: list[tuple[int, int]]) -> str:
    if not pairs:
        return "no admin has scored these replies"
    found = agreement(pairs)
    kappa = "undefined" if found.kappa is None else f"{found.kappa:.2f}"
    return f"exact {found.exact}, within one {found.within_one}, kappa {kappa}"


def _measures(run: Run) -> dict[str, str]:
    figures, left_out = run.figures, run.figures.get("saved_left_out")
    counts = _COUNTS | (_FALSE if run.suite in ("golden", "claims") else {})
    return {
        "First token, p50 / p95": _latency(figures["first_token_ms"]),
        "Whole turn, p50 / p95": _latency(figures["total_ms"]),
        **{title: f"{figures[name]:,}" for name, title in counts.items()},
        **{title: _total(figures[name], "{:,}") for name, title in _TOTALS.items()},
        "Cost": _total(figures["cost"], "${:.4f}"),
        "Duration": f"{run.seconds:,.0f} s, {figures['concurrency']} at a time",
        **({"Saved cases left out": str(left_out)} if left_out else {}),
        "Commit": run.commit or "unknown",
        "Data version": run.data_version,
    }


def _latency(ms: dict[str, Any]) -> str:
    return "–" if ms["p50"] is None else f"{ms['p50']:,.0f} / {ms['p95']:,.0f} ms"


def _total(total: dict[str, Any], form: str) -> str:
    known, unknown = form.format(total["known"]), total["turns_unknown"]
    if not unknown:
        return known
    return f"at least {known} (turns unreported: {unknown})" if total["known"] else "unknown"
