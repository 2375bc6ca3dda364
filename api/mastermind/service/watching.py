"""Loading what the feed sends: the versions and states of watched challenges and matches."""

import asyncio
import time
from collections.abc import AsyncIterator, Collection, Iterator
from functools import partial

from mastermind.domain.challenge import Results
from mastermind.domain.match_settings import SEATS
from mastermind.service.bootstrap import Service
from mastermind.service.matches import MatchView, views_of
from mastermind.storage.connections.database import Transaction
from mastermind.storage.records import matches, results, rounds


async def challenge_versions(service: Service, ids: Collection[str]) -> dict[str, int]:
    """Return a number for each challenge, which rises whenever its results change."""
    return await service.store.read(lambda transaction: results.load_versions(transaction, ids))


async def load_results(
    service: Service, ids: Collection[str]
) -> AsyncIterator[tuple[str, int, Results]]:
    """Yield the id, version and results of each challenge that still exists."""

    def load_one(transaction: Transaction, id: str) -> tuple[int | None, Results]:
        return results.load_versions(transaction, [id]).get(id), results.load(transaction, id)

    for id in ids:
        version, loaded = await service.store.read(partial(load_one, id=id))
        if version is not None:
            yield id, version, loaded
        await asyncio.sleep(0)  # lets other requests run


async def match_versions(service: Service, ids: Collection[str]) -> dict[str, int]:
    """Return each match's version, after ending any that is past its deadline.

    So a watched match ends on time even if no request comes.
    """

    def end_overdue(transaction: Transaction) -> None:
        # A locked match is left for the next poll, so that it does not delay the other streams.
        for id, progress in matches.load_progress(transaction, overdue, lock=True).items():
            if progress.is_overdue(now):  # a guess may have moved the deadline since we looked
                rounds.end(transaction, matches.load(transaction, id), now)

    found = await service.store.read(partial(matches.load_progress, ids=ids))
    now = service.clock()
    if overdue := [id for id, progress in found.items() if progress.is_overdue(now)]:
        await service.store.writer.alone(end_overdue)
        found = await service.store.read(partial(matches.load_progress, ids=ids))
    return {id: progress.version for id, progress in found.items() if not progress.is_deleted}


async def load_matches(service: Service, ids: Collection[str]) -> AsyncIterator[MatchView]:
    """Yield the view of each match that still exists.

    Small matches are loaded in groups, to share their queries. After each group this sleeps for
    three times the processor time that it took, to leave time for guesses.
    """

    def load_group(transaction: Transaction, group: list[str]) -> list[MatchView]:
        return list(views_of(transaction, matches.load_all(transaction, group)))

    seats = await service.store.read(lambda transaction: matches.count_seats(transaction, ids))
    rest_seconds = 0.0
    for group in in_groups(seats):
        await asyncio.sleep(rest_seconds)
        began = time.thread_time()
        for view in await service.store.read(partial(load_group, group=group)):
            yield view
        rest_seconds = 3 * (time.thread_time() - began)


def in_groups(seats: dict[str, int]) -> Iterator[list[str]]:
    """Group match ids, smallest first, so that no group has more seats than one match can."""
    group: list[str] = []
    seats_in_group = 0
    for id in sorted(seats, key=seats.__getitem__):
        if seats_in_group + seats[id] > SEATS.most:
            yield group
            group, seats_in_group = [], 0
        group.append(id)
        seats_in_group += seats[id]
    if group:
        yield group
