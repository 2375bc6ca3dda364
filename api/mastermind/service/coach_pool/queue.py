"""The questions that wait for the coach, and the order in which they are answered.

The rate limit counts requests, not the coach's time, and one question can take seconds. So the
queue itself keeps one client from holding the coach.
"""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import nullcontext
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from mastermind.domain.board import Board
from mastermind.domain.refusals import Overloaded, Unavailable
from mastermind.service.coach_pool.processes import CoachProcess

Answer = TypeVar("Answer")

QUEUE_LIMIT = 200  # questions, shared equally among the lanes that are in use
MAX_WAIT_SECONDS = 30.0  # enough to make a hard puzzle for each pupil of a class
SMALL_BOARD_PATTERNS = 50_000
BUSY = "The coach is busy; ask again in a moment."


@dataclass(frozen=True)
class Question(Generic[Answer]):
    client: str
    board: Board
    is_long: bool  # a review, an explanation or a puzzle
    # Returns the function for the coach's process to call. It is awaited only when the question is
    # next, so that a queue of questions about long games does not hold all their histories.
    prepare: Callable[[], Awaitable[Callable[[], Answer]]]


@dataclass
class Lane:
    """One client's hints, or its long questions."""

    size: int = 0
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)


class CoachQueue:
    """Lets one question at a time through to a process, by way of first-in, first-out locks.

    Only the first question of each lane competes for the process, so clients take turns. Only one
    long question competes at a time, so a hint never waits for more than one of them.
    """

    def __init__(self) -> None:
        self._lanes: dict[tuple[str, bool], Lane] = {}
        self._long_question_lock, self._process_lock = asyncio.Lock(), asyncio.Lock()
        self._process = CoachProcess()

    @property
    def waiting(self) -> int:
        return sum(lane.size for lane in self._lanes.values()) - self._process_lock.locked()

    async def ask(self, question: Question[Answer]) -> Answer:
        """If the caller is cancelled while it waits, its question is dropped."""
        key = question.client, question.is_long
        lane = self._lanes.get(key, Lane())
        if lane.size * len(self._lanes) >= QUEUE_LIMIT:
            raise Overloaded(BUSY)
        self._lanes[key] = lane
        lane.size += 1
        try:
            async with (
                asyncio.timeout(MAX_WAIT_SECONDS) as deadline,
                lane.lock,
                self._long_question_lock if question.is_long else nullcontext(),
                self._process_lock,
            ):
                deadline.reschedule(None)
                return await self._process.answer(await question.prepare())
        except TimeoutError:
            raise Unavailable(BUSY) from None
        finally:
            lane.size -= 1
            if not lane.size:
                del self._lanes[key]

    def close(self) -> None:
        self._process.close()


class Coach:
    """Two queues with a process each, so that small boards never wait behind large ones."""

    def __init__(self) -> None:
        self._for_small_boards, self._for_large_boards = CoachQueue(), CoachQueue()

    @property
    def waiting(self) -> int:
        """How many questions are queued, apart from those being answered."""
        return self._for_small_boards.waiting + self._for_large_boards.waiting

    async def ask(self, question: Question[Answer]) -> Answer:
        is_small = question.board.size <= SMALL_BOARD_PATTERNS
        return await (self._for_small_boards if is_small else self._for_large_boards).ask(question)

    def close(self) -> None:
        self._for_small_boards.close()
        self._for_large_boards.close()
