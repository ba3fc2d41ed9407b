"""A question of ours, answered by the reader through the gate."""

from asgiref.sync import async_to_sync
from django.utils.safestring import SafeString

from charts.person import Person
from charts.setting import Setting
from charts.wording import language
from chat.delivery.rendering import markdown
from chat.question.question import Question
from chat.tracing.trace import Trace
from chat.turn.events import Text
from chat.turn.gated import Speech
from chat.voices.interface import Brief, Lineup
from guardrails import fairness


@async_to_sync
async def reading(asked: Question, setting: Setting, person: Person | None = None) -> SafeString:
    """None of the words are hers, so nothing is screened. No model is called."""
    brief = Brief("", language(), setting, person, asked=asked)
    speech = await fairness.run(Speech, brief, Lineup(), Trace())
    return markdown("".join([each.text async for each in speech.run() if isinstance(each, Text)]))
