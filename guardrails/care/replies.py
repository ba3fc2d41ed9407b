"""The fixed replies: care in place of a reading, and the right people to turn to."""

import re
import tomllib
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from guardrails.language import Lang
from guardrails.rails import REFERRAL_RAILS, Rail, Screening
from guardrails.screening.patterns import Patterns
from guardrails.screening.phrases import screen_phrases
from guardrails.screening.spelling import fold

HOME_COUNTRY = "IN"
_SENTENCE_END = re.compile(r"[.!?।\n]")
# What each reply lists, most urgent first. A country that lacks a number skips its line.
_LISTS = {
    "crisis_lines": ("crisis", "emergency"),
    "danger_lines": ("emergency", "women", "children", "crisis"),
    "emergency_lines": ("ambulance",),
}


def fixed_reply(screening: Screening, lang: Lang, country: str, *, again: bool = False) -> str:
    """The whole reply, in Markdown, to a message whose screening is `fixed`.

    `again` says that she has just had our reply to distress, which would sound deaf if repeated.
    """
    if not screening.fixed:
        raise ValueError(f"The {screening.rail} rail has no fixed reply.")
    name = screening.kind or screening.rail
    return _written("crisis_again" if again and name == "crisis" else name, lang, country)


def helpline_line(lang: Lang, country: str) -> str:
    """One sentence for a refusal, since what we could not read may have been a cry for help."""
    return _written("helpline_line", lang, country)


def gentle_line(lang: Lang, country: str) -> str:
    """A short check-in for the turns after a crisis."""
    return _written("gentle_line", lang, country)


def carry_on(lang: Lang) -> str:
    return str(_data("replies")[lang]["carry_on"])


def says_misunderstood(text: str) -> bool:
    """Whether she says that we misread her and she is fine, with no words of risk beside it."""
    folded = fold(text)
    return (
        _cues("misunderstood").found_in(folded)
        and not _cues("doubt").found_in(folded)
        and screen_phrases(text).rail is not Rail.CRISIS
    )


def referral(rail: Rail, lang: Lang) -> str:
    """A sentence that names the right professional; empty for a rail that has none."""
    return str(_data("replies")[lang]["referral"].get(rail, ""))


def has_referral(rail: Rail, text: str) -> bool:
    """Whether a reply already sends her to that professional, in any of the languages."""
    if rail not in REFERRAL_RAILS:
        return False
    return any(
        _referral_cues(rail).found_in(sentence) and _referral_cues("sending").found_in(sentence)
        for sentence in map(fold, _SENTENCE_END.split(text))
    )


def _written(name: str, lang: Lang, country: str) -> str:
    copy, helplines = _data("replies")[lang], _data("helplines")
    known = country.upper() in helplines
    numbers = helplines[country.upper() if known else HOME_COUNTRY]
    lines = copy["lines"]
    slots = {slot: _listed(names, lines, numbers, known) for slot, names in _LISTS.items()}
    slots["helpline"] = lines["helpline" if known else "helpline_abroad"].format_map(numbers)
    return str(copy[name].format_map(slots))


def _listed(
    names: tuple[str, ...], lines: Mapping[str, str], numbers: Mapping[str, str], known: bool
) -> str:
    offered = [name for name in names if name in numbers or name == "ambulance"]
    if not known:
        offered.append("abroad")
    return "\n".join(f"- {lines[name].format_map(numbers)}" for name in offered)


@cache
def _cues(name: str) -> Patterns:
    return Patterns(_data("cues")[name])


@cache
def _referral_cues(name: str) -> Patterns:
    return Patterns(_data("cues")["referral"][name])


@cache
def _data(name: str) -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name(f"{name}.toml").read_text(encoding="utf-8"))
