"""Turning a message away without ever turning away someone in distress."""

from typing import Literal

from charts.batch import MAX_QUESTION
from charts.language.detection import detect_language
from charts.language.messages import LANGUAGES, Lang
from charts.language.wording import say
from guardrails.care import replies as care
from guardrails.rails import Screening
from guardrails.screening.screen import screen_phrases

Reason = Literal["too_long", "too_fast", "busy", "unsaved"]


def page_language(code: str | None) -> Lang:
    return code if code in LANGUAGES else "en"


def refusal(
    reason: Reason,
    text: str,
    *,
    lang: Lang = "en",
    country: str = "",
    screening: Screening | None = None,
) -> str:
    """The phrases decide, unless there has been time for a whole `screening`."""
    lang = detect_language(text[:MAX_QUESTION], lang)
    screening = screening or screen_phrases(text)
    if screening.urgent:
        return care.fixed_reply(screening, lang, country)
    return f"{say(f'turn.{reason}', lang)} {care.helpline_line(lang, country)}"
