"""What `prepare` works out from the code itself, so that no later start has to."""

import asyncio
import compileall
import datetime as dt
import re
from contextlib import suppress

from charts.language import prepared
from charts.language.messages import read
from charts.language.wording import say

# Between them, these use the tables of the birth reader, the rails and the reader in each language.
_REHEARSAL = (
    "Born 14 Aug 1995, 9:30am, Mumbai. Where is my Venus, and when will I get a job?",
    "Sorry, it was 10:30 pm. Is my wife, born 3/2/1996 at 5 pm in Pune, a good match?",
    "meri shaadi kab hogi? koi upay batao",
)
_AT = dt.datetime(2026, 1, 1, tzinfo=dt.UTC)


def prepare_tables() -> None:
    """Where nothing can be written, starting is slower and no more."""
    if prepared.is_current():
        return
    with suppress(OSError):
        prepared.save(_use_tables)


def _use_tables() -> None:
    for package in prepared.PACKAGES:
        # Python does not keep these itself under PYTHONDONTWRITEBYTECODE, as in many containers.
        compileall.compile_dir(package, rx=re.compile(r"\btests\b"), quiet=2)
        for file in package.rglob("*.toml"):
            if "tests" not in file.relative_to(package).parts:
                read(file)
    asyncio.run(_rehearse())


async def _rehearse() -> None:
    from chat.providers.choice import READER
    from chat.turn.in_memory import OfflineConversation

    conversation = OfflineConversation(model=READER)
    for message in (*_REHEARSAL, say("choice.outlook", "hi"), say("choice.almanac", "hi")):
        async for _event in conversation.ask(message, _AT):
            pass
