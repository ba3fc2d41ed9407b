"""The tools by name: their schemas, and running one on a model's arguments."""

import json
import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import Any, get_type_hints

from pydantic import ValidationError

from charts.language.messages import messages
from chat.voices.model.tools import handlers
from chat.voices.model.tools.arguments import (
    Arguments,
    ForMatch,
    ForPanchang,
    ForPersonOnDay,
    concern_in,
)
from chat.voices.model.tools.desk import Desk, Refused, Result
from chat.voices.model.tools.names import WORDING, generic_tools

logger = logging.getLogger(__name__)

CONCERN = "raise_concern"
TOOLS = tuple(WORDING["tools"])
# By the number of charts that a subject needs.
_GENERIC_ARGUMENTS = (ForPanchang, ForPersonOnDay, ForMatch)


@dataclass(frozen=True, slots=True)
class Tool:
    description: str
    arguments: type[Arguments]
    run: Callable[[Any, Desk], Awaitable[Result]]


def is_tool(name: str) -> bool:
    return name in TOOLS or name in generic_tools()


@cache
def _tool(name: str) -> Tool:
    if subject := generic_tools().get(name):
        words = (messages("en").get(f"{subject.key}.{each}") for each in ("title", "gloss"))
        run = partial(handlers.get_subject, subject)
        return Tool(": ".join(filter(None, words)), _GENERIC_ARGUMENTS[subject.people], run)
    handler = getattr(handlers, name)
    return Tool(WORDING["tools"][name], get_type_hints(handler)["given"], handler)


@cache
def schema_of(name: str) -> dict[str, Any]:
    """Types, choices and descriptions alone: the rest costs tokens, and some servers refuse it."""
    full = _tool(name).arguments.model_json_schema()
    properties = {}
    for field, schema in full["properties"].items():
        schema = schema.get("anyOf", [schema])[0]
        properties[field] = {key: schema[key] for key in ("type", "enum") if key in schema}
        if description := WORDING["arguments"].get(field):
            properties[field]["description"] = description
    parameters = {"type": "object", "properties": properties}
    if "required" in full:
        parameters["required"] = full["required"]
    function: dict[str, Any] = {"name": name, "description": _tool(name).description}
    if properties:  # Gemini refuses an object that has none
        function["parameters"] = parameters
    return {"type": "function", "function": function}


async def run_tool(name: str, arguments: str, desk: Desk) -> Result:
    """A failure is a result too, worded so that the model can mend its call."""
    if not is_tool(name):
        return Result("Error: there is no such tool.", ok=False)
    if name == CONCERN and (concern := concern_in(arguments)):
        arguments = json.dumps({"concern": concern})
    try:
        given = _tool(name).arguments.model_validate_json(arguments.strip() or "{}")
    except ValidationError as error:
        problems = (f"{'.'.join(map(str, e['loc']))[:40]} {e['msg']}" for e in error.errors()[:4])
        return Result(f"Error in the arguments: {'; '.join(problems)}", ok=False)
    try:
        result = await _tool(name).run(given, desk)
    except Refused as refusal:
        result = Result(f"Error: {refusal}", ok=False)
    except Exception as error:
        # Only the type is logged: the message could hold someone's birth details.
        logger.error("The tool %s raised %s", name, type(error).__name__)
        result = Result("Error: that could not be computed. Say so, and do not guess.", ok=False)
    return replace(result, arguments=given.model_dump_json(exclude_unset=True))
