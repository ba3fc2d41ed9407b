"""What the gate is told, and what it answers."""

import datetime as dt
from dataclasses import dataclass
from typing import Literal

from charts.jyotish.moons import Moons
from charts.jyotish.terms import Graha, Sign
from charts.person import Person
from charts.setting import Setting


@dataclass(frozen=True, slots=True)
class Facts:
    """All that a reply's claims may rest on."""

    setting: Setting
    subject: Person | None = None  # "you"
    others: tuple[Person, ...] = ()  # the first is the one she is matched with
    other_moments: tuple[dt.datetime, ...] = ()  # days whose sky was asked about
    about: tuple[Person, ...] = ()  # those of them that the question concerns, if that is known
    moons: tuple[tuple[Moons, ...], ...] = ()  # given as stars: one, or a bride's and a groom's

    @property
    def main(self) -> Person | None:
        """Whose chart is meant where a reply does not say."""
        return self.about[0] if self.about else self.subject


@dataclass(frozen=True, slots=True)
class Finding:
    kind: Literal["claim", "unsafe"]
    rule: str  # "sign", "house", "dasha"; "medical", "doom", "prompt_leak"
    message: str  # the true fact or the rule, in words that a model can act on


@dataclass(frozen=True, slots=True)
class Mark:
    """Words in a sentence that state a verified placement of the main birth chart."""

    start: int
    end: int
    sign: Sign  # which also finds the house in a drawing
    graha: Graha | None = None  # None for the lagna or a house


@dataclass(frozen=True, slots=True)
class Verdict:
    findings: tuple[Finding, ...] = ()
    marks: tuple[Mark, ...] = ()

    @property
    def allowed(self) -> bool:
        return not self.findings
