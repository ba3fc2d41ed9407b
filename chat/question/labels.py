"""The acts and areas of life, and the finer labels that the heads learn."""

from pathlib import Path

from charts.language.messages import read

TABLES = read(Path(__file__).parent / "data/acts.toml")
SAME = "same"  # as a move or a matter: whatever the turn before had
WHOSE = ("me", "other", "pair", "none", SAME)
BIRTH = ("none", "gives", "corrects")  # what a message does to the births that we hold

ACT_OF: dict[str, str] = {move: move.partition(".")[0] for move in [*TABLES["moves"], SAME]}
AREA_OF: dict[str, str] = {
    **{matter: area for area, matters in TABLES["areas"].items() for matter in matters},
    "": "",
    SAME: SAME,
}


def matters_in(area: str) -> list[str]:
    return [matter for matter, within in AREA_OF.items() if within == area]
