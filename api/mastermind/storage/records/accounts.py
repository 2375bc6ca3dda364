"""Players and their keys, to and from rows.

A transaction that stores a row for a player, or changes the player, must hold the account's lock. A
transaction that also needs a contest's lock takes that one first.
"""

from collections.abc import Collection

from sqlalchemy import Connection, bindparam, delete, exists, insert, select, update

from mastermind.domain.account import Account, AccountUnsettled, Caller, SentKeys
from mastermind.domain.keys import hash_key
from mastermind.domain.refusals import KeyTaken, Refusal, UnknownPlayer
from mastermind.domain.statistics import Streaks
from mastermind.storage.connections.database import upsert
from mastermind.storage.connections.errors import GameLocked
from mastermind.storage.records.statement import Among, Fields, Query, Write
from mastermind.storage.records.tables import account_keys, accounts

absorbed = accounts.alias("absorbed")
FIND = Query(
    select(
        account_keys.c.key_hash,
        *accounts.c["number", "name", "time_zone", "is_erased"],
        exists().where(absorbed.c.merged_into == accounts.c.number).label("is_merging"),
    )
    .join_from(account_keys, accounts)
    .where(Among(account_keys.c.key_hash, "hashes"))
)
# Rows are locked in order, so that two transactions cannot deadlock. This kind of lock does not
# block other transactions' foreign key checks.
LOCK = Query(
    select(accounts)
    .where(Among(accounts.c.number, "numbers"))
    .order_by(accounts.c.number)
    .with_for_update(key_share=True)
)
UPDATE = update(accounts).where(accounts.c.number == bindparam("account"))
MOVE_KEYS = Write(update(account_keys).where(account_keys.c.account == bindparam("gone")))
ADD = insert(accounts).returning(accounts.c.number)


Found = dict[str, Account | Refusal]  # for each key, its player, or why that cannot be used now


def find_all(connection: Connection, keys: Collection[str]) -> Found:
    if not keys:
        return {}
    hashes = {key: hash_key(key) for key in keys}
    rows = {row["key_hash"]: row for row in FIND.all(connection, hashes=list(hashes.values()))}
    return {key: account_from(rows.get(key_hash)) for key, key_hash in hashes.items()}


def account_from(row: Fields | None) -> Account | Refusal:
    if row is None:
        return UnknownPlayer()
    if row["is_erased"] or row["is_merging"]:
        return AccountUnsettled(row["number"])
    return Account(row["number"], row["name"], row["time_zone"])


def require(found: Account | Refusal) -> Account:
    if isinstance(found, Refusal):
        raise found
    return found


def load(connection: Connection, key: str) -> Account:
    return require(find_all(connection, [key])[key])


def lock_rows(connection: Connection, numbers: list[int]) -> dict[int, Fields]:
    return {row["number"]: row for row in LOCK.all(connection, numbers=numbers)}


def lock_all(connection: Connection, keys: Collection[str]) -> Found:
    """Lock and load the players who have these keys."""
    found = find_all(connection, keys)
    if connection.dialect.name == "sqlite" or not found:
        return found  # a write on SQLite locks the whole database
    locked = lock_rows(connection, numbers_in(found))
    # Load them again, since whoever held a lock before us may have moved or revoked a key.
    found = find_all(connection, keys)
    if not locked.keys() >= set(numbers_in(found)):
        raise GameLocked
    return found


def numbers_in(found: Found) -> list[int]:
    return [one.number for one in found.values() if isinstance(one, Account)]


def lock(connection: Connection, key: str) -> Account:
    return require(lock_all(connection, [key])[key])


def lock_caller(connection: Connection, keys: SentKeys) -> Caller:
    return Caller(keys.bearer, None if keys.player is None else lock(connection, keys.player))


def load_caller(connection: Connection, keys: SentKeys) -> Caller:
    return Caller(keys.bearer, None if keys.player is None else load(connection, keys.player))


def add(connection: Connection, key: str, name: str | None, time_zone: str, now: float) -> Account:
    """Raises KeyTaken if a player has this key."""
    row = {"name": name, "time_zone": time_zone, "created_at": now, "version": 0}
    row |= {"is_erased": False, "needs_recount": False, **Streaks()._asdict()}
    account = Account(connection.execute(ADD, row).scalar_one(), name, time_zone)
    add_key(connection, account, key)
    return account


def add_key(connection: Connection, account: Account, key: str) -> None:
    once = upsert(connection, account_keys).on_conflict_do_nothing()
    row = {"key_hash": hash_key(key), "account": account.number}
    if not connection.execute(once.execution_options(preserve_rowcount=True), row).rowcount:
        raise KeyTaken


def save(connection: Connection, account: Account) -> None:
    row = {"account": account.number, "name": account.name, "time_zone": account.time_zone}
    connection.execute(UPDATE, row)


def replace_keys(connection: Connection, account: Account, key: str) -> None:
    connection.execute(delete(account_keys).filter_by(account=account.number))
    add_key(connection, account, key)


def begin_merge(connection: Connection, caller: Account, other: Account) -> Account:
    """Make two locked players one, with the caller's name and zone. `settling` moves their rows."""
    rows = lock_rows(connection, [caller.number, other.number])
    # The rows of the account with the shorter history are the ones that move.
    gone, kept = sorted(rows, key=lambda number: rows[number]["version"])
    merged = caller._replace(number=kept)
    save(connection, merged)
    stale = {"account": kept, "needs_recount": True, "version": rows[kept]["version"] + 1}
    connection.execute(UPDATE, stale)
    # The old account gets the new time zone too, because one of its games may end before that game
    # has been moved, and the zone decides which day it counts for.
    marks = {"merged_into": kept, "name": None, "time_zone": merged.time_zone}
    connection.execute(UPDATE, {"account": gone, **marks})
    MOVE_KEYS.run(connection, [{"gone": gone, "account": kept}])
    return merged


def begin_erasure(connection: Connection, account: Account) -> None:
    """Mark a locked player as erased. `settling` then removes their rows, and their keys last."""
    connection.execute(UPDATE, {"account": account.number, "is_erased": True, "name": None})
