"""Registering, changing, merging and erasing a player."""

from contextlib import suppress
from typing import Any

from mastermind.domain.account import Account
from mastermind.domain.refusals import InvalidRequest, KeyTaken, UnknownPlayer
from mastermind.service import transactions
from mastermind.service.bootstrap import Service
from mastermind.storage.connections.database import Transaction
from mastermind.storage.records import accounts


async def load(service: Service, key: str) -> Account:
    return await transactions.read(service, lambda transaction: accounts.load(transaction, key))


async def register(
    service: Service, key: str, name: str | None, time_zone: str
) -> tuple[Account, bool]:
    """Return the player who has this key, and whether this call made them."""

    def add(transaction: Transaction) -> Account:
        return accounts.add(transaction, key, name, time_zone, service.clock())

    while True:
        # Bots register before every call, so a key that is known must not cost a commit.
        with suppress(UnknownPlayer):
            return await load(service, key), False
        with suppress(KeyTaken):  # another request has registered it since we looked
            return await transactions.write(service, add), True


async def change(service: Service, key: str, changes: dict[str, Any]) -> Account:
    def save(transaction: Transaction) -> Account:
        account = accounts.lock(transaction, key)._replace(**changes)
        accounts.save(transaction, account)
        return account

    return await transactions.write(service, save)


async def replace_keys(service: Service, key: str, new_key: str) -> Account:
    def replace(transaction: Transaction) -> Account:
        account = accounts.lock(transaction, key)
        accounts.replace_keys(transaction, account, new_key)
        return account

    return await transactions.write(service, replace)


async def merge(service: Service, key: str, other_key: str) -> Account:
    def begin(transaction: Transaction) -> Account:
        found = accounts.lock_all(transaction, [key, other_key])
        caller = accounts.require(found[key])
        if isinstance(found[other_key], UnknownPlayer):
            raise UnknownPlayer("No player has the player_key in the body, so nothing was merged.")
        other = accounts.require(found[other_key])
        if caller.number == other.number:
            return caller
        return accounts.begin_merge(transaction, caller, other)

    if key == other_key:
        raise InvalidRequest(
            "The player_key to merge is the caller's own; send the key of the other player.",
            "player_key",
        )
    merged = await transactions.write(service, begin)
    await transactions.settle_account(service, merged.number)
    return merged


async def erase(service: Service, key: str) -> None:
    def begin(transaction: Transaction) -> Account:
        account = accounts.lock(transaction, key)
        accounts.begin_erasure(transaction, account)
        return account

    with suppress(UnknownPlayer):  # then an earlier call has erased them
        erased = await transactions.write(service, begin)
        await transactions.settle_account(service, erased.number)
