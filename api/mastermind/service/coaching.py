"""The coach's work, in processes of its own and behind bounded queues.

A process, not a thread: Python's loops hold the GIL, and guesses would wait behind them.
"""

import asyncio
import multiprocessing
import os
import signal
from collections.abc import Sequence
from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
from typing import Any, Literal

from mastermind.domain.board import Board
from mastermind.domain.refusals import Unavailable
from mastermind.domain.scoring import Turn
from mastermind.service.lifeline import end_with_parent

Question = Literal["remaining", "hint", "review"]  # the functions of coach.advice

QUEUE_LIMIT = 32
LONGEST_WAIT = 10.0  # seconds in the queue, after which a question is shed
SMALL_BOARD = 50_000  # patterns; these boards have a desk of their own, so none waits for 15 x 100


def prepare_process() -> None:
    for library in ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"):
        os.environ[library] = "1"
    if hasattr(os, "nice"):
        os.nice(5)  # guesses go first, but a busy machine must not starve the coach
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the worker, which then stops us
    end_with_parent()


def answer(question: Question, board: Board, history: Sequence[Turn]) -> Any:
    from mastermind.coach import advice  # here, so that NumPy stays out of the workers

    return getattr(advice, question)(board, history)


class Desk:
    """One process, started on first use, and the queue in front of it."""

    def __init__(self) -> None:
        self._process: ProcessPoolExecutor | None = None
        self._free = asyncio.Lock()
        self._waiting = 0

    async def ask(self, question: Question, board: Board, history: Sequence[Turn]) -> Any:
        busy = "The coach is busy; ask again in a moment."
        if self._waiting >= QUEUE_LIMIT:
            raise Unavailable(busy)
        self._waiting += 1
        try:
            await asyncio.wait_for(self._free.acquire(), LONGEST_WAIT)
        except TimeoutError:
            raise Unavailable(busy) from None
        finally:
            self._waiting -= 1
        try:
            self._process = self._process or ProcessPoolExecutor(
                1, multiprocessing.get_context("spawn"), prepare_process
            )
            return await asyncio.wrap_future(self._process.submit(answer, question, board, history))
        except BrokenProcessPool as error:
            self.close()
            raise Unavailable("The coach was interrupted; ask again in a moment.") from error
        finally:
            self._free.release()

    def close(self) -> None:
        if self._process:
            self._process.shutdown(cancel_futures=True)
            self._process = None


class Coach:
    def __init__(self) -> None:
        self._small, self._large = Desk(), Desk()

    async def ask(self, question: Question, board: Board, history: Sequence[Turn]) -> Any:
        desk = self._small if board.size <= SMALL_BOARD else self._large
        return await desk.ask(question, board, history)

    def close(self) -> None:
        self._small.close()
        self._large.close()
