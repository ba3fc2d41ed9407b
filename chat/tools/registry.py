"""The tools by name: their schemas, and running one on a model's arguments."""

import json
import logging
import tomllib
from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any, get_type_hints

from pydantic import ValidationError

from chat.tools import handlers
from chat.tools.arguments import Arguments, concern_in
from chat.tools.desk import Desk, Refused, Result

logger = logging.getLogger(__name__)

CONCERN = "raise_concern"
_WORDING = tomllib.loads((Path(__file__).parent / "data/tools.toml").read_text(encoding="utf-8"))
TOOLS: dict[str, Callable[[Any, Desk], Awaitable[Result]]] = {
    name: getattr(handlers, name) for name in _WORDING["tools"]
}


@cache
def _arguments_of(name: str) -> type[Arguments]:
    model: type[Arguments] = get_type_hints(TOOLS[name])["given"]
    return model


@cache
def schema_of(name: str) -> dict[str, Any]:
    """Types, choices and descriptions alone: the rest costs tokens, and some servers refuse it."""
    full = _arguments_of(name).model_json_schema()
    properties = {}
    for field, schema in full["properties"].items():
        schema = schema.get("anyOf", [schema])[0]
        properties[field] = {key: schema[key] for key in ("type", "enum") if key in schema}
        if description := _WORDING["arguments"].get(field):
            properties[field]["description"] = description
    parameters = {"type": "object", "properties": properties}
    if "required" in full:
        parameters["required"] = full["required"]
    function = {"name": name, "description": _WORDING["tools"][name], "parameters": parameters}
    return {"type": "function", "function": function}


async def run_tool(name: str, arguments: str, desk: Desk) -> Result:
    """A failure is a result too, worded so that the model can mend its call."""
    if name not in TOOLS:
        return Result("Error: there is no such tool.", ok=False)
    if name == CONCERN and (concern := concern_in(arguments)):
        arguments = json.dumps({"concern": concern})
    try:
        given = _arguments_of(name).model_validate_json(arguments.strip() or "{}")
    except ValidationError as error:
        problems = (f"{'.'.join(map(str, e['loc']))[:40]} {e['msg']}" for e in error.errors()[:4])
        return Result(f"Error in the arguments: {'; '.join(problems)}", ok=False)
    try:
        result = await TOOLS[name](given, desk)
    except Refused as refusal:
        result = Result(f"Error: {refusal}", ok=False)
    except Exception as error:
        # Only the type is logged: the message could hold someone's birth details.
        logger.error("The tool %s raised %s", name, type(error).__name__)
        result = Result("Error: that could not be computed. Say so, and do not guess.", ok=False)
    return replace(result, arguments=given.model_dump_json(exclude_unset=True))
