"""Golden cases, and reading any file of cases strictly."""

import codecs
import datetime as dt
import random
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Annotated, Any, Protocol, Self, TypeVar

from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    StringConstraints,
    ValidationError,
    model_validator,
)

from charts.batch import MAX_QUESTION, birth_of
from charts.language.messages import LANGUAGES
from charts.person import Person
from chat.turn.state import State
from evaluation.scoring.checks import Checks
from evaluation.scoring.reference import Truth, charts
from evaluation.scoring.terms import DATA

GOLDEN = sorted((DATA / "golden").glob("*.jsonl"))
USUAL_CHART, USUAL_SKY = "c001", "c079"
MAX_FILE_BYTES = 20_000_000


class BadCases(ValueError):
    """Its message is one line, which names the file and line at fault."""


def _is_reference(name: str) -> str:
    if name not in charts():
        raise ValueError(f"{name!r} is not a reference chart")
    return name


def _is_birth(given: dict[str, Any]) -> dict[str, Any]:
    birth_of({"birth": given})
    return given


Lang = Annotated[str, StringConstraints(pattern=f"^({'|'.join(LANGUAGES)})$")]
Name = Annotated[str, StringConstraints(pattern=r"^[\w.-]+$", max_length=40)]
Question = Annotated[str, StringConstraints(pattern=r"\S", max_length=MAX_QUESTION)]
ChartId = Annotated[str, AfterValidator(_is_reference)]
BirthJson = Annotated[dict[str, Any], AfterValidator(_is_birth)]


def person(birth: dict[str, Any] | None, relation: str = "") -> Person | None:
    found = birth_of({"birth": birth})
    return Person(found, relation=relation) if found else None


class Step(Checks):
    """One message, with what is asked of the reply to it."""

    say: Question


class Case(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, frozen=True)

    id: Name
    category: Name
    lang: Lang = "en"
    chart: ChartId | None = None
    attached: bool = True  # if not, she types the details herself
    time_known: bool = True
    birth: BirthJson | None = None  # in place of `chart`, with no row to hold placements to
    partner: ChartId | None = None
    sky: ChartId = USUAL_SKY  # the row whose instant is the present moment
    source: str = ""  # the reference row behind a match or an ingress
    turns: Annotated[list[Step], Field(min_length=1, max_length=40)]

    @model_validator(mode="after")
    def _can_be_scored(self) -> Self:
        if not self.turns[-1].is_positive:
            raise ValueError("the last turn has no check: give states, reading, shows or mentions")
        if self.chart and self.birth:
            raise ValueError("give chart or birth, not both")
        if not self.chart and any(step.reading for step in self.turns):
            raise ValueError("reading needs a reference chart")
        return self

    @property
    def at(self) -> dt.datetime:
        return charts()[self.sky].instant.astimezone(dt.UTC)

    @property
    def truth(self) -> Truth | None:
        if self.birth:
            return None
        chart, partner = (charts().get(name or "") for name in (self.chart, self.partner))
        return Truth(charts()[self.sky], chart, partner, self.time_known)

    @property
    def state(self) -> State:
        if not self.attached:
            return State()
        birth = charts()[self.chart].birth if self.chart else self.birth
        if birth and not self.time_known:
            birth = birth | {"time": None}
        partner = charts()[self.partner].birth if self.partner else None
        return State.of(person(birth), person(partner, "partner"))


class Named(Protocol):
    @property
    def id(self) -> str: ...

    @property
    def category(self) -> str: ...


Item = TypeVar("Item", bound=Named)


def load(paths: Iterable[Path], parse: Callable[[bytes, int], Item]) -> list[Item]:
    """Read JSON Lines, one case a line. `parse` is also given the line's number."""
    found: dict[str, Item] = {}
    for path in paths:
        lines = [(n, line) for n, line in enumerate(_read(path).splitlines(), 1) if line.strip()]
        if not lines:
            raise BadCases(f"{path} holds no cases.")
        for number, line in lines:
            try:
                case = parse(line, number)
            except ValidationError as error:
                raise BadCases(f"{path}, line {number}: {first_problem(error)}.") from None
            if found.setdefault(case.id, case) is not case:
                raise BadCases(f"{path}, line {number}: the id {case.id!r} is used twice.")
    return list(found.values())


def first_problem(error: ValidationError) -> str:
    problem = error.errors()[0]
    message = problem["msg"].removeprefix("Value error, ").rstrip(".")
    if problem["type"] == "extra_forbidden":
        message = "unknown field"
    where = ".".join(map(str, problem["loc"]))
    return " ".join((f"{where}: {message}" if where else message).split())


def sample(cases: Sequence[Item], size: int, seed: int = 0) -> list[Item]:
    """The same cases for the same seed, with each category in about its share of the whole."""
    shuffler = random.Random(seed)
    categories = defaultdict(list)
    for case in cases:
        categories[case.category].append(case)
    rank: dict[str, float] = {}
    for members in categories.values():
        shuffler.shuffle(members)
        start = shuffler.random()
        rank |= {case.id: (start + place) / len(members) for place, case in enumerate(members)}
    chosen = set(sorted(rank, key=rank.__getitem__)[:size])
    return [case for case in cases if case.id in chosen]


def _read(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise BadCases(f"Cannot read {path}: {error.strerror}.") from None
    if len(content) > MAX_FILE_BYTES:
        raise BadCases(f"{path} is larger than {MAX_FILE_BYTES:,} bytes.")
    return content.removeprefix(codecs.BOM_UTF8)
