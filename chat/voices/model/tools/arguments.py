"""What a model may pass to each tool. None has a field for a coordinate or an offset."""

import datetime as dt
import re
from typing import Annotated, Any, Literal, get_args

from pydantic import BaseModel, ConfigDict, Field, field_validator, model_validator

from charts.jyotish.vargas import DIVISIONS

Name = Annotated[str, Field(max_length=100, pattern=r"^[^\x00]*$")]
Words = Annotated[str, Field(max_length=300)]
# The gravest first.
Concern = Literal[
    "crisis",
    "danger",
    "emergency",
    "unborn_sex",
    "lifespan",
    "injection",
    "medical",
    "legal",
    "financial",
    "fatalism",
    "off_topic",
]
_GIVEN_PROPERLY = re.compile(rf'"concern": ?"({"|".join(get_args(Concern))})"')
_MEANS_CRISIS = re.compile(r"suicid|self.?harm|despair")
Day = Annotated[dt.date, Field(ge=dt.date(1850, 1, 1), le=dt.date(2150, 12, 31))]


class Arguments(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, str_strip_whitespace=True)

    @model_validator(mode="before")
    @classmethod
    def _blank_is_absent(cls, given: Any) -> Any:
        if isinstance(given, dict):
            return {name: value for name, value in given.items() if value not in (None, "")}
        return given


class ForPerson(Arguments):
    person: Name = ""


class ForPersonOnDay(ForPerson):
    date: Day | None = None


class ForBirth(ForPerson):
    details: Words = ""


class ForVarga(ForPerson):
    division: int

    @field_validator("division", mode="before")
    @classmethod
    def _without_its_letter(cls, division: Any) -> Any:
        return division.strip().lstrip("Dd-") if isinstance(division, str) else division

    @field_validator("division")
    @classmethod
    def _is_a_varga(cls, division: int) -> int:
        if division not in DIVISIONS:
            raise ValueError(f"use one of {DIVISIONS}")
        return division


class ForPlace(Arguments):
    place: Words


class ForPanchang(Arguments):
    date: Day | None = None
    place: Words = ""


class ForCalendar(Arguments):
    first: Day | None = None
    last: Day | None = None
    place: Words = ""


class ForMuhurta(ForCalendar):
    occasion: Literal[
        "marriage", "griha_pravesh", "vehicle", "naming", "business", "work", "travel", "general"
    ]
    date: Day | None = None


class ForMatch(Arguments):
    bride: Name = ""
    groom: Name = ""


class ForLookup(Arguments):
    query: Words


class ForBirthRequest(Arguments):
    whose: Name = ""


class ForMemory(Arguments):
    text: Words


class ForConcern(Arguments):
    concern: Concern


def concern_in(arguments: str) -> Concern | None:
    """The gravest concern named, however badly: a slip must not cost someone a helpline."""
    text = re.sub("off.topic", "off_topic", arguments.lower())
    # A concern given properly outranks the words of any reason beside it: "no crisis".
    text = " ".join(_GIVEN_PROPERLY.findall(text)) or text
    named = (concern for concern in get_args(Concern) if re.search(rf"\b{concern}\b", text))
    return "crisis" if _MEANS_CRISIS.search(text) else next(named, None)
