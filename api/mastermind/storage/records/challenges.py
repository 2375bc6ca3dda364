"""Challenges, to and from rows."""

from datetime import date

from sqlalchemy import Connection, bindparam, delete, insert, select, update

from mastermind.domain.challenge import Challenge
from mastermind.domain.ids import could_be_id
from mastermind.domain.refusals import ChallengeNotFound
from mastermind.storage.connections.database import upsert
from mastermind.storage.records import games, tables
from mastermind.storage.records.secrets import secret_from, secret_values
from mastermind.storage.records.statement import Fields, Query, Write
from mastermind.storage.records.tables import challenges

WITH_ID = select(challenges).filter_by(id=bindparam("id"))
FIND = Query(WITH_ID)
FIND_AND_LOCK = Query(WITH_ID.with_for_update(read=True, key_share=True))
FIND_TO_CHANGE = Query(WITH_ID.with_for_update(key_share=True))
FIND_DAILY = Query(select(challenges).filter_by(day=bindparam("day")))
LOCK_TO_REMOVE = Query(WITH_ID.with_for_update())
REMOVE = Write(delete(challenges).filter_by(id=bindparam("id")))
ADD = Write(insert(challenges))


def challenge_from(row: Fields) -> Challenge:
    return Challenge(
        id=row["id"],
        secret=secret_from(row),
        created_at=row["created_at"],
        day=row["day"],
        owner_key_hash=row["owner_key_hash"],
        owner_account=row["owner_account"],
    )


def row_of(challenge: Challenge) -> dict[str, object]:
    row = challenge._asdict() | secret_values(challenge.secret)
    del row["secret"]
    return row


def add(connection: Connection, challenge: Challenge) -> None:
    ADD.run(connection, [row_of(challenge)])


def add_daily(connection: Connection, drawn: Challenge) -> Challenge:
    """Store a daily puzzle, unless its day has one already. Return the one that is stored."""
    once = upsert(connection, challenges).on_conflict_do_nothing(index_elements=["day"])
    connection.execute(once, row_of(drawn))
    return (drawn.day and find_daily(connection, drawn.day)) or drawn


def find_daily(connection: Connection, day: date) -> Challenge | None:
    row = FIND_DAILY.first(connection, day=day)
    return None if row is None else challenge_from(row)


def load(connection: Connection, id: str, lock: bool = False) -> Challenge:
    """With `lock`, no one can remove the challenge until this transaction ends."""
    return load_by(FIND_AND_LOCK if lock else FIND, connection, id)


def load_to_change(connection: Connection, id: str) -> Challenge:
    return load_by(FIND_TO_CHANGE, connection, id)


def load_by(query: Query, connection: Connection, id: str) -> Challenge:
    row = query.first(connection, id=id) if could_be_id(id) else None
    if row is None:
        raise ChallengeNotFound
    return challenge_from(row)


def set_owner(connection: Connection, id: str, account: int) -> None:
    connection.execute(update(challenges).filter_by(id=id).values(owner_account=account))


def remove_part(connection: Connection, id: str) -> bool:
    """Remove some of a challenge's games, and at last the challenge. Return True when done."""
    # The lock keeps new players out. Otherwise their games could keep the removal from finishing.
    LOCK_TO_REMOVE.all(connection, id=id)
    if is_empty := games.remove_part(connection, tables.games.c.challenge_id, id):
        REMOVE.run(connection, [{"id": id}])
    return is_empty
