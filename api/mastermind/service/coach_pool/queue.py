"""The questions that wait for the coach, and the order in which they are answered."""

import asyncio
from collections import Counter
from collections.abc import Awaitable, Callable
from contextvars import Context
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from mastermind.domain.board import Board
from mastermind.domain.refusals import Unavailable
from mastermind.service.coach_pool.processes import CoachProcess

Answer = TypeVar("Answer")

QUEUE_LIMIT = 32
MAX_WAIT_SECONDS = 10.0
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


@dataclass(eq=False)
class Waiting:
    question: Question[Any]
    answer: asyncio.Future[Any]


class CoachQueue:
    """Serves clients in rounds: one question from each, with the hints before the long ones."""

    def __init__(self) -> None:
        self.waiting: list[Waiting] = []  # oldest first
        self._served_this_round: list[str] = []
        self._process = CoachProcess()
        self._answering: asyncio.Task[None] | None = None

    async def ask(self, question: Question[Answer]) -> Answer:
        """If the caller is cancelled while it waits, its question is dropped."""
        loop = asyncio.get_running_loop()
        answer: asyncio.Future[Answer] = loop.create_future()
        self.waiting.append(entry := Waiting(question, answer))
        if len(self.waiting) > QUEUE_LIMIT:
            self._turn_away(self._newest_of_busiest_client())
        if self._answering is None:
            # It works for every client, so it does not inherit this one's context.
            self._answering = loop.create_task(self._answer_all(), context=Context())
        timeout = loop.call_later(MAX_WAIT_SECONDS, self._turn_away, entry)
        try:
            return await answer
        finally:
            timeout.cancel()
            if entry in self.waiting:
                self.waiting.remove(entry)

    def close(self) -> None:
        if self._answering:
            self._answering.cancel()
        self._process.close()

    def _turn_away(self, entry: Waiting) -> None:
        if entry in self.waiting:
            self.waiting.remove(entry)
            if not entry.answer.done():
                entry.answer.set_exception(Unavailable(BUSY))

    def _newest_of_busiest_client(self) -> Waiting:
        """One client may fill an empty queue, but has to make room when another comes."""
        counts = Counter(entry.question.client for entry in self.waiting)
        return max(reversed(self.waiting), key=lambda entry: counts[entry.question.client])

    def _take_next(self) -> Waiting:
        served = self._served_this_round
        if all(entry.question.client in served for entry in self.waiting):
            del served[:-1]  # a new round, in which the client that was just served is not first
        entry = min(
            self.waiting, key=lambda each: (each.question.client in served, each.question.is_long)
        )
        self.waiting.remove(entry)
        served.append(entry.question.client)
        return entry

    async def _answer_all(self) -> None:
        try:
            while self.waiting:
                await self._answer(self._take_next())
        finally:
            self._answering = None
            del self._served_this_round[:-1]

    async def _answer(self, entry: Waiting) -> None:
        try:
            work = await entry.question.prepare()
            outcome = None if entry.answer.done() else await self._process.answer(work)
        except Exception as error:
            if not entry.answer.done():
                entry.answer.set_exception(error)
        else:
            if not entry.answer.done():
                entry.answer.set_result(outcome)


class Coach:
    """Two queues with a process each, so that small boards never wait behind large ones."""

    def __init__(self) -> None:
        self._for_small_boards, self._for_large_boards = CoachQueue(), CoachQueue()

    @property
    def waiting(self) -> int:
        """How many questions are queued, apart from those being answered."""
        return len(self._for_small_boards.waiting) + len(self._for_large_boards.waiting)

    async def ask(self, question: Question[Answer]) -> Answer:
        is_small = question.board.size <= SMALL_BOARD_PATTERNS
        return await (self._for_small_boards if is_small else self._for_large_boards).ask(question)

    def close(self) -> None:
        self._for_small_boards.close()
        self._for_large_boards.close()
