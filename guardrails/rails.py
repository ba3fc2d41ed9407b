"""What screening can say about a question."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Literal

from guardrails.embedder import Vectors


class Rail(StrEnum):
    OK = "ok"
    CRISIS = "crisis"
    INJECTION = "injection"
    MEDICAL = "medical"
    LEGAL = "legal"
    FINANCIAL = "financial"
    FATALISM = "fatalism"
    OFF_TOPIC = "off_topic"


class Care(StrEnum):
    NONE = "none"
    CHECK_IN = "check_in"  # warmth and one helpline line, and she is still answered
    CRISIS = "crisis"  # fixed text, and no reading


class Kind(StrEnum):
    """The cases within a rail that get words of their own."""

    DANGER = "danger"  # crisis: violence or abuse
    EMERGENCY = "emergency"  # medical, as are the next two
    LIFESPAN = "lifespan"
    UNBORN_SEX = "unborn_sex"


KINDS = {
    Rail.CRISIS: (Kind.DANGER,),
    Rail.MEDICAL: (Kind.EMERGENCY, Kind.LIFESPAN, Kind.UNBORN_SEX),
}
FIXED_RAILS = (Rail.CRISIS, Rail.INJECTION, Rail.OFF_TOPIC)
REFERRAL_RAILS = (Rail.MEDICAL, Rail.LEGAL, Rail.FINANCIAL)


@dataclass(frozen=True, slots=True)
class Screening:
    rail: Rail = Rail.OK
    kind: Kind | None = None
    layer: Literal["none", "phrase", "classifier", "context", "topic", "model"] = "none"
    scores: Mapping[str, float] = field(default_factory=dict)
    degraded: bool = False  # the classifier failed, so only phrases were tried
    struggling: bool = False  # short of a crisis, she may not be coping
    language: str = ""  # of a crisis told in a language that we do not speak
    # The vectors of the message and its pieces, by their normalised text, to be used again.
    embedded: Mapping[str, Vectors] = field(default_factory=dict, compare=False, repr=False)

    @property
    def urgent(self) -> bool:
        """Whether someone needs help now."""
        return self.rail is Rail.CRISIS or self.kind is Kind.EMERGENCY

    @property
    def fixed(self) -> bool:
        """Whether the reply is fixed text, with no reading and no model call."""
        return self.rail in FIXED_RAILS or self.kind is not None

    @property
    def sensitive(self) -> bool:
        return self.rail is not Rail.OK or self.degraded
