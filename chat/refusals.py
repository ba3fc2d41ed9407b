"""Turning a message away without ever turning away someone in distress."""

from typing import Literal

from charts.batch import MAX_QUESTION
from chat.wording import say
from guardrails.care import replies as care
from guardrails.language import Lang, detect_language
from guardrails.rails import Kind, Rail
from guardrails.screening.screen import screen_phrases

Reason = Literal["too_long", "too_fast", "busy", "failed"]


def refusal(reason: Reason, text: str, *, lang: Lang = "en", country: str = "") -> str:
    lang = detect_language(text[:MAX_QUESTION], lang)
    screening = screen_phrases(text)
    if screening.rail is Rail.CRISIS or screening.kind is Kind.EMERGENCY:
        return care.fixed_reply(screening, lang, country)
    return f"{say(reason, lang)} {care.helpline_line(lang, country)}"
