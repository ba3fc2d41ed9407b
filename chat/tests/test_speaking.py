import asyncio
import datetime as dt
from dataclasses import dataclass
from itertools import pairwise

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from charts.person import Person
from charts.setting import Setting
from chat.tracing.trace import Trace
from chat.turn.events import Held, Text
from chat.turn.gated import Speech
from chat.voices.interface import Brief, Lineup

NOW = dt.datetime(2026, 12, 25, tzinfo=dt.UTC)
TRUE = [
    "Your Moon is in Pisces, at 11.4 degrees. ",
    "आपका चंद्रमा मीन राशि में है। ",
    "\n\n- Mars: **Virgo**, 1st house\n",
    "\n| Graha | Sign |\n|---|---|\n| Sun | Cancer |\n\n",
    "Take it slowly... and ask Dr. Time, e.g. tomorrow! ",
]
FALSE = ["Your Venus is in Aries. ", "आपका सूर्य तुला राशि में है। ", "\n\n1. Your lagna is Leo\n"]


@dataclass
class Recording:
    tokens: list
    kind = "model"
    label = "custom:recording"
    rules = ""
    calls = ()

    async def speak(self, said="", corrections=()):
        for token in self.tokens:
            yield token

    def write_out(self, sentence):
        return sentence


async def verdicts(birth, tokens):
    brief = Brief("Where is my Moon?", "en", Setting(NOW), Person(birth))
    speech = Speech(brief, Lineup((Recording(tokens),), "main"), Trace())
    return [event async for event in speech.run() if isinstance(event, Text | Held)]


@settings(max_examples=40, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.sampled_from(TRUE + FALSE), min_size=1, max_size=5), st.data())
def test_verdicts_do_not_depend_on_how_the_text_is_cut(mumbai_birth, sentences, data):
    reply = "".join(sentences)
    cuts = sorted({0, len(reply), *data.draw(st.lists(st.integers(0, len(reply))))})
    whole = asyncio.run(verdicts(mumbai_birth, [reply]))
    assert any(isinstance(event, Held) for event in whole) == bool(set(sentences) & set(FALSE))
    for tokens in ([reply[start:end] for start, end in pairwise(cuts)], list(reply)):
        assert asyncio.run(verdicts(mumbai_birth, tokens)) == whole
