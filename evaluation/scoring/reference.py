"""The truth that replies are held to: rows computed outside this project, from JPL's DE421."""

import datetime as dt
import json
from dataclasses import dataclass
from functools import cache
from typing import Any

from evaluation.scoring.terms import DATA, NAKSHATRAS, SIGNS


@dataclass(frozen=True, slots=True)
class Chart:
    birth: dict[str, Any]
    points: dict[str, dict[str, int]]  # the lagna and each graha: sign, house and nakshatra, from 1
    dashas: list[dict[str, str]]

    @property
    def instant(self) -> dt.datetime:
        return dt.datetime.fromisoformat("{date}T{time}{utc_offset}".format(**self.birth))

    def place(self, point: str, kind: str) -> str:
        """The name of a point's sign or nakshatra, or the number of its house."""
        number = self.points[point][kind]
        if kind == "house":
            return str(number)
        return (SIGNS if kind == "sign" else NAKSHATRAS)[number - 1]

    def dasha_lord(self, at: dt.datetime) -> str | None:
        day = at.date().isoformat()
        return next((d["lord"] for d in self.dashas if d["start"] <= day < d["end"]), None)


@cache
def charts() -> dict[str, Chart]:
    lines = (DATA / "reference_charts.jsonl").read_text(encoding="utf-8").splitlines()
    return {row.pop("id"): Chart(**row) for row in map(json.loads, lines)}


@dataclass(frozen=True, slots=True)
class Truth:
    """With no chart, whatever is said of her placements is invented."""

    sky: Chart  # the row whose instant is the present moment
    chart: Chart | None = None
    partner: Chart | None = None
    time_known: bool = True
