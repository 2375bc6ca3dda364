"""Matches, to and from rows. Lock a match before changing it, its entrants or its games."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import fields
from typing import Any

from sqlalchemy import Connection, Select, bindparam, exists, insert, select, update

from mastermind.domain.ids import could_be_id
from mastermind.domain.keys import hash_key
from mastermind.domain.match import Match
from mastermind.domain.match_progress import EndReason, Progress
from mastermind.domain.match_settings import MatchSettings
from mastermind.domain.refusals import MatchNotFound
from mastermind.storage.connections.errors import GameLocked
from mastermind.storage.records.secrets import rules_from
from mastermind.storage.records.statement import Among, Fields, Query, Write
from mastermind.storage.records.tables import entrants, matches

OWN_SETTINGS = [field.name for field in fields(MatchSettings) if field.name != "rules"]
# The fields of a `Progress` that are not settings.
CHANGING = (
    "started_at",
    "ends_at",
    "entrants_seated",
    "entrants_done",
    "someone_finished",
    "ended_at",
    "end_reason",
    "version",
    "is_deleted",
)
AMONG_IDS = Among(matches.c.id, "ids")

WITH_ID = select(matches).filter_by(id=bindparam("id"))
FIND = Query(WITH_ID)
FIND_AND_LOCK = Query(WITH_ID.with_for_update())
FIND_ALL = Query(select(matches).where(AMONG_IDS, ~matches.c.is_deleted))
SEATS = Query(select(matches.c.id, matches.c.seats).where(AMONG_IDS))
PROGRESS_COLUMNS = select(
    *matches.c["id", "seats", "rounds", "idle_limit_seconds", "created_at", "time_limit_seconds"],
    *matches.c[CHANGING],
).where(AMONG_IDS)
PROGRESS = Query(PROGRESS_COLUMNS)
LOCK_PROGRESS = Query(PROGRESS_COLUMNS.with_for_update(skip_locked=True))
ADD = Write(insert(matches))
UPDATE = Write(update(matches).filter_by(id=bindparam("match_id")))
OWNER_HAS_SEAT = exists().where(
    entrants.c.match_id == matches.c.id, entrants.c.account == matches.c.owner_account
)
NOTE_WHETHER_OWNER_PLAYS = Write(
    update(matches)
    .filter_by(id=bindparam("match_id"), ended_at=None)
    .where(matches.c.owner_account.is_not(None))
    .values(owner_only_watches=~OWNER_HAS_SEAT)
)


def progress_values(progress: Progress) -> dict[str, object]:
    values = {name: getattr(progress, name) for name in CHANGING}
    return values | {"end_reason": progress.end_reason and progress.end_reason.value}


def progress_from(row: Fields) -> Progress:
    return Progress(
        match_id=row["id"],
        seats=row["seats"],
        rounds=row["rounds"],
        idle_limit_seconds=row["idle_limit_seconds"],
        time_limit_seconds=row["time_limit_seconds"],
        created_at=row["created_at"],
        started_at=row["started_at"],
        ends_at=row["ends_at"],
        entrants_seated=row["entrants_seated"],
        entrants_done=row["entrants_done"],
        someone_finished=row["someone_finished"],
        ended_at=row["ended_at"],
        end_reason=row["end_reason"] and EndReason(row["end_reason"]),
        version=row["version"],
        is_deleted=row["is_deleted"],
    )


def match_from(row: Fields) -> Match:
    return Match(
        id=row["id"],
        settings=MatchSettings(rules_from(row), **{name: row[name] for name in OWN_SETTINGS}),
        has_roster=row["has_roster"],
        progress=progress_from(row),
        owner_key_hash=row["owner_key_hash"],
        private_seed=row["private_seed"],
        rematch_id=row["rematch_id"],
        owner_account=row["owner_account"],
        owner_only_watches=row["owner_only_watches"],
    )


def add(connection: Connection, match: Match) -> None:
    row = {
        "id": match.id,
        **match.settings.rules.settings(),
        **{name: getattr(match.settings, name) for name in OWN_SETTINGS},
        "has_roster": match.has_roster,
        "owner_key_hash": match.owner_key_hash,
        "owner_account": match.owner_account,
        "private_seed": match.private_seed,
        "created_at": match.progress.created_at,
        **progress_values(match.progress),
    }
    ADD.run(connection, [row])


def load(
    connection: Connection, id: str, lock: bool = False, even_if_deleted: bool = False
) -> Match:
    query = FIND_AND_LOCK if lock else FIND
    row = query.first(connection, id=id) if could_be_id(id) else None
    if row is None or (row["is_deleted"] and not even_if_deleted):
        raise MatchNotFound
    return match_from(row)


def load_all(connection: Connection, ids: Collection[str]) -> list[Match]:
    """Load these matches, leaving out any that do not exist."""
    return [match_from(row) for row in FIND_ALL.all(connection, ids=list(ids))]


def count_seats(connection: Connection, ids: Collection[str]) -> dict[str, int]:
    return {row["id"]: row["seats"] for row in SEATS.all(connection, ids=list(ids))}


def load_progress(
    connection: Connection, ids: Collection[str], lock: bool = False
) -> dict[str, Progress]:
    """Load each match's progress, keyed by id.

    With `lock`, a match that another transaction has locked is left out.
    """
    wanted = [id for id in ids if could_be_id(id)]
    if not wanted:
        return {}
    rows = (LOCK_PROGRESS if lock else PROGRESS).all(connection, ids=wanted)
    return {row["id"]: progress_from(row) for row in rows}


def save_progress(connection: Connection, changed: Iterable[Progress]) -> None:
    UPDATE.run(connection, [{"match_id": one.match_id} | progress_values(one) for one in changed])


def mark_changed(connection: Connection, ids: Collection[str]) -> None:
    """Raise the versions of these matches, so that their watchers get an update."""
    raised = update(matches).values(version=matches.c.version + 1)
    connection.execute(raised.where(matches.c.id.in_(ids)))


def replace_owner(connection: Connection, id: str, old: int | None, new: int | None) -> None:
    """Give the match to the player `new`, if `old` owns it. None stands for no player."""
    connection.execute(
        update(matches).filter_by(id=id, owner_account=old).values(owner_account=new)
    )


def note_whether_owner_plays(connection: Connection, id: str) -> None:
    """Store whether the owner has a seat. Call this, under the match's lock, when seats change.

    It is stored so that a merge or an erasure after the end cannot change the winners.
    """
    NOTE_WHETHER_OWNER_PLAYS.run(connection, [{"match_id": id}])


def rematches_of(id: str) -> Select[Any]:
    """Return the query for the ids of a match's rematch, the rematch of that, and so on."""
    chain = select(matches.c.rematch_id).filter_by(id=id).cte(recursive=True)
    chain = chain.union_all(select(matches.c.rematch_id).where(matches.c.id == chain.c.rematch_id))
    return select(chain).where(chain.c.rematch_id.is_not(None))


def unclaimed_rematches(connection: Connection, id: str, key: str) -> Sequence[str]:
    """Return the rematches in which this key belongs to an owner or a seat without a player."""
    key_hash = hash_key(key)
    as_owner = (matches.c.owner_key_hash == key_hash) & matches.c.owner_account.is_(None)
    seat = select(entrants).filter_by(match_id=matches.c.id, key_hash=key_hash, account=None)
    later = select(matches.c.id).where(matches.c.id.in_(rematches_of(id)))
    return connection.scalars(later.where(as_owner | seat.exists())).all()


def lock_rematches(connection: Connection, id: str) -> list[str]:
    """Lock the rematch of this match, the rematch of that, and so on. Return their ids.

    Deleting a match locks in the opposite order. So instead of waiting for a lock, this raises
    GameLocked, and the writer tries again.
    """
    later = rematches_of(id)
    locked = load_progress(connection, connection.scalars(later).all(), lock=True)
    # Read the chain again, since its last match may have got a rematch before we locked it.
    if set(connection.scalars(later)) != locked.keys():
        raise GameLocked
    return list(locked)


def link_rematch(connection: Connection, id: str, rematch_id: str) -> None:
    link = update(matches).values(rematch_id=rematch_id, version=matches.c.version + 1)
    connection.execute(link.filter_by(id=id))


def unlink_rematch(connection: Connection, rematch_id: str) -> None:
    unlink = update(matches).values(rematch_id=None, version=matches.c.version + 1)
    connection.execute(unlink.filter_by(rematch_id=rematch_id))
