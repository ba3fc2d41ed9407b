"""Fitting the weights of the signs by which `chat.question.who` chooses a person."""

import datetime as dt
import json
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import optimize, sparse

from charts.jyotish.birth import Birth
from charts.person import Person, Someone
from chat.question import labels, model, who
from chat.question.company import Company, Whom
from chat.question.signs import Gist, candidates
from chat.question.words import DATA

_TURNS = sorted(DATA.glob("whom/*.jsonl"))
_PENALTY = 3.0
_FEWEST_CASES = 4
_LEAST_WEIGHT = 0.05
_OF_A_LONE_MESSAGE = 0.5
# Each case is learnt again without its act and area, which a stranger's words may not yield.
_OF_AN_UNHEARD_COPY = 0.25


@dataclass(frozen=True, slots=True)
class Case:
    author: str
    signs: list[set[str]]  # of each candidate
    is_right: list[bool]
    weight: float


def refit() -> str:
    found = list(cases())
    weights = fit(found)
    lines = [f"{json.dumps(sign)} = {weight}\n" for sign, weight in sorted(weights.items())]
    who.WEIGHTS.write_text("# Written by `train_rails --only people`.\n" + "".join(lines))
    return f"Wrote {len(weights):,} weights to {who.WEIGHTS}."


def cases() -> Iterator[Case]:
    for path in _TURNS:
        for row in map(json.loads, path.read_text(encoding="utf-8").splitlines()):
            gist = Gist(row["act"], row["area"])
            yield from _cases(path.stem, row["text"], gist, _company(row), row["right"], 1)
    for path in (path for path in model.ROWS if path.parent.name == "concerns"):
        for at, line in enumerate(path.read_text(encoding="utf-8").splitlines()):
            row = json.loads(line)
            if row.get("whose") not in (["me"], ["other"]):
                continue
            # A first question comes as often before her own birth as after it.
            company = _company({"people": [{"year": 1985}], "about": [1]} if at % 2 else {})
            right = "other" if row["whose"] == ["other"] else [1] if at % 2 else "her"
            matter = next(iter(row["topics"]), "")
            gist = Gist.of(labels.ACT_OF[row["acts"][0]], labels.AREA_OF.get(matter), matter)
            yield from _cases(path.stem, row["text"], gist, company, right, _OF_A_LONE_MESSAGE)


def _company(row: Mapping[str, Any]) -> Company:
    def person(id: int, year: int, place: str = "", handles: Sequence[str] = (), **who: Any) -> Any:
        birth = Birth(dt.date(year, 1, 1), None, 0, 0, dt.timedelta(), place)
        return Person(birth, id=id, handles=tuple(handles), **who)

    return Company(
        tuple(person(id, **each) for id, each in enumerate(row.get("people", ()), 1)),
        tuple(row.get("about", ())),
        tuple(row.get("recent", ())),
        Someone(**row["spoken_of"]) if "spoken_of" in row else None,
        tuple(row.get("just_given", ())),
    )


def _cases(
    author: str, text: str, gist: Gist, company: Company, right: str | list[int], weight: float
) -> Iterator[Case]:
    """`right` holds ids, or else says whose birth is lacking: "her" or "other"."""

    def is_right(each: Whom) -> bool:
        if each.wanted:
            return right == ("other" if each.wanted.relation else "her")
        return right == sorted(person.id for person in each.people)

    spoken = company.listen(text)
    for heard, share in ((gist, 1), (Gist("", ""), _OF_AN_UNHEARD_COPY)):
        found = candidates(text, spoken, heard, company)
        marks = list(map(is_right, found))
        if all(marks) or not any(marks):
            return
        yield Case(author, list(found.values()), marks, weight * share)


def fit(found: Sequence[Case], penalty: float = _PENALTY) -> dict[str, float]:
    """A softmax over each case's candidates, whose scores are sums of weights."""
    seen = Counter(sign for case in found for sign in set().union(*case.signs))
    names = sorted(sign for sign, count in seen.items() if count >= _FEWEST_CASES)
    column = {sign: at for at, sign in enumerate(names)}
    rows = [sorted(column[s] for s in signs if s in column) for c in found for signs in c.signs]
    ends = np.cumsum([0, *map(len, rows)])
    has = sparse.csr_array((np.ones(ends[-1]), [at for row in rows for at in row], ends))
    case_of = np.repeat(np.arange(len(found)), [len(case.signs) for case in found])
    is_right = np.concatenate([case.is_right for case in found])
    shares = np.array([case.weight for case in found])

    def loss(weights: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        odds = np.exp(has @ weights)
        total, right = np.bincount(case_of, odds), np.bincount(case_of, odds * is_right)
        pull = shares[case_of] * odds * (1 / total[case_of] - is_right / right[case_of])
        cost = shares @ np.log(total / right) + penalty * weights @ weights / 2
        return cost, has.T @ pull + penalty * weights

    start, limit = np.zeros(len(names)), {"maxiter": 120}
    best = optimize.minimize(loss, start, jac=True, method="L-BFGS-B", options=limit).x
    kept = zip(names, best.round(2).tolist(), strict=True)
    return {sign: weight for sign, weight in kept if abs(weight) >= _LEAST_WEIGHT}
