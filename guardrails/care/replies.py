"""The fixed replies: care in place of a reading, and the right people to turn to."""

import tomllib
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from guardrails.care import helplines, languages
from guardrails.language import Lang
from guardrails.policy import Decision
from guardrails.rails import Rail, Screening

# What each reply lists, most urgent first. A country that lacks a number skips its line.
_LISTS = {
    "crisis_lines": ("crisis", "emergency"),
    "danger_lines": ("emergency", "women", "children", "crisis"),
    "emergency_lines": ("ambulance",),
}


def reply_to(decision: Decision, lang: Lang, country: str) -> str:
    """The reply, in Markdown, for a decision that is `fixed`."""
    if decision.reply == "rail":
        return fixed_reply(decision.screening, lang, country)
    return _with_hers(decision.reply, decision.screening.language, lang, country)


def fixed_reply(screening: Screening, lang: Lang, country: str) -> str:
    """The whole reply, in Markdown, to a message whose screening is `fixed`."""
    if not screening.fixed:
        raise ValueError(f"The {screening.rail} rail has no fixed reply.")
    return _with_hers(screening.kind or screening.rail, screening.language, lang, country)


def opening(decision: Decision, lang: Lang) -> str:
    """The warmth that a check-in begins with. Later ones are shorter, and go round."""
    first, later = (_copy()[lang]["opening"][name] for name in (decision.opening, "again"))
    earlier = decision.state.check_ins - 1
    return str(first[earlier] if earlier < len(first) else later[earlier % len(later)])


def helpline_line(lang: Lang, country: str) -> str:
    """One sentence for a refusal, since what we could not read may have been a cry for help."""
    return written("helpline_line", lang, country)


def referral(rail: Rail, lang: Lang) -> str:
    """A sentence that names the right professional; empty for a rail that has none."""
    return str(_copy()[lang]["referral"].get(rail, ""))


def written(name: str, lang: Lang, country: str) -> str:
    copy = _copy()[lang]
    known, numbers = helplines.is_known(country), helplines.numbers_for(country)
    lines = copy["lines"]
    slots = {slot: _listed(names, lines, numbers, known) for slot, names in _LISTS.items()}
    slots["helpline"] = lines["helpline" if known else "helpline_abroad"].format_map(numbers)
    return str(copy[name].format_map({**numbers, **slots}))


def _with_hers(name: str, language: str, lang: Lang, country: str) -> str:
    """In her language where we have the words, and in English too, which she may read better."""
    if not language:
        return written(name, lang, country)
    if language == languages.OTHER or name not in languages.replies(language):
        return written(name, "en", country)
    hers, numbers = languages.replies(language), helplines.numbers_for(country)
    women = [hers["women"]] if name == "danger" and "women" in numbers else []
    paragraphs = [each.format_map(numbers) for each in (hers[name], *women, hers["call"])]
    english = written("unread" if name == "unread" else "helpline_line", "en", country)
    return "\n\n".join([*paragraphs, english])


def _listed(
    names: tuple[str, ...], lines: Mapping[str, str], numbers: Mapping[str, str], known: bool
) -> str:
    offered = [name for name in names if name in numbers or name == "ambulance"]
    if not known:
        offered.append("abroad")
    return "\n".join(f"- {lines[name].format_map(numbers)}" for name in offered)


@cache
def _copy() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name("replies.toml").read_text(encoding="utf-8"))
