"""Removing what has not changed for a while, beside a live service."""

import time
from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

from sqlalchemy import Column, ColumnElement, Connection, delete, exists, func, select

from mastermind.storage.connections.database import Database, OnProgress
from mastermind.storage.records import settling
from mastermind.storage.records.games import GAMES_PER_PART, remove_first
from mastermind.storage.records.leagues import remove_part as remove_part_of_league
from mastermind.storage.records.statement import Among, Query
from mastermind.storage.records.tables import challenges, games, leagues, matches
from mastermind.storage.upkeep.pace import Done, Pace, Step, one_by_one, scan, work_through
from mastermind.storage.upkeep.removal import remove_part_of_match

CHALLENGES_PER_STEP = 100


class Pruned(NamedTuple):
    games: int
    challenges: int
    matches: int
    leagues: int


def is_old_game(cutoff: float) -> ColumnElement[bool]:
    """Select old games, except the rounds of a match. Those are removed with their match."""
    return (games.c.changed_at < cutoff) & games.c.match_id.is_(None)


def is_old_match(cutoff: float) -> ColumnElement[bool]:
    """A match is over at its deadline, even if no request has stored that yet."""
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


def is_old_league(cutoff: float) -> ColumnElement[bool]:
    """A guess changes only its game, so a league is old only if all of its games are too."""
    newer_game = exists().where(games.c.league_id == leagues.c.id, ~is_old_game(cutoff))
    return leagues.c.is_deleted | ((leagues.c.changed_at < cutoff) & ~newer_game)


def count_prunable(database: Database, cutoff: float) -> Pruned:
    conditions = {
        games: is_old_game(cutoff),
        challenges: is_abandoned(cutoff, ~is_old_game(cutoff)),
        matches: is_old_match(cutoff),
        leagues: is_old_league(cutoff),
    }
    counts = [select(func.count()).select_from(table).where(c) for table, c in conditions.items()]
    return database.read(lambda connection: Pruned(*(connection.scalars(c).one() for c in counts)))


def prune(
    database: Database, cutoff: float, pace: Pace, progress: OnProgress | None = None
) -> Pruned:
    """Remove what last changed before `cutoff`."""
    total = sum(count_prunable(database, cutoff)) if progress else 0
    removed = 0

    def sweep(key: Column[Any], old: ColumnElement[bool], step: Step) -> int:
        # There is no index on `changed_at`, since every guess would have to update it. So old rows
        # are found by a scan without the lock, and each step checks them again under the lock.
        nonlocal removed
        before = removed
        for keys in scan(database, key, old):
            removed += work_through(database, keys, step, pace)
            if progress:
                progress(removed, total)
        return removed - before

    complete_erasures(database, pace)
    old, abandoned, unused = is_old_game(cutoff), is_abandoned(cutoff), is_old_league(cutoff)
    lock_old = Query(
        select(games.c.number, games.c.turns)
        .where(Among(games.c.number, "numbers"), old)
        .order_by(games.c.number)
        .with_for_update(skip_locked=True)  # a locked game is being played
    )
    return Pruned(
        games=sweep(games.c.number, old, partial(remove_games, lock_old)),
        challenges=sweep(challenges.c.id, abandoned, partial(remove_challenges, abandoned)),
        matches=sweep(matches.c.id, is_old_match(cutoff), one_by_one(remove_part_of_match)),
        leagues=sweep(leagues.c.id, unused, partial(remove_league, unused)),
    )


def complete_erasures(database: Database, pace: Pace) -> None:
    """Complete any erasure or merge that a crash interrupted. Its player may never come back."""
    step = one_by_one(
        lambda connection, number: settling.settle_part(connection, number, time.time())
    )
    work_through(database, database.read(settling.unsettled), step, pace)


def remove_games(lock_old: Query, connection: Connection, numbers: Sequence[int]) -> Done:
    batch = list(numbers[:GAMES_PER_PART])
    locked = lock_old.all(connection, numbers=batch)
    gone = remove_first(connection, ((row["number"], row["turns"]) for row in locked))
    # If the games are long, `remove_first` stops early, and the rest of the batch is still to do.
    return Done(batch.index(gone[-1]) + 1 if len(gone) < len(locked) else len(batch), len(gone))


def remove_challenges(
    abandoned: ColumnElement[bool], connection: Connection, ids: Sequence[str]
) -> Done:
    batch = ids[:CHALLENGES_PER_STEP]
    # Lock first, so that the check sees a game that someone has just started.
    lock = select(challenges.c.id).where(challenges.c.id.in_(batch))
    locked = challenges.c.id.in_(connection.scalars(lock.with_for_update(skip_locked=True)).all())
    return Done(
        len(batch), connection.execute(delete(challenges).where(locked, abandoned)).rowcount
    )


def remove_league(unused: ColumnElement[bool], connection: Connection, ids: Sequence[str]) -> Done:
    league = select(leagues.c.id).filter_by(id=ids[0])
    # Lock first, so that the check sees a game that someone has just taken.
    connection.execute(league.with_for_update())
    if connection.scalar(league.where(unused)) is None:
        return Done(1)
    return Done(1, 1) if remove_part_of_league(connection, ids[0]) else Done(0)
