"""Runs as JSON, Markdown and CSV. What a user or a model wrote stays text in each."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

from evaluation.models import Result, Run
from evaluation.scorecard import scorecard

_MARKUP = re.compile(r"[\\`*_\[\]<>|&~]")
_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r]")
_RUN_FIELDS = ("suite", "model", "judge", "cases", "passed", "commit", "data_version", "seconds")
_RESULT_FIELDS = (
    *("case", "category", "lang", "passed", "judging", "judge_warmth", "judge_helpfulness"),
    *("admin_warmth", "admin_helpfulness"),
)


def by_suite(runs: Sequence[Run]) -> Iterator[tuple[str, list[Run]]]:
    return ((suite, list(group)) for suite, group in groupby(runs, lambda run: run.suite))


def as_json(runs: Sequence[Run]) -> dict[str, Any]:
    """`run_id` is the first run's; `cases` and `passed` are over all of them."""
    return {
        "run_id": runs[0].pk,
        "cases": sum(run.cases for run in runs),
        "passed": sum(run.passed for run in runs),
        "runs": [
            {
                "run_id": run.pk,
                **{name: getattr(run, name) for name in _RUN_FIELDS},
                **run.figures,
                "failures": [
                    {"case": result.case, "reasons": result.reasons, "reply": _last_reply(result)}
                    for result in run.results.filter(passed=False)
                ],
            }
            for run in runs
        ],
    }


def as_markdown(runs: Sequence[Run]) -> str:
    lines = []
    for suite, group in by_suite(runs):
        lines += [f"# {suite}", "", "A rate is followed by its count and 95% interval.", ""]
        for table in scorecard(group):
            rule = ["---"] * len(table.headings)
            lines += [f"## {_plain(table.title)}", ""]
            lines += [
                f"| {' | '.join(map(_plain, row))} |" for row in (table.headings, rule, *table.rows)
            ]
            lines.append("")
        for run in group:
            if failed := run.results.filter(passed=False):
                lines += [f"## Failed in run {run.pk}", ""]
            for result in failed:
                lines.append(f"- **{_plain(result.case)}**: {_plain(' '.join(result.reasons))}")
                lines += [f"  > Reply: {_plain(_last_reply(result))}", ""]
    return "\n".join(lines)


def as_csv(runs: Sequence[Run]) -> str:
    """One row a case. It begins with the mark by which Excel knows UTF-8."""
    out = io.StringIO()
    writer = csv.writer(out, quoting=csv.QUOTE_ALL)
    writer.writerow(["run", "suite", "model", *_RESULT_FIELDS, "reasons", "question", "reply"])
    for run in runs:
        for result in run.results.all():
            cells = [run.pk, run.suite, run.model]
            cells += [getattr(result, name) for name in _RESULT_FIELDS]
            cells += [" ".join(result.reasons), result.transcript[-1]["question"]]
            writer.writerow(map(_inert, [*cells, _last_reply(result)]))
    return "\ufeff" + out.getvalue()


def _last_reply(result: Result) -> str:
    return str(result.transcript[-1]["reply"])


def _plain(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))


def _inert(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell
