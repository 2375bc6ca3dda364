"""Challenges, to and from rows."""

from datetime import date

from sqlalchemy import Connection, RowMapping, bindparam, delete, exists, select

from mastermind.domain.challenge import Challenge
from mastermind.domain.ids import could_be_id
from mastermind.domain.refusals import ChallengeNotFound
from mastermind.storage.connections.database import upsert
from mastermind.storage.records.games import remove_some
from mastermind.storage.records.secrets import secret_from, secret_values
from mastermind.storage.records.tables import challenges, games

FIND = select(challenges).filter_by(id=bindparam("id"))
FIND_AND_LOCK = FIND.with_for_update(read=True, key_share=True)
FIND_DAILY = select(challenges).filter_by(day=bindparam("day"))


def challenge_from(row: RowMapping) -> Challenge:
    return Challenge(
        row["id"], secret_from(row), row["created_at"], row["day"], row["owner_key_hash"]
    )


def add(connection: Connection, challenge: Challenge) -> Challenge:
    """Store it, unless its day has a puzzle already. Returns the one that is stored."""
    row = challenge._asdict() | secret_values(challenge.secret)
    del row["secret"]
    once = upsert(connection, challenges).on_conflict_do_nothing(index_elements=["day"])
    connection.execute(once, row)
    return (challenge.day and find_daily(connection, challenge.day)) or challenge


def find_daily(connection: Connection, day: date) -> Challenge | None:
    row = connection.execute(FIND_DAILY, {"day": day}).mappings().first()
    return None if row is None else challenge_from(row)


def load(connection: Connection, id: str, lock: bool = False) -> Challenge:
    """With `lock`, no one can remove the challenge until this transaction ends."""
    row = (
        connection.execute(FIND_AND_LOCK if lock else FIND, {"id": id}).mappings().first()
        if could_be_id(id)
        else None
    )
    if row is None:
        raise ChallengeNotFound
    return challenge_from(row)


def remove_part(connection: Connection, id: str) -> bool:
    """Remove some of its games and, when none is left, the challenge. True when that is done."""
    # The lock keeps new players out. Otherwise their games could keep the removal from finishing.
    connection.execute(FIND.with_for_update(), {"id": id})
    its_games = games.c.challenge_id == id
    remove_some(connection, its_games)
    if connection.scalar(select(exists().where(its_games))):
        return False
    connection.execute(delete(challenges).filter_by(id=id))
    return True
