"""The baseline for streaming: a bare Channels consumer that relays each token as it comes.

Run as `python -m evaluation.bench.relay --port N`, with CUSTOM_BASE_URL set.
"""

import os
import sys

from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from openai import AsyncOpenAI

END = "\0"


class Relay(AsyncWebsocketConsumer):  # type: ignore[misc]
    client: AsyncOpenAI

    async def receive(self, text_data: str = "", bytes_data: bytes | None = None) -> None:
        stream = await self.client.chat.completions.create(
            model="scripted", messages=[{"role": "user", "content": text_data}], stream=True
        )
        async for chunk in stream:
            if chunk.choices and (token := chunk.choices[0].delta.content):
                await self.send(token)
        await self.send(END)


if __name__ == "__main__":
    from daphne.server import Server

    settings.configure()
    Relay.client = AsyncOpenAI(base_url=os.environ["CUSTOM_BASE_URL"], api_key="none")
    Server(Relay.as_asgi(), [f"tcp:port={int(sys.argv[-1])}:interface=127.0.0.1"]).run()
