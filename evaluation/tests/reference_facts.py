"""What the golden set must expect, worked out from the rows in charts/tests/data alone."""

import datetime as dt
import json
from pathlib import Path

from evaluation.scoring.terms import NAKSHATRAS, SIGNS

_DATA = Path(__file__).parents[2] / "charts/tests/data"
ROWS = {
    row["id"]: row
    for name in ("charts", "matches", "transits")
    for row in map(json.loads, (_DATA / f"{name}.jsonl").read_text().splitlines())
}
RULERS = ["mars", "venus", "mercury", "moon", "sun", "mercury", "venus", "mars", "jupiter"]
RULERS += ["saturn", "saturn", "jupiter"]


def excerpt(name):
    """A chart's row as evaluation/data/reference_charts.jsonl holds it."""
    expect = ROWS[name]["expect"]
    points = {"lagna": expect["lagna"] | {"house": 1}, **expect["grahas"]}
    kept = {
        point: {key: place[key] for key in ("sign", "house", "nakshatra")}
        for point, place in points.items()
    }
    return {"birth": ROWS[name]["input"], "points": kept, "dashas": expect["dashas"]}


def expected(fact, chart, sky, source):
    head, tail = fact.split(".")
    if head == "koota":
        kootas = ROWS[source]["expect"]
        assert tail != "total" or len(kootas) == 8
        return sum(kootas.values()) if tail == "total" else kootas[tail]
    if head == "ingress":
        assert ROWS[source]["graha"] == tail
        return dt.datetime.fromisoformat(ROWS[source]["utc"]).year
    if head == "transit":
        return SIGNS[excerpt(sky)["points"][tail]["sign"] - 1]
    points, dashas = excerpt(chart)["points"], excerpt(chart)["dashas"]
    if head == "dasha":
        now, following, *_ = (d for d in dashas if d["end"] > ROWS[sky]["input"]["date"])
        return {"lord": now["lord"], "end": int(now["end"][:4]), "next": following["lord"]}[tail]
    if head == "lord":
        return RULERS[(points["lagna"]["sign"] + int(tail) - 2) % 12]
    if tail == "navamsa":
        return SIGNS[ROWS[chart]["expect"]["vargas"]["D9"][head] - 1]
    number = points[head][tail]
    return number if tail == "house" else (SIGNS if tail == "sign" else NAKSHATRAS)[number - 1]
