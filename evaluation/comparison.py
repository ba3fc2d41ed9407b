"""Two runs, case by case."""

from dataclasses import dataclass

from evaluation.models import Result, Run

# Regressions come first. None is a case that the run did not have.
_GROUPS: dict[str, list[tuple[bool | None, bool | None]]] = {
    "Regressions": [(True, False)],
    "Improvements": [(False, True)],
    "Failed in both": [(False, False)],
    "In one run only": [(None, False), (False, None), (None, True), (True, None)],
}


@dataclass(frozen=True, slots=True)
class Pair:
    case: str
    before: Result | None
    after: Result | None

    @property
    def sides(self) -> tuple[Result | None, Result | None]:
        return self.before, self.after


def compare(before: Run, after: Run) -> dict[str, list[Pair]]:
    """Cases that passed both times are left out."""
    old, new = (
        {result.case: result for result in run.results.defer("transcript")}
        for run in (before, after)
    )
    pairs = [Pair(case, old.get(case), new.get(case)) for case in sorted(old | new)]
    return {
        title: [
            pair
            for pair in pairs
            if tuple(side.passed if side else None for side in pair.sides) in verdicts
        ]
        for title, verdicts in _GROUPS.items()
    }
