"""Who gets the event loop next. Steps take no real time here: they move a clock of our own."""

import asyncio

import pytest

from mastermind.web.middleware import scheduler as scheduling
from mastermind.web.middleware.scheduler import Scheduler

SHORT, LONG = 0.0001, 0.05  # seconds: a step of a guess, and a step of something costly


class Loop:
    """Runs requests under a scheduler, and notes each step and each rest."""

    def __init__(self):
        self.scheduler, self.now, self.steps, self.rests = Scheduler(), 1000.0, [], []
        self.real_sleep = asyncio.sleep

    async def sleep(self, seconds):
        if seconds > 0:
            self.rests.append(seconds)
            for _ in range(20):  # long enough for any request here to finish
                await self.real_sleep(0)
            self.now += seconds
        await self.real_sleep(0)

    async def request(self, client, *steps):
        async def work():
            for seconds in steps:
                self.now += seconds
                self.steps.append(client)
                await self.real_sleep(0)

        share = self.scheduler.share_of(client)
        if share.must_wait():
            await share.wait()
        await share.run(work())

    def start(self, count, client, *steps):
        return asyncio.gather(*(self.request(client, *steps) for _ in range(count)))


@pytest.fixture
def loop(monkeypatch):
    loop = Loop()
    monkeypatch.setattr(scheduling, "perf_counter", lambda: loop.now)
    monkeypatch.setattr(scheduling, "sleep", loop.sleep)
    return loop


def test_a_newcomer_goes_before_the_backlog_of_a_busy_client(loop):
    async def story():
        backlog = loop.start(64, "busy", LONG, LONG)
        while len(loop.steps) < 10:
            await asyncio.sleep(0)
        await loop.request("player", SHORT, SHORT, SHORT)
        await backlog

    asyncio.run(story())
    assert loop.steps[10:13] == ["player"] * 3
    assert loop.steps.count("busy") == 128


@pytest.mark.parametrize("step", [SHORT, LONG])
def test_a_client_that_is_alone_never_rests(loop, step):
    async def story():
        await loop.request("player", SHORT)
        loop.now += 11
        await loop.start(64, "busy", step, step)

    asyncio.run(story())
    assert (len(loop.steps), loop.rests) == (129, [])


@pytest.mark.parametrize(("step", "share"), [(SHORT, 1), (LONG, 1 / 3)])
def test_only_long_steps_are_paid_for_when_another_client_may_come_back(loop, step, share):
    async def story():
        await loop.request("player", SHORT)
        loop.now += 1
        await loop.start(50, "busy", step)

    asyncio.run(story())
    assert 50 * step / (50 * step + sum(loop.rests)) == pytest.approx(share, abs=0.02)


def test_a_request_that_is_cancelled_while_it_waits_cleans_up(loop):
    cleaned = []

    async def work():
        try:
            loop.now += LONG
            await asyncio.sleep(0)
            cleaned.append("not cancelled")
        except asyncio.CancelledError:
            cleaned.append("cancelled")

    async def request(share):
        await share.run(work())

    async def story():
        share = loop.scheduler.share_of("busy")
        task = asyncio.create_task(request(share))
        for _ in range(2):  # its first step, and then it has to wait
            await asyncio.sleep(0)
        task.cancel()
        await task
        await loop.request("busy", SHORT)

    asyncio.run(story())
    assert (cleaned, loop.steps) == (["cancelled"], ["busy"])


def test_requests_that_wait_inside_their_own_steps_do_not_block_the_queue(loop):
    share = loop.scheduler.share_of("busy")

    async def work():
        for _ in range(3):
            loop.now += LONG
            await share.wait()

    async def request():
        await share.run(work())

    async def all_requests():
        await asyncio.gather(*(request() for _ in range(50)))

    asyncio.run(asyncio.wait_for(all_requests(), 10))
    assert loop.now == pytest.approx(1000 + 50 * 3 * LONG)
