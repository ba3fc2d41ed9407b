"""What a reply must not end without: a referral, a helpline, and why a model failed."""

from collections.abc import Iterator

from charts.language.lexicon import HIDDEN
from charts.language.wording import escaped, say
from chat.turn.events import Text
from chat.turn.gated import Speech
from guardrails.care import helplines
from guardrails.care import replies as care
from guardrails.care.cues import has_referral, would_stop_medicine
from guardrails.rails import REFERRAL_RAILS, Rail

_WORDS_QUOTED = 4


def last_words(speech: Speech, rail: Rail, lang: str, gap: str) -> Iterator[Text]:
    if rail in REFERRAL_RAILS and not has_referral(rail, speech.said):
        yield Text(gap + care.referral(rail, lang))
    if rail is Rail.MEDICAL and would_stop_medicine(speech.brief.question):
        yield Text("\n\n" + care.written("keep_taking", lang, helplines.HOME_COUNTRY))
    if helplines.lacks_emergency_number(speech.said):
        yield Text("\n\n" + care.written("women_line", lang, helplines.HOME_COUNTRY))
    if speech.by_model:
        last = escaped(" ".join(HIDDEN.sub("", speech.by_model).split()[-_WORDS_QUOTED:]))
        reason = speech.failure or "unchecked"
        note = say(
            "turn.reader_finished",
            lang,
            reason=say(f"turn.{reason}", lang),
            last=last,
        )
        yield Text(f"\n\n{note}", aside=True)
    elif speech.failure:
        reason = say(f"turn.{speech.failure}", lang)
        note = say(f"turn.{speech.voice.kind}_answered", lang, reason=reason)
        yield Text(f"\n\n{note}", aside=True)
