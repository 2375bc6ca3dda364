"""Setting, joining, comparing and removing a challenge."""

import asyncio
from collections.abc import AsyncIterator, Callable, Collection
from datetime import UTC, date, datetime
from functools import partial

from mastermind.domain.challenge import Challenge, Results
from mastermind.domain.game import GameState
from mastermind.domain.names import name_key
from mastermind.domain.secret import Secret
from mastermind.service.bootstrap import Service
from mastermind.storage.connections.database import PAUSE_SECONDS, Transaction
from mastermind.storage.records import challenges, games, results


async def create(service: Service, secret: Secret) -> tuple[Challenge, str]:
    challenge, owner_key = Challenge.with_owner_key(secret, service.clock())
    await service.store.writer.write(lambda transaction: challenges.add(transaction, challenge))
    return challenge, owner_key


async def load(service: Service, id: str) -> Challenge:
    return await service.store.read(lambda transaction: challenges.load(transaction, id))


async def daily(service: Service, day: date | None = None) -> Challenge:
    """Return a day's puzzle. If several requests draw it at once, all get the first one stored."""
    day = day or datetime.fromtimestamp(service.clock(), UTC).date()
    if stored := await service.store.read(
        lambda transaction: challenges.find_daily(transaction, day)
    ):
        return stored
    drawn = Challenge.daily(day, service.clock())
    return await service.store.writer.write(lambda transaction: challenges.add(transaction, drawn))


async def join(service: Service, id: str, player: str | None) -> GameState:
    def start_game(transaction: Transaction) -> GameState:
        game = challenges.load(transaction, id, lock=True).start_game(player, service.clock())
        return games.add(transaction, [game])[0]

    return await service.store.writer.write(start_game)


async def load_results(service: Service, id: str) -> Results:
    return await service.store.read(
        lambda transaction: results.load(transaction, challenges.load(transaction, id).id)
    )


async def withdraw(service: Service, id: str, owner_key: str | None, player: str) -> Results:
    """Take a name's lines out of the results, however the name was spelt."""

    def remove_lines(transaction: Transaction) -> Results:
        challenges.load(transaction, id, lock=True)
        results.remove_lines(transaction, id, spellings)
        return results.load(transaction, id)

    (await load(service, id)).check_owner(owner_key)
    names = await service.store.read(lambda transaction: results.load_names(transaction, id))
    key = name_key(player)
    # A large challenge has too many names to compare on the event loop.
    spellings = await asyncio.to_thread(lambda: [name for name in names if name_key(name) == key])
    return await service.store.writer.alone(remove_lines)


async def versions(service: Service, ids: Collection[str]) -> dict[str, int]:
    """For the feed: a number for each challenge, which rises whenever its results change."""
    return await service.store.read(lambda transaction: results.load_versions(transaction, ids))


async def load_many_results(
    service: Service, ids: Collection[str]
) -> AsyncIterator[tuple[str, int, Results]]:
    """For the feed: yield the id, version and results of each challenge that still exists."""

    def load_one(transaction: Transaction, id: str) -> tuple[int | None, Results]:
        return results.load_versions(transaction, [id]).get(id), results.load(transaction, id)

    for id in ids:
        version, loaded = await service.store.read(partial(load_one, id=id))
        if version is not None:
            yield id, version, loaded
        await asyncio.sleep(0)  # lets other requests run


async def remove(
    service: Service, id: str, owner_key: str | None, precondition: Callable[[], None]
) -> None:
    """Remove a challenge in short transactions, so that a large one does not delay guesses."""
    (await load(service, id)).check_owner(owner_key)
    precondition()
    while not await service.store.writer.alone(
        lambda transaction: challenges.remove_part(transaction, id)
    ):
        await asyncio.sleep(PAUSE_SECONDS)
