"""Removing old games in short transactions, so that a live service keeps answering."""

import time
from collections.abc import Sequence
from functools import partial
from typing import Any

from sqlalchemy import ColumnElement, Connection, Select, delete, exists, func, select

from mastermind.storage.database import BREATHER, Database, Progress
from mastermind.storage.games import CHUNK, remove_some
from mastermind.storage.tables import challenges, games


def fetch(query: Select[Any], connection: Connection) -> Sequence[Any]:
    return connection.scalars(query).all()


def prune_games(database: Database, cutoff: float, progress: Progress) -> int:
    # No index finds old games, since every guess would pay for it. They are looked for
    # without the lock, and checked again under it.
    old = games.c.changed_at < cutoff
    (total,) = database.read(partial(fetch, select(func.count()).where(old)))
    removed = last = 0
    ahead = select(games.c.number).where(old).order_by(games.c.number).limit(CHUNK)
    while found := database.read(partial(fetch, ahead.where(games.c.number > last))):
        gone = database.write(partial(remove_some, which=old & games.c.number.in_(found)))
        removed += len(gone)
        last = (gone or found)[-1]
        progress(removed, total)
        time.sleep(BREATHER)
    return removed


def prune_challenges(database: Database, cutoff: float) -> int:
    """Old challenges that have no game left. A daily puzzle stays, or it would be drawn again."""
    spent = (
        (challenges.c.created_at < cutoff)
        & challenges.c.day.is_(None)
        & ~exists().where(games.c.challenge_id == challenges.c.id)
    )
    removed, last = 0, ""
    ahead = select(challenges.c.id).where(spent).order_by(challenges.c.id).limit(CHUNK)
    while found := database.read(partial(fetch, ahead.where(challenges.c.id > last))):
        removed += database.write(partial(remove_challenges, found, spent))
        last = found[-1]
        time.sleep(BREATHER)
    return removed


def remove_challenges(
    ids: Sequence[str], spent: ColumnElement[bool], connection: Connection
) -> int:
    # Lock first, so that the check sees a game that someone has just started.
    lock = select(challenges.c.id).where(challenges.c.id.in_(ids)).with_for_update(skip_locked=True)
    held = challenges.c.id.in_(fetch(lock, connection))
    return connection.execute(delete(challenges).where(held, spent)).rowcount
