"""Leagues, to and from rows. Lock a league before changing it or its members."""

from sqlalchemy import Connection, bindparam, delete, insert, select, update

from mastermind.domain.ids import could_be_id
from mastermind.domain.league import League
from mastermind.domain.refusals import LeagueNotFound
from mastermind.storage.records import games, league_days, tables
from mastermind.storage.records.secrets import rules_from
from mastermind.storage.records.statement import Fields, Query, Write
from mastermind.storage.records.tables import leagues

OWN_FIELDS = (
    "id",
    "name",
    "time_zone",
    "created_at",
    "owner_account",
    "owner_key_hash",
    "private_seed",
)
WITH_ID = select(leagues).filter_by(id=bindparam("id"))
FIND = Query(WITH_ID)
FIND_AND_LOCK = Query(WITH_ID.with_for_update(key_share=True))
LOCK_IF_FREE = Query(WITH_ID.with_for_update(key_share=True, skip_locked=True))
UPDATE = Write(update(leagues).filter_by(id=bindparam("league")))
REMOVE = Write(delete(leagues).filter_by(id=bindparam("league")))


def league_from(row: Fields) -> League:
    return League(rules=rules_from(row), **{name: row[name] for name in OWN_FIELDS})


def add(connection: Connection, league: League) -> None:
    row = {name: getattr(league, name) for name in OWN_FIELDS} | league.rules.settings()
    connection.execute(insert(leagues), row | {"changed_at": league.created_at})


def load(
    connection: Connection, id: str, lock: bool = False, even_if_deleted: bool = False
) -> League:
    row = (FIND_AND_LOCK if lock else FIND).first(connection, id=id) if could_be_id(id) else None
    if row is None or (row["is_deleted"] and not even_if_deleted):
        raise LeagueNotFound
    return league_from(row)


def try_to_lock(connection: Connection, id: str) -> bool:
    """Lock the league, unless another transaction has. Return whether we hold the lock."""
    return LOCK_IF_FREE.first(connection, id=id) is not None


def mark_changed(connection: Connection, id: str, now: float) -> None:
    """Note that the league is in use, so that it is not pruned."""
    UPDATE.run(connection, [{"league": id, "changed_at": now}])


def remove_part(connection: Connection, id: str) -> bool:
    """Remove some of a league's games or days, and at last the league. Return True when done."""
    # Mark it deleted at once, so that nobody can join or read a half-removed league.
    UPDATE.run(connection, [{"league": id, "is_deleted": True}])
    if not games.remove_part(connection, tables.games.c.league_id, id):
        return False
    if league_days.remove_some(connection, id):
        return False
    REMOVE.run(connection, [{"league": id}])
    return True
