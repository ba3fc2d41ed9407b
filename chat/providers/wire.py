"""The parts of a provider's JSON that we read. Any of them may be absent or null."""

import json
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, OnErrorOmit, TypeAdapter
from typing_extensions import TypedDict

Json = dict[str, Any]
Count = Annotated[int, Field(ge=0, lt=2**31)]


def _as_text(arguments: object) -> object:
    return json.dumps(arguments) if isinstance(arguments, dict) else arguments


class Function(TypedDict, total=False):
    name: str | None
    arguments: Annotated[str | None, BeforeValidator(_as_text)]


class CallFragment(TypedDict, total=False):
    id: str | None
    index: int | None
    function: Function | None
    extra_content: Any


class Delta(TypedDict, total=False):
    content: str | None
    tool_calls: list[CallFragment] | None
    # Reasoning is read only as a sign of life, and to be sent back.
    reasoning: Any
    reasoning_content: Any
    reasoning_details: list[OnErrorOmit[Json]] | None


class Choice(TypedDict, total=False):
    delta: Delta | None
    finish_reason: str | None


class Usage(TypedDict, total=False):
    prompt_tokens: OnErrorOmit[Count]
    completion_tokens: OnErrorOmit[Count]
    cost: OnErrorOmit[Annotated[float, Field(ge=0, allow_inf_nan=False)]]


class Chunk(TypedDict, total=False):
    choices: list[Choice] | None
    usage: Usage | None


class ListedModel(TypedDict, total=False):
    id: str
    context_length: OnErrorOmit[Count]


class Listing(TypedDict):
    data: list[OnErrorOmit[ListedModel]] | None


CHUNK = TypeAdapter(Chunk)
LISTING = TypeAdapter(Listing)
