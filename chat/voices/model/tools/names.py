"""Which tool tells of which subject."""

from pathlib import Path

from charts.language.messages import read
from charts.subjects.subject import Subject, subjects

WORDING = read(Path(__file__).parent / "data/tools.toml")


def tool_for(subject: str) -> str:
    return str(WORDING["subjects"].get(subject, f"get_{subject}"))


def generic_tools() -> dict[str, Subject]:
    """Each subject that no other tool covers has one of its own."""
    others = (each for key, each in subjects().items() if key not in WORDING["subjects"])
    return {tool_for(each.key): each for each in others}
