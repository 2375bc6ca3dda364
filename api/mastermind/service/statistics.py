"""Reading a player's statistics, and adding a saved record to them."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import date
from typing import NamedTuple

from mastermind.domain.account import Account
from mastermind.domain.days import day_at
from mastermind.domain.refusals import Refusal
from mastermind.domain.statistics import PlayedGame, Statistics
from mastermind.service import transactions
from mastermind.service.bootstrap import Service
from mastermind.storage.connections.database import Transaction
from mastermind.storage.records import accounts, belongings, statistics


class StatisticsView(NamedTuple):
    statistics: Statistics
    today: date  # in the player's time zone
    games_recounted: int


async def load(service: Service, key: str) -> StatisticsView:
    def load_stored(transaction: Transaction) -> tuple[Account, Statistics | None]:
        account = accounts.load(transaction, key)
        belongings.check_deadlines(transaction, account, service.clock())
        return account, statistics.load(transaction, account)

    account, stored = await transactions.read(service, load_stored)
    today = day_at(service.clock(), account.time_zone)
    if stored:
        return StatisticsView(stored, today, games_recounted=0)
    counted = await recount(service, key)
    return StatisticsView(counted, today, counted.tallies.total())


async def recount(service: Service, key: str) -> Statistics:
    def count(transaction: Transaction) -> statistics.Recount:
        return statistics.recount(transaction, accounts.load(transaction, key))

    def save(transaction: Transaction) -> None:
        statistics.save_recount(transaction, accounts.lock(transaction, key), counted)

    counted = await transactions.read(service, count, is_long=True)
    with suppress(Refusal):  # if they cannot be saved, the next read counts them again
        await service.store.writer.alone(save)
    return counted.statistics


async def add_record(
    service: Service, key: str, games_in: Callable[[str], Sequence[PlayedGame]]
) -> int:
    """Add the games that the player lacks, and return how many.

    `games_in` is called with the player's time zone.
    """

    def add(transaction: Transaction) -> int:
        account = accounts.lock(transaction, key)
        return statistics.add_imported(transaction, account, games_in(account.time_zone))

    return await transactions.write(service, add)
