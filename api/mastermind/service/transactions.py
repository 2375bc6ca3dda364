"""Running a request's transaction, after completing any overdue work that it runs into.

There is no background job that ends matches. The first request that finds a match past its deadline
stores the end, and only then gets its response. So a machine with a fast clock cannot reveal a
pattern while another machine still takes guesses. In the same way, a request completes a merge or
an erasure that it finds unfinished.
"""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TypeVar

from mastermind.domain.account import AccountUnsettled
from mastermind.domain.match_progress import DeadlinePassed
from mastermind.domain.refusals import MatchNotFound
from mastermind.service.bootstrap import Service
from mastermind.storage.connections.database import PAUSE_SECONDS, Transaction
from mastermind.storage.records import matches, rounds, settling

T = TypeVar("T")


async def retried(service: Service, attempt: Callable[[], Awaitable[T]]) -> T:
    """Await `attempt`. If it runs into overdue work, complete that and try again."""
    while True:
        try:
            return await attempt()
        except DeadlinePassed as passed:
            await end_at_deadline(service, passed)
        except AccountUnsettled as unsettled:
            await settle_account(service, unsettled.number)


async def read(service: Service, query: Callable[[Transaction], T], is_long: bool = False) -> T:
    return await retried(service, lambda: service.store.read(query, is_long))


async def write(service: Service, work: Callable[[Transaction], T]) -> T:
    return await retried(service, lambda: service.store.writer.write(work))


async def end_at_deadline(service: Service, passed: DeadlinePassed) -> None:
    def end(transaction: Transaction) -> None:
        match = matches.load(transaction, passed.match_id, lock=True)
        # Until we held the lock, a guess that was made in time could still move the deadline.
        if match.progress.is_overdue(passed.now):
            rounds.end(transaction, match, passed.now)

    with suppress(MatchNotFound):  # it was deleted, which the next attempt will report
        await service.store.writer.write(end)


async def write_in_parts(service: Service, part: Callable[[Transaction], bool]) -> None:
    """Run `part` in one transaction after another, until it returns True."""
    while not await service.store.writer.alone(part):
        await asyncio.sleep(PAUSE_SECONDS)  # so that other workers get the lock too


async def settle_account(service: Service, number: int) -> None:
    await write_in_parts(
        service, lambda transaction: settling.settle_part(transaction, number, service.clock())
    )
