"""A conversation held in memory, with no account: what `ask` and evaluations talk to."""

import datetime as dt
from collections.abc import AsyncGenerator
from contextlib import aclosing
from dataclasses import dataclass, field

from charts.person import Location
from charts.setting import Setting
from chat.providers.choice import ModelChoice
from chat.turn.events import Asker, Done, Event, Past, Retracted, Text, Turn
from chat.turn.run import run_turn
from chat.turn.state import State


@dataclass(slots=True)
class OfflineConversation:
    state: State = field(default_factory=State)
    asker: Asker = field(default_factory=Asker)
    model: ModelChoice | None = None
    only_that_model: bool = False
    history: tuple[Past, ...] = ()
    place: Location | None = None
    zone: str = ""

    async def ask(self, text: str, at: dt.datetime) -> AsyncGenerator[Event, None]:
        turn = Turn(
            text,
            Setting(at, self.place, self.zone),
            self.state,
            self.history,
            self.asker,
            model=self.model,
            only_that_model=self.only_that_model,
        )
        reading = ""
        async with aclosing(run_turn(turn)) as events:
            async for event in events:
                if isinstance(event, Text) and not event.aside:
                    reading += event.text
                elif isinstance(event, Retracted):
                    reading = ""
                elif isinstance(event, Done):
                    self.state = event.state
                    number = len(self.history) + 1
                    self.history += (Past(number, text, reading, event.private, event.voice),)
                yield event
