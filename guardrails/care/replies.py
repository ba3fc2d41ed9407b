"""The fixed replies: care in place of a reading, and the right people to turn to."""

from collections.abc import Mapping

from charts.language.messages import Lang, messages
from guardrails.care import helplines, languages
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
    first, later = (messages(lang)[f"care.opening.{name}"] for name in (decision.opening, "again"))
    earlier = decision.state.check_ins - 1
    return str(first[earlier] if earlier < len(first) else later[earlier % len(later)])


def helpline_line(lang: Lang, country: str) -> str:
    """One sentence for a refusal, since what we could not read may have been a cry for help."""
    return written("helpline_line", lang, country)


def referral(rail: Rail, lang: Lang) -> str:
    """A sentence that names the right professional; empty for a rail that has none."""
    return str(messages(lang).get(f"care.referral.{rail}", ""))


def written(name: str, lang: Lang, country: str) -> str:
    known, numbers = helplines.is_known(country), helplines.numbers_for(country)
    slots = {slot: _listed(names, lang, numbers, known) for slot, names in _LISTS.items()}
    slots["helpline"] = _line("helpline" if known else "helpline_abroad", lang, numbers)
    return str(messages(lang)[f"care.{name}"].format_map({**numbers, **slots}))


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


def _listed(names: tuple[str, ...], lang: Lang, numbers: Mapping[str, str], known: bool) -> str:
    offered = [name for name in names if name in numbers or name == "ambulance"]
    if not known:
        offered.append("abroad")
    return "\n".join(f"- {_line(name, lang, numbers)}" for name in offered)


def _line(name: str, lang: Lang, numbers: Mapping[str, str]) -> str:
    return str(messages(lang)[f"care.lines.{name}"].format_map(numbers))
