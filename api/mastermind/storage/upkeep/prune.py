"""Removing old games in short transactions, so that a live service keeps answering."""

import time
from collections.abc import Sequence
from functools import partial
from typing import Any

from sqlalchemy import ColumnElement, Connection, Select, delete, exists, func, select

from mastermind.storage.connections.database import PAUSE_SECONDS, Database, OnProgress
from mastermind.storage.records import rounds
from mastermind.storage.records.games import REMOVAL_BATCH_SIZE, remove_some
from mastermind.storage.records.tables import challenges, games, matches


def fetch(query: Select[Any], connection: Connection) -> Sequence[Any]:
    return connection.scalars(query).all()


def is_old_game(cutoff: float) -> ColumnElement[bool]:
    """An old game. The games of a match go with their match instead."""
    return (games.c.changed_at < cutoff) & games.c.match_id.is_(None)


def is_old_match(cutoff: float) -> ColumnElement[bool]:
    """An old match. It is over at its deadline, even if no request has stored that yet."""
    return func.coalesce(matches.c.ended_at, matches.c.ends_at) < cutoff


def is_abandoned(cutoff: float, *counted: ColumnElement[bool]) -> ColumnElement[bool]:
    """An old challenge with no game left, or none that meets the conditions in `counted`.

    A daily puzzle is never removed, since that day would then get a different pattern.
    """
    return (
        (challenges.c.created_at < cutoff)
        & challenges.c.day.is_(None)
        & ~exists().where(games.c.challenge_id == challenges.c.id, *counted)
    )


def count_prunable(database: Database, cutoff: float) -> list[int]:
    """Return how many games, challenges and matches pruning would remove now."""
    counts = [
        select(func.count(games.c.id)).where(is_old_game(cutoff)),
        select(func.count(challenges.c.id)).where(is_abandoned(cutoff, ~is_old_game(cutoff))),
        select(func.count(matches.c.id)).where(is_old_match(cutoff)),
    ]
    return database.read(lambda connection: [connection.scalars(count).one() for count in counts])


def prune_games(database: Database, cutoff: float, progress: OnProgress) -> int:
    # There is no index on `changed_at`, since every guess would have to update it. So old games
    # are found by a scan without the lock, and checked again under it.
    old = is_old_game(cutoff)
    (total,) = database.read(partial(fetch, select(func.count()).where(old)))
    removed = last = 0
    next_batch = (
        select(games.c.number).where(old).order_by(games.c.number).limit(REMOVAL_BATCH_SIZE)
    )
    while found := database.read(partial(fetch, next_batch.where(games.c.number > last))):
        gone = database.write(partial(remove_some, which=old & games.c.number.in_(found)))
        removed += len(gone)
        last = (gone or found)[-1]
        progress(removed, total)
        time.sleep(PAUSE_SECONDS)
    return removed


def prune_matches(database: Database, cutoff: float) -> int:
    """Remove the matches that ended before `cutoff`, with their games."""
    found = database.read(partial(fetch, select(matches.c.id).where(is_old_match(cutoff))))
    for id in found:
        while not database.write(partial(rounds.remove_part, match_id=id, now=time.time())):
            time.sleep(PAUSE_SECONDS)
        time.sleep(PAUSE_SECONDS)
    return len(found)


def prune_challenges(database: Database, cutoff: float) -> int:
    abandoned = is_abandoned(cutoff)
    removed, last = 0, ""
    next_batch = (
        select(challenges.c.id).where(abandoned).order_by(challenges.c.id).limit(REMOVAL_BATCH_SIZE)
    )
    while found := database.read(partial(fetch, next_batch.where(challenges.c.id > last))):
        removed += database.write(partial(remove_challenges, found, abandoned))
        last = found[-1]
        time.sleep(PAUSE_SECONDS)
    return removed


def remove_challenges(
    ids: Sequence[str], abandoned: ColumnElement[bool], connection: Connection
) -> int:
    # Lock first, so that the check sees a game that someone has just started.
    lock = select(challenges.c.id).where(challenges.c.id.in_(ids)).with_for_update(skip_locked=True)
    locked = challenges.c.id.in_(fetch(lock, connection))
    return connection.execute(delete(challenges).where(locked, abandoned)).rowcount
