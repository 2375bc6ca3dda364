"""Noticing that a newer release has migrated the database while this worker runs.

Otherwise the worker would keep its old rules, and could show something that the new rules hide.
"""

import logging
from collections.abc import Callable

from sqlalchemy import Connection

from mastermind.domain.refusals import Unavailable
from mastermind.storage.connections.driver import run_one
from mastermind.storage.schema import REVISION, revisions

log = logging.getLogger("uvicorn.error")


class SchemaWatch:
    def __init__(self, on_outdated: Callable[[], object]) -> None:
        """`on_outdated` is called, from any thread, when a newer schema is first seen."""
        self._on_outdated = on_outdated
        self._known = frozenset(revisions())
        self._is_outdated = False

    def check(self, connection: Connection) -> None:
        """Begin each transaction with this. No migration can then happen in the middle of it."""
        if not self._is_outdated and stored_revision(connection) not in self._known:
            self._is_outdated = True
            log.error("A newer release has migrated the database, so requests get 503. Upgrade.")
            self._on_outdated()
        if self._is_outdated:
            raise Unavailable("The service is being upgraded; try again in a moment.")


def stored_revision(connection: Connection) -> object:
    if connection.dialect.name == "sqlite":
        return run_one(connection, REVISION)[0][0]
    return connection.exec_driver_sql(REVISION).scalar()
