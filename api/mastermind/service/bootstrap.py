"""The one object that holds a running service's parts, and the one place that builds it."""

import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass

from mastermind.service.coach_pool.queue import Coach
from mastermind.service.feed import Feed
from mastermind.service.keeping import Keeper
from mastermind.settings import Settings
from mastermind.storage.connections.database import Database
from mastermind.storage.schema import migrate, require_ours
from mastermind.storage.store import Store

Clock = Callable[[], float]  # seconds since the Unix epoch


@dataclass(frozen=True, slots=True)
class Service:
    store: Store
    coach: Coach
    feed: Feed
    clock: Clock


@asynccontextmanager
async def open_service(
    settings: Settings, clock: Clock = time.time, migrated: bool = False
) -> AsyncIterator[Service]:
    """Bring the database up to date and start the parts. At the end, finish accepted work.

    `migrated` says that the database is up to date, so the service starts even if PostgreSQL
    is down.
    """
    database = Database(settings.database)
    with database.explained():
        if not migrated:
            migrate(database)
        elif database.file:
            require_ours(database)  # connecting would replace a missing file with an empty one
    feed = Feed()
    service = Service(Store(database, on_outdated=feed.close), Coach(), feed, clock)
    keeper = Keeper(database, settings.keep_days, clock) if settings.keep_days else None
    try:
        yield service
    finally:
        service.feed.close()
        if keeper:
            await keeper.close()
        await service.store.close()
        service.coach.close()
