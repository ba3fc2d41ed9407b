"""Folding older exchanges into a few sentences."""

from collections.abc import Sequence
from contextlib import aclosing

from chat.providers.completion import Completion
from chat.providers.faults import Fault
from chat.providers.wire import Json
from chat.voices.interface import Said, Summary
from chat.voices.model.budget import tokens_in
from chat.voices.model.filters import ThoughtFilter
from chat.voices.model.wording import PROMPTS, as_data

MAX_SUMMARY = 900  # characters
MAX_STREAMED = 20_000
_SHORTEST_CLIP = 200


def summary_request(earlier: Summary, exchanges: Sequence[Said], limit: int) -> list[Json]:
    """The messages that ask for a summary, with long exchanges clipped to fit `limit` tokens."""
    longest = max(len(text) for said in exchanges for text in (said.question, said.reply))
    while True:
        lines = [f"Before this: {earlier.text}"] if earlier.text else []
        for said in exchanges:
            lines += [f"Person: {said.question[:longest]}", f"You: {said.reply[: longest // 2]}"]
        messages = [
            {"role": "system", "content": PROMPTS["summary"]["rules"].strip()},
            {"role": "user", "content": as_data("\n".join(lines))},
        ]
        if tokens_in(messages) <= limit or (len(exchanges) == 1 and longest < _SHORTEST_CLIP):
            return messages
        if longest >= _SHORTEST_CLIP:
            longest //= 2
        else:
            exchanges = exchanges[len(exchanges) // 2 :]


async def read_summary(completion: Completion) -> str:
    """The summary, or nothing if the model gave none."""
    text = ""
    try:
        async with aclosing(completion.content()) as pieces:
            async for piece in pieces:
                if len(text := text + piece) > MAX_STREAMED:
                    return ""
    except Fault:
        return ""
    thoughts = ThoughtFilter()
    text = " ".join((thoughts.feed(text) + thoughts.finish()).split())
    return text[:MAX_SUMMARY] if completion.complete else ""
