import asyncio

import pytest

from chat.providers.alarm import Alarm


async def test_each_wait_has_its_own_limit():
    async with Alarm() as alarm:
        await alarm.within(0.01, asyncio.sleep(0))
        assert await alarm.within(60, asyncio.sleep(0.03, "token")) == "token"
        with pytest.raises(TimeoutError):
            await alarm.within(0.01, asyncio.sleep(60))
    assert not asyncio.current_task().cancelling()


async def test_it_does_not_ring_between_waits_but_does_after():
    async with Alarm() as alarm:
        await alarm.within(0.01, asyncio.sleep(0))
        await asyncio.sleep(0.03)
        with pytest.raises(TimeoutError):
            await alarm.within(0.01, asyncio.sleep(60))


@pytest.mark.parametrize("seconds", [0, 60])
async def test_a_stop_is_not_taken_for_a_timeout(seconds):
    async def wait():
        async with Alarm() as alarm:
            await alarm.within(seconds, asyncio.sleep(60))

    task = asyncio.create_task(wait())
    await asyncio.sleep(0)
    task.cancel()
    with pytest.raises(asyncio.CancelledError):
        await task
