"""The processes in which the coach works.

A thread would not do: the coach's loops hold the GIL, and would delay every other request.
"""

import asyncio
import multiprocessing
import os
import signal
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import Any, TypeVar

from mastermind.domain.refusals import Unavailable
from mastermind.service.lifeline import end_with_parent

Answer = TypeVar("Answer")

MAX_ANSWER_SECONDS = 30.0  # far more than any question needs, so a slower process has hung
# Ctrl-C and systemd signal the whole process group. A coach process ignores these signals, so that
# its worker can finish its requests before it stops the coach.
STOP_SIGNALS = {signal.SIGINT, signal.SIGTERM}


class CoachProcess:
    """A process that answers one question at a time. It is started, or restarted, on demand."""

    def __init__(self) -> None:
        self._running: tuple[BaseProcess, Connection] | None = None
        # There is only one thread, so a new question waits until the process has answered the
        # previous one, even if that one's caller has left.
        self._pipe_thread = ThreadPoolExecutor(1, "coach")

    async def answer(self, question: Callable[[], Answer]) -> Answer:
        """`question` is pickled, and called in the process."""
        _, pipe = self._running = self._running or start_process()
        loop = asyncio.get_running_loop()
        try:
            async with asyncio.timeout(MAX_ANSWER_SECONDS):
                outcome: Answer | Exception = await loop.run_in_executor(
                    self._pipe_thread, exchange, pipe, question
                )
        except (TimeoutError, EOFError, OSError) as error:
            self.close()
            raise Unavailable("The coach was interrupted; ask again in a moment.") from error
        if isinstance(outcome, Exception):
            try:
                raise outcome
            finally:
                del outcome  # or a reference cycle through the traceback would keep the history
        return outcome

    def close(self) -> None:
        """Kill the process, which stores nothing and may have hung. That ends any `exchange`."""
        if self._running:
            process, _ = self._running
            self._running = None
            process.kill()
            process.join()


def start_process() -> tuple[BaseProcess, Connection]:
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    process = context.Process(target=answer_questions, args=[theirs], name="coach")
    with theirs, stop_signals_blocked():
        process.start()
    return process, ours


@contextmanager
def stop_signals_blocked() -> Iterator[None]:
    """Block the stop signals. A new process inherits that, which protects it during its imports."""
    if sys.platform == "win32":
        yield
        return
    resource_tracker.ensure_running()  # start it now, since starting it unblocks these signals
    before = signal.pthread_sigmask(signal.SIG_BLOCK, STOP_SIGNALS)
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def exchange(pipe: Connection, question: Callable[[], object]) -> Any:
    pipe.send(question)
    return pipe.recv()


def answer_questions(pipe: Connection) -> None:
    """The main function of a coach's process."""
    for stop_signal in STOP_SIGNALS:
        signal.signal(stop_signal, signal.SIG_IGN)
    for library in ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"):
        os.environ[library] = "1"
    if hasattr(os, "nice"):
        os.nice(5)  # a lower priority than guesses, but not so low that the coach starves
    end_with_parent(lambda: os._exit(0))
    with suppress(EOFError, OSError):  # the worker has gone
        while True:
            question = pipe.recv()
            try:
                pipe.send(question())
            except Exception as error:  # not kept, since its traceback holds the coach's arrays
                pipe.send(error)
