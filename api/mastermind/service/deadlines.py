"""Ending a match at its deadline, with no background job.

The first request that finds a match past its deadline stores the end, and only then is answered.
So a machine with a fast clock cannot reveal a pattern while another machine still takes guesses.
"""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TypeVar

from mastermind.domain.match_progress import DeadlinePassed
from mastermind.domain.refusals import MatchNotFound
from mastermind.service.bootstrap import Service
from mastermind.storage.connections.database import Transaction
from mastermind.storage.records import matches, rounds

T = TypeVar("T")


async def with_deadline_retry(service: Service, attempt: Callable[[], Awaitable[T]]) -> T:
    """Await `attempt`. If it meets a match that is past its deadline, end that and try again."""
    while True:
        try:
            return await attempt()
        except DeadlinePassed as passed:
            await end_at_deadline(service, passed)


async def read(service: Service, query: Callable[[Transaction], T]) -> T:
    return await with_deadline_retry(service, lambda: service.store.read(query))


async def write(service: Service, work: Callable[[Transaction], T]) -> T:
    return await with_deadline_retry(service, lambda: service.store.writer.write(work))


async def end_at_deadline(service: Service, passed: DeadlinePassed) -> None:
    def end(transaction: Transaction) -> None:
        match = matches.load(transaction, passed.match_id, lock=True)
        # Until we held the lock, a guess that was made in time could still move the deadline.
        if match.progress.is_overdue(passed.now):
            rounds.end(transaction, match, passed.now)

    with suppress(MatchNotFound):  # it was deleted, which the next attempt will report
        await service.store.writer.alone(end)
