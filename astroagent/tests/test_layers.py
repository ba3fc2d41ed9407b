import asyncio

from astroagent.layers import LocalChannelLayer


async def test_a_busy_loop_cannot_time_out_a_send_and_a_full_socket_stops_no_other():
    layer = LocalChannelLayer(capacity=1)
    for channel in ("full", "free"):
        await layer.group_add("hers", channel)
    await layer.send("full", {"type": "earlier"})
    async with asyncio.timeout(0):
        await layer.group_send("hers", {"type": "swap"})
    assert await layer.receive("free") == {"type": "swap"}
