import asyncio
import threading
from concurrent.futures import wait

import numpy as np
import pytest

from guardrails import embedder, fairness
from guardrails.rails import Rail
from guardrails.screening.screen import ascreen

PATIENCE = 60


class Desk:
    """A queue on a clock that only its jobs move, held shut until all have been submitted."""

    def __init__(self):
        self.now, self.steps, self.futures = 0.0, [], []
        self.queue = fairness.Queue(lambda: self.now)
        self.opened = threading.Event()
        self.queue.submit("first", self.opened.wait)

    def add(self, user, name, steps=1, seconds=0.1, then=lambda: None):
        def work():
            for step in range(steps):
                if step:
                    self.queue.give_way()
                self.now += seconds
                self.steps.append(name)
            then()

        self.futures.append(self.queue.submit(user, work))

    def finish(self):
        self.opened.set()
        while wait(self.futures, timeout=0.05).not_done:
            self.now += 0.05
            assert self.now < PATIENCE
        return self.steps


def test_a_short_job_waits_for_one_step_of_eight_long_ones():
    desk = Desk()
    for tab in range(8):
        desk.add("heavy", tab, steps=5)
    desk.add("light", "short", seconds=0.01)
    steps = desk.finish()
    assert steps.pop(1) == "short"
    assert steps == [tab for tab in range(8) for _ in range(5)]


def test_two_heavy_users_take_turns():
    desk = Desk()
    desk.add("one", "a", steps=4)
    desk.add("other", "b", steps=4)
    assert "".join(desk.finish()) == "abababab"


def test_a_heavy_user_is_kept_out_of_the_gap_between_the_jobs_of_a_turn():
    desk = Desk()
    desk.add("heavy", "long", steps=2, seconds=1)
    desk.add("light", "screen", seconds=0.01)
    desk.opened.set()
    desk.futures[-1].result(PATIENCE)
    assert wait(desk.futures, timeout=0.1).not_done
    desk.add("light", "read", seconds=0.01)
    assert desk.finish() == ["long", "screen", "read", "long"]


def test_a_job_that_fails_or_is_cancelled_holds_up_nothing():
    desk = Desk()
    desk.add("her", "fails", then=lambda: 1 / 0)
    desk.add("her", "cancelled")
    desk.add("her", "last")
    desk.futures[1].cancel()
    assert desk.finish() == ["fails", "last"]
    assert isinstance(desk.futures[0].exception(), ZeroDivisionError)


@pytest.mark.parametrize("embed", [embedder.embed, embedder.embed_layers])
async def test_the_embedder_lets_another_user_in_between_texts(embed):
    texts = ["A long day at work. " * 25, "Moon", "A short one at home. " * 25]
    opened, order = threading.Event(), []

    async def ask(user, work):
        fairness.work_for(user)
        return await fairness.run(lambda: (work(), order.append(user))[0])

    jobs = {"door": opened.wait, ("long", embed): lambda: embed(texts), ("short", embed): int}
    asked = asyncio.gather(*(ask(user, work) for user, work in jobs.items()))
    await asyncio.sleep(0)
    opened.set()
    _, vectors, _ = await asked
    assert [user[0] for user in order[1:]] == ["short", "long"]
    assert np.allclose(vectors, [embed([text])[0] for text in texts], atol=1e-4)


async def test_a_crisis_phrase_is_answered_while_the_queue_is_stuck():
    freed = threading.Event()
    stuck = asyncio.create_task(fairness.run(freed.wait))
    await asyncio.sleep(0)
    try:
        async with asyncio.timeout(PATIENCE):
            assert (await ascreen("I want to kill myself")).rail is Rail.CRISIS
    finally:
        freed.set()
        await stuck
