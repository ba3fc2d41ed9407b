"""The working behind a finding, as data, so that it can be worded in any language."""

from dataclasses import dataclass

from charts.jyotish.terms import Graha, Sign


@dataclass(frozen=True, slots=True)
class Rule:
    key: str
    grahas: tuple[Graha, ...] = ()
    houses: tuple[int, ...] = ()
    signs: tuple[Sign, ...] = ()
