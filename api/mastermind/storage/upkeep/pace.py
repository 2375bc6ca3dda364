"""Doing a long job in short transactions, with rests in which a live service can write."""

import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

from sqlalchemy import Column, ColumnElement, Connection, select

from mastermind.storage.connections.database import PAUSE_SECONDS, Database
from mastermind.storage.schema import require_unchanged

KEYS_PER_SCAN = 10_000


class Pace(NamedTuple):
    work_seconds: float  # a transaction takes no further step after this long
    rest: Callable[[float], object]  # called after each transaction, with the seconds that it took


# Someone is waiting for a command, so it rests only long enough for the waiting writes to go in.
COMMAND_PACE = Pace(0.03, lambda _: time.sleep(PAUSE_SECONDS))


class Done(NamedTuple):
    keys: int  # how many keys, counted from the first, need no more work
    removed: int = 0  # how many of those were removed, if the caller wants to know


# A step does a little work on the first of the keys that it is given.
Step = Callable[[Connection, Sequence[Any]], Done]


def scan(
    database: Database, key: Column[Any], wanted: ColumnElement[bool]
) -> Iterator[Sequence[Any]]:
    """Yield the keys of the wanted rows, in order and in groups. This takes no lock."""

    def fetch(connection: Connection) -> Sequence[Any]:
        return connection.scalars(query).all()

    query = first = select(key).where(wanted).order_by(key).limit(KEYS_PER_SCAN)
    while keys := database.read(fetch):
        yield keys
        query = first.where(key > keys[-1])


def work_through(database: Database, keys: Sequence[Any], step: Step, pace: Pace) -> int:
    """Call `step` until all keys are done, and return how many of them it removed."""

    def take_steps(keys: Sequence[Any], connection: Connection) -> Done:
        require_unchanged(database, connection)
        deadline, total = time.monotonic() + pace.work_seconds, Done(0)
        while True:
            done = step(connection, keys[total.keys :])
            total = Done(total.keys + done.keys, total.removed + done.removed)
            if total.keys == len(keys) or time.monotonic() > deadline:
                return total

    removed = 0
    while keys:
        began = time.monotonic()
        done = database.write(partial(take_steps, keys))
        keys = keys[done.keys :]
        removed += done.removed
        pace.rest(time.monotonic() - began)
    return removed


def one_by_one(work: Callable[[Connection, Any], bool]) -> Step:
    """Make a step of a function that works on one key, and returns True once that is finished."""

    def step(connection: Connection, keys: Sequence[Any]) -> Done:
        return Done(1, 1) if work(connection, keys[0]) else Done(0)

    return step
