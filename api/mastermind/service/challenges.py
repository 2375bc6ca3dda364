"""Setting, joining, comparing and removing a challenge."""

import asyncio
from collections.abc import Callable
from datetime import UTC, date, datetime
from functools import partial

from mastermind.domain.account import SentKeys
from mastermind.domain.challenge import Challenge, Results
from mastermind.domain.names import name_key
from mastermind.domain.refusals import NameTaken
from mastermind.domain.secret import Secret
from mastermind.domain.wording import quote
from mastermind.service import transactions
from mastermind.service.bootstrap import Service
from mastermind.service.games import TakenGame, resume
from mastermind.storage.connections.database import Transaction
from mastermind.storage.records import accounts, attempts, challenges, games, results


async def create(service: Service, secret: Secret, player_key: str | None) -> tuple[Challenge, str]:
    challenge, owner_key = Challenge.with_owner_key(secret, service.clock())

    def store(transaction: Transaction) -> None:
        owner = accounts.lock_caller(transaction, SentKeys(player=player_key)).account_number
        challenges.add(transaction, challenge._replace(owner_account=owner))

    await transactions.write(service, store)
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
    return await transactions.write(service, partial(challenges.add_daily, drawn=drawn))


async def join(service: Service, id: str, player: str | None, player_key: str | None) -> TakenGame:
    """Start a game in the challenge. A player who already has one gets that game back."""

    def take(transaction: Transaction) -> TakenGame:
        challenge, now = challenges.load(transaction, id, lock=True), service.clock()
        if player_key and not challenge.day:
            challenges.load_to_change(transaction, id)  # so that two players never get one name
        caller = accounts.lock_caller(transaction, SentKeys(player=player_key))
        game = challenge.start_game(player, caller, now)
        if caller.account:
            if taken := attempts.counted_games(transaction, caller.account.number, [id]):
                return resume(transaction, taken[id][0], now)
            if game.player and attempts.is_name_taken(transaction, id, game.player):
                raise NameTaken(
                    f"Another player in this challenge is called {quote(game.player)}; "
                    "pick another name."
                )
            attempts.add(transaction, game)
        games.add(transaction, [game])
        return TakenGame(game, [], is_new=True)

    return await transactions.write(service, take)


async def check_owner(service: Service, id: str, keys: SentKeys) -> None:
    def check(transaction: Transaction) -> None:
        challenges.load(transaction, id).check_owner(accounts.load_caller(transaction, keys))

    await transactions.read(service, check)


async def load_results(service: Service, id: str) -> Results:
    return await service.store.read(
        lambda transaction: results.load(transaction, challenges.load(transaction, id).id)
    )


async def withdraw(service: Service, id: str, keys: SentKeys, player: str) -> Results:
    """Take a name's lines out of the results, however the name was spelt."""

    def remove_lines(transaction: Transaction) -> Results:
        challenges.load(transaction, id, lock=True)
        results.remove_lines(transaction, id, spellings)
        return results.load(transaction, id)

    await check_owner(service, id, keys)
    names = await service.store.read(lambda transaction: results.load_names(transaction, id))
    key = name_key(player)
    # A large challenge has too many names to compare on the event loop.
    spellings = await asyncio.to_thread(lambda: [name for name in names if name_key(name) == key])
    return await service.store.writer.alone(remove_lines)


async def remove(
    service: Service, id: str, keys: SentKeys, precondition: Callable[[], None]
) -> None:
    """Remove a challenge in short transactions, so that a large one does not delay guesses."""
    await check_owner(service, id, keys)
    precondition()
    await transactions.write_in_parts(service, partial(challenges.remove_part, id=id))
