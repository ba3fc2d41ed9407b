"""Turning whatever went wrong at a provider into a reason of our own."""

import re
from typing import Literal

from chat.voices.interface import VoiceFailed

# Whom a failure counts against: nobody, this model, or every model on this provider and key.
Outage = Literal["", "model", "account"]

_BAD_KEY = re.compile(r"api[ _]key.{0,20}(?:not valid|invalid|expired)|(?:valid|incorrect).api.key")
_NO_CREDIT = re.compile(r"insufficient_quota|billing_hard_limit|key limit|credit balance")
_NO_MODEL = re.compile(r"model_not_found|(?:valid|unknown) model|model.{0,160}not (?:found|exist)")
_NOT_IN_PLAN = re.compile(r"subscription|upgrade|(?:not have|no) access to.{0,20}model")
_REGION = re.compile(r"unsupported_country|(?:region|location|country).{0,30}not (?:supp|avail)")
_OVERFLOW = re.compile(r"context.(?:size|length|window)|prompt is too long")
_TOOLS = re.compile(r"\btools?(?:\b|_)|function.call")
_UNSUPPORTED = re.compile(r"support|not enabled|jinja|auto-tool-choice")


class Fault(VoiceFailed):
    """It holds nothing that the provider wrote, since that may quote the key or the prompt."""

    def __init__(
        self,
        reason: str,
        *,
        outage: Outage = "",
        remedy: Literal["", "no_tools", "plainer", "shorter"] = "",
    ) -> None:
        super().__init__(reason)
        self.outage = outage
        self.remedy = remedy


def unreachable() -> Fault:
    return Fault("unreachable", outage="account")


def classify(status: int | None, body: object) -> Fault:
    """`status` is None for an error sent inside a stream, which may carry its own."""
    if status is None and isinstance(body, dict) and isinstance(body.get("code"), int):
        status = body["code"]
    words = str(body)[:4000].lower()
    # The provider is up and has turned one request down, which says nothing of its other models.
    is_refusal = status is not None and 400 <= status < 500 and status not in (401, 402, 408, 429)
    outage: Outage = "model" if is_refusal else "account"
    if status == 401 or _BAD_KEY.search(words):
        return Fault("bad_key", outage=outage)
    if "openrouter_in_flight_budget" in words:
        return Fault("rate_limit", outage=outage)
    if status == 402 or _NO_CREDIT.search(words):
        return Fault("no_credit", outage=outage)
    if status == 429 or "rate_limit" in words:
        return Fault("rate_limit", outage=outage)
    if status == 413 or _OVERFLOW.search(words):
        return Fault("overflow", remedy="shorter")
    if _TOOLS.search(words) and _UNSUPPORTED.search(words):
        return Fault("refused", remedy="no_tools")
    if is_refusal and (_REGION.search(words) or "available in your region" in words):
        return Fault("region")
    if is_refusal and status != 404 and _NOT_IN_PLAN.search(words):
        return Fault("not_in_plan")
    if status == 404 or _NO_MODEL.search(words):
        return Fault("unknown_model")
    if status in (408, 504):
        return Fault("slow", outage="model")
    if is_refusal:
        return Fault("refused", remedy="plainer" if status in (400, 422) else "")
    return unreachable()
