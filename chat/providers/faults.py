"""Turning whatever went wrong at a provider into a reason of our own."""

import re
from typing import Literal

from chat.voices.interface import VoiceFailed

_BAD_KEY = re.compile(r"api[ _]key.{0,20}(?:not valid|invalid|expired)|(?:valid|incorrect).api.key")
_NO_CREDIT = re.compile(r"insufficient_quota|billing_hard_limit")
_NO_MODEL = re.compile(r"model_not_found|(?:valid|unknown) model|model.{0,160}not (?:found|exist)")
_OVERFLOW = re.compile(r"context.(?:size|length|window)|prompt is too long")
_TOOLS = re.compile(r"\btools?(?:\b|_)|function.call")
_UNSUPPORTED = re.compile(r"support|not enabled|jinja|auto-tool-choice")
_MODERATED = re.compile(r"moderation|flagged")


class Fault(VoiceFailed):
    """It holds nothing that the provider wrote, since that may quote the key or the prompt."""

    def __init__(
        self,
        reason: str,
        *,
        outage: bool = True,
        remedy: Literal["", "no_tools", "plainer", "shorter"] = "",
    ) -> None:
        super().__init__(reason)
        # False where this request or model is at fault, so that it cannot shut others out.
        self.outage = outage
        self.remedy = remedy


def classify(status: int | None, body: object) -> Fault:
    """`status` is None for an error sent inside a stream, which may carry its own."""
    if status is None and isinstance(body, dict) and isinstance(body.get("code"), int):
        status = body["code"]
    words = str(body)[:4000].lower()
    if status == 401 or _BAD_KEY.search(words):
        return Fault("bad_key")
    if status == 403:
        moderated = _MODERATED.search(words)
        return Fault("cut_short", outage=False) if moderated else Fault("bad_key")
    if "openrouter_in_flight_budget" in words:
        return Fault("rate_limit")
    if status == 402 or _NO_CREDIT.search(words):
        return Fault("no_credit")
    if status == 429 or "rate_limit" in words:
        return Fault("rate_limit")
    if status == 413 or _OVERFLOW.search(words):
        return Fault("cut_short", outage=False, remedy="shorter")
    if _TOOLS.search(words) and _UNSUPPORTED.search(words):
        return Fault("unreachable", outage=False, remedy="no_tools")
    if status == 404 or _NO_MODEL.search(words):
        return Fault("unknown_model", outage=False)
    if status in (400, 422):
        return Fault("unreachable", outage=False, remedy="plainer")
    return Fault("unreachable")
