"""A stored trace as lines for people: what the admin and `trace` both show."""

from collections.abc import Mapping
from dataclasses import dataclass

from chat.models import TurnTrace


@dataclass(frozen=True, slots=True)
class Moment:
    ms: float | None  # None for a model call, which lists its own timings
    kind: str
    detail: str


def timeline(trace: TurnTrace) -> list[Moment]:
    steps = [Moment(step["ms"], step["kind"], describe(step["detail"])) for step in trace.steps]
    calls = [Moment(None, "model call", describe(call)) for call in trace.calls]
    return [*steps, Moment(trace.total_ms, trace.status, ""), *calls]


def describe(value: object) -> str:
    """Any JSON value on one line, leaving out what is empty."""
    match value:
        case Mapping():
            shown = ((name, describe(each)) for name, each in value.items())
            return "; ".join(f"{name}: {text}" for name, text in shown if text)
        case list():
            return ", ".join(
                f"({describe(v)})" if isinstance(v, dict) else describe(v) for v in value
            )
        case float():
            return f"{value:.4g}" if abs(value) < 1000 else f"{value:.0f}"
        case None:
            return "unknown"
    # Control characters in a user's or a model's words must not reach a terminal.
    return "".join(c if c.isprintable() else " " for c in str(value)).strip()
