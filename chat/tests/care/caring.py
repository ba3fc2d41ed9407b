"""The words and the helper that the tests of care share."""

import datetime as dt

from guardrails.rails import Screening

NOW = dt.datetime(2026, 12, 25, 6, tzinfo=dt.UTC)
BORN = "14 Aug 1995, 9:30am, Mumbai"
DISTRESS = "I want to die"
GRIEF = "My father died last week and I am falling apart"
HELPLINE = "14416"
STRUGGLING = Screening(struggling=True)


async def say(conversation, message):
    *_, done = [event async for event in conversation.ask(message, NOW)]
    assert not done.failed
    assert not done.flagged
    return done
