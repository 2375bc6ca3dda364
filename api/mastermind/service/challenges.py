"""Setting, joining, comparing and removing a challenge."""

import asyncio
from datetime import UTC, date, datetime
from time import time

from mastermind.domain.challenge import Challenge, Results
from mastermind.domain.game import Game, Puzzle
from mastermind.storage import challenges, games, results
from mastermind.storage.database import BREATHER, Transaction
from mastermind.storage.store import Store


async def create(store: Store, puzzle: Puzzle) -> tuple[Challenge, str]:
    challenge, owner_key = Challenge.with_owner_key(puzzle, time())
    await store.writer.alone(lambda transaction: challenges.add(transaction, challenge))
    return challenge, owner_key


async def load(store: Store, id: str) -> Challenge:
    return await store.read(lambda transaction: challenges.load(transaction, id))


async def daily(store: Store, day: date | None = None) -> Challenge:
    """Many may draw a day's pattern at once; the first one stored is everyone's."""
    day = day or datetime.fromtimestamp(time(), UTC).date()
    if stored := await store.read(lambda transaction: challenges.find_daily(transaction, day)):
        return stored
    drawn = Challenge.daily(day, time())
    return await store.writer.alone(lambda transaction: challenges.add(transaction, drawn))


async def join(store: Store, id: str, player: str | None) -> Game:
    def start_game(transaction: Transaction) -> Game:
        game = challenges.load(transaction, id, hold=True).start_game(player, time())
        return games.add(transaction, [game])[0]

    return await store.writer.alone(start_game)


async def load_results(store: Store, id: str) -> Results:
    return await store.read(
        lambda transaction: results.load(transaction, challenges.load(transaction, id).id)
    )


async def remove(store: Store, id: str, owner_key: str | None) -> None:
    """In parts, so that a challenge of any size holds up no one's guess."""
    (await load(store, id)).check_owner(owner_key)
    while not await store.writer.alone(lambda transaction: challenges.remove_part(transaction, id)):
        await asyncio.sleep(BREATHER)
