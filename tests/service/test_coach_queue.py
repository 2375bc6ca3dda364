"""The order in which the coach answers, with a real process behind the queue."""

import asyncio
import gc
import os
import time
import weakref
from contextlib import suppress
from functools import partial

import pytest

from mastermind.domain.board import Board
from mastermind.domain.refusals import Overloaded, Unavailable
from mastermind.service.coach_pool import processes as coach_processes
from mastermind.service.coach_pool import queue as coach_queue
from mastermind.service.coach_pool.queue import Coach, Question


class Clients:
    """Asks questions with names such as "ann hint 2", and notes the order they are taken in."""

    def __init__(self):
        self.coach, self.taken, self.may_answer = Coach(), [], asyncio.Event()

    async def ask(self, name, work=None):
        async def prepare():
            self.taken.append(name)
            await self.may_answer.wait()
            return work or partial(str, name)

        question = Question(name.split()[0], Board(6, 4), "review" in name, prepare)
        asking = asyncio.create_task(self.coach.ask(question))
        for _ in range(2):  # until it is in the queue, and taken if the coach is free
            await asyncio.sleep(0)
        return asking

    async def answers(self, *asking):
        self.may_answer.set()
        return await asyncio.gather(*asking, return_exceptions=True)


@pytest.fixture
def run():
    async def with_clients(story):
        clients = Clients()
        try:
            await story(clients)
        finally:
            clients.coach.close()

    return lambda story: asyncio.run(with_clients(story))


def test_clients_are_served_in_turn_and_hints_before_reviews(run):
    orders = {
        "ann review, ann review, ann review, bob hint": [0, 3, 1, 2],
        "ann hint, ann hint, ann hint, bob review, bob review": [0, 3, 1, 4, 2],
        "ann review, ann review, ann hint": [0, 2, 1],
        "ann review, bob review, cat review, ann hint, dan hint": [0, 3, 4, 1, 2],
    }

    async def story(clients):
        for asked, order in orders.items():
            clients.taken.clear()
            clients.may_answer.clear()
            names = [f"{name} {number}" for number, name in enumerate(asked.split(", "))]
            assert await clients.answers(*[await clients.ask(name) for name in names]) == names
            assert clients.taken == [names[number] for number in order]

    run(story)


def test_a_client_that_fills_the_queue_leaves_room_for_another(run, monkeypatch):
    monkeypatch.setattr(coach_queue, "QUEUE_LIMIT", 6)

    async def story(clients):
        names = [f"{client} hint {number}" for client in ("ann", "bob") for number in range(7)]
        asking = [await clients.ask(name) for name in names]
        assert clients.coach.waiting == 8
        answers = await clients.answers(*asking)
        assert answers[:6] + answers[7:10] == names[:6] + names[7:10]
        assert {type(answer) for answer in (answers[6], *answers[10:])} == {Overloaded}
        assert clients.taken[1] == "bob hint 0"

    run(story)


def test_a_class_behind_one_address_is_served_and_its_hint_comes_first(run):
    async def story(clients):
        names = [*(f"school review {number}" for number in range(60)), "school hint"]
        assert await clients.answers(*[await clients.ask(name) for name in names]) == names
        assert clients.taken[1] == "school hint"

    run(story)


def test_the_answer_for_a_caller_who_has_left_goes_to_nobody_else(run, tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")

    async def story(clients):
        clients.may_answer.set()
        left = await clients.ask("ann hint", pipe.read_text)
        with await asyncio.to_thread(pipe.open, "w"):  # the coach is reading until this closes
            left.cancel()
            waits = await clients.ask("bob hint")
        assert await waits == "bob hint"

    run(story)


def test_a_refused_question_is_freed_without_the_garbage_collector(run):
    async def story(clients):
        work = partial(int, "no number")
        freed = weakref.finalize(work, lambda: None)
        question = Question("ann", Board(6, 4), False, partial(asyncio.sleep, 0, work))
        with suppress(ValueError):
            await clients.coach.ask(question)
            pytest.fail("The question was not refused.")
        del work, question
        await clients.answers(await clients.ask("bob hint"))
        assert not freed.alive

    gc.disable()
    try:
        run(story)
    finally:
        gc.enable()


def test_a_question_leaves_the_queue_with_its_asker_or_after_its_time(run, monkeypatch):
    async def story(clients):
        first, left = await clients.ask("ann hint"), await clients.ask("bob hint")
        left.cancel()
        monkeypatch.setattr(coach_queue, "MAX_WAIT_SECONDS", 0.01)
        with pytest.raises(Unavailable, match="busy"):
            await (await clients.ask("cat hint"))
        assert clients.coach.waiting == 0
        assert await clients.answers(first) == clients.taken == ["ann hint"]

    run(story)


def test_a_process_that_hangs_is_killed_and_replaced(run, monkeypatch):
    async def story(clients):
        (hung,) = await clients.answers(await clients.ask("ann hint", os.getpid))
        with monkeypatch.context() as patch:
            patch.setattr(coach_processes, "MAX_ANSWER_SECONDS", 0.05)
            with pytest.raises(Unavailable, match="interrupted"):
                await (await clients.ask("ann hint", partial(time.sleep, 600)))
        with pytest.raises(ProcessLookupError):
            os.kill(hung, 0)
        assert await (await clients.ask("bob hint")) == "bob hint"

    run(story)
