"""Classifying the database's errors: worth a retry, an outage, or a fault of our own."""

import sqlite3

from sqlalchemy import exc

from mastermind.domain.refusals import Unavailable

POSTGRES_LOCKED = ("55P03", "40P01")  # lock not available, deadlock


class GameLocked(Unavailable):
    """Another transaction has locked a game, match or player. The writer queues the job again."""

    sentence = "The game is locked; try again in a moment."


def is_locked(error: BaseException) -> bool:
    cause = getattr(error, "orig", None)
    return (
        isinstance(error, GameLocked)
        or getattr(cause, "sqlite_errorcode", 0) & 0xFF
        in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED)
        or getattr(cause, "sqlstate", None) in POSTGRES_LOCKED
    )


def is_disconnect(error: BaseException) -> bool:
    return isinstance(error, exc.DBAPIError) and error.connection_invalidated


def as_outage(error: Exception) -> Exception:
    """Return `Unavailable` if the database is at fault, and otherwise the error itself."""
    if isinstance(error, GameLocked):
        return Unavailable(error.detail)
    our_fault = exc.IntegrityError | exc.DataError | exc.ProgrammingError
    if not isinstance(error, exc.DBAPIError) or isinstance(error, our_fault):
        return error
    outage = Unavailable("The database is locked, full or away; try again in a moment.")
    outage.__cause__ = error
    return outage


def error_name(error: BaseException) -> str:
    """Return an error's name for the log. Never log its message, which can quote a pattern."""
    cause = getattr(error, "orig", None) or error
    return getattr(cause, "sqlite_errorname", None) or type(cause).__name__
