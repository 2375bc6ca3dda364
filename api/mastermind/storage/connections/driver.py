"""Running SQL on SQLite's driver directly. Its errors are raised as SQLAlchemy's."""

import sqlite3
from collections.abc import Mapping, Sequence
from typing import Any, cast

from sqlalchemy import Connection, exc


def driver_of(connection: Connection) -> sqlite3.Connection:
    return cast(sqlite3.Connection, connection.connection.dbapi_connection)


def run_one(
    connection: Connection, sql: str, parameters: Mapping[str, object] | tuple[()] = ()
) -> list[Any]:
    try:
        return driver_of(connection).execute(sql, parameters).fetchall()
    except sqlite3.Error as error:
        raise exc.DBAPIError.instance(sql, None, error, sqlite3.Error) from error


def run_many(connection: Connection, sql: str, rows: Sequence[Mapping[str, object]]) -> None:
    try:
        driver_of(connection).executemany(sql, rows)
    except sqlite3.Error as error:
        raise exc.DBAPIError.instance(sql, None, error, sqlite3.Error) from error
