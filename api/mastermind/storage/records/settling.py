"""Completing a merge or an erasure, in transactions that are short however much the player has.

A merge takes effect at once, by moving the keys, and so does an erasure, by a mark on the account.
The player's rows follow part by part. Until the last part, their own requests wait, and help.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from sqlalchemy import Column, Connection, delete, exists, select, tuple_, union, update

from mastermind.domain.account import Account
from mastermind.domain.match import Match
from mastermind.storage.records import (
    accounts,
    attempts,
    entrants,
    games,
    leagues,
    matches,
    members,
    rounds,
    series,
    tables,
)

ROWS_PER_PART = 1000
MATCHES_PER_PART = 10

# Each step does a part of its work, and returns False if there was nothing left to do.
Step = Callable[[], bool]


def unsettled(connection: Connection) -> Sequence[int]:
    """Return the accounts whose merge or erasure was interrupted."""
    columns = tables.accounts.c
    merging = select(columns.merged_into).where(columns.merged_into.is_not(None))
    return connection.scalars(union(merging, select(columns.number).where(columns.is_erased))).all()


def settle_part(connection: Connection, number: int, now: float) -> bool:
    """Do the next part of this account's merge or erasure. Return True when all is done."""
    gone = connection.scalar(select(tables.accounts.c.number).filter_by(merged_into=number))
    locked = accounts.lock_rows(connection, [number, gone or number])
    if gone in locked:
        kept = Account(number, locked[number]["name"], locked[number]["time_zone"])
        steps = merge_steps(connection, gone, kept)
    elif number in locked and locked[number]["is_erased"]:
        gone, steps = number, erasure_steps(connection, number, now)
    else:
        return gone is None
    # A rematch or a round copies its player from a seat, and an ending game adds to the statistics.
    # So the steps are in that order: once one has nothing left, no new row can appear for it.
    if not any(step() for step in steps):
        connection.execute(delete(tables.accounts).filter_by(number=gone))
    return False


def merge_steps(connection: Connection, gone: int, player: Account) -> list[Step]:
    kept = player.number

    def move_seats(match: Match) -> None:
        entrants.replace_account(connection, match.id, gone, kept)
        matches.replace_owner(connection, match.id, gone, kept)
        matches.note_whether_owner_plays(connection, match.id)
        series.replace_account(connection, match.id, gone, kept)

    def move_attempts() -> bool:
        found = select(tables.attempts.c.challenge_id).filter_by(account=gone).limit(ROWS_PER_PART)
        if ids := list(connection.scalars(found)):
            in_part = update(tables.attempts).where(tables.attempts.c.challenge_id.in_(ids))
            connection.execute(in_part.filter_by(account=gone).values(account=kept))
            attempts.drop_later_lines(connection, kept, ids)
        return bool(ids)

    return [
        partial(change_matches, connection, gone, move_seats),
        partial(change_league, connection, gone, partial(members.merge, gone=gone, kept=player)),
        partial(reassign, connection, tables.leagues.c.owner_account, gone, kept),
        partial(reassign, connection, tables.challenges.c.owner_account, gone, kept),
        partial(reassign, connection, tables.games.c.account, gone, kept),
        move_attempts,
        partial(reassign, connection, tables.played_games.c.account, gone, kept),
        partial(remove_rows, connection, tables.board_tallies.c.account, gone),
    ]


def erasure_steps(connection: Connection, number: int, now: float) -> list[Step]:
    def leave_match(match: Match) -> None:
        if match.progress.is_overdue(now):
            rounds.end(connection, match, now)
        for entrant in entrants.load_all(connection, match.id):
            if entrant.account == number:
                rounds.erase_entrant(connection, match.id, entrant, now)
        matches.replace_owner(connection, match.id, number, None)
        series.remove_account(connection, match.id, number)

    def remove_games() -> bool:
        theirs = select(*tables.games.c["number", "turns"]).filter_by(account=number)
        part = theirs.limit(ROWS_PER_PART).with_for_update(skip_locked=True)
        removed = games.remove_first(connection, connection.execute(part).all())
        return bool(removed) or has_rows(connection, tables.games.c.account, number)

    return [
        partial(change_matches, connection, number, leave_match),
        partial(change_league, connection, number, partial(members.erase, account=number)),
        partial(reassign, connection, tables.leagues.c.owner_account, number, None),
        partial(reassign, connection, tables.challenges.c.owner_account, number, None),
        remove_games,
        partial(remove_rows, connection, tables.attempts.c.account, number),
        partial(remove_rows, connection, tables.played_games.c.account, number),
        partial(remove_rows, connection, tables.board_tallies.c.account, number),
    ]


def change_matches(connection: Connection, account: int, change: Callable[[Match], None]) -> bool:
    """Lock some of the matches that refer to the account, and call `change` for each."""
    for column, match_id in (
        (tables.entrants.c.account, tables.entrants.c.match_id),
        (tables.matches.c.owner_account, tables.matches.c.id),
        (tables.earlier_wins.c.account, tables.earlier_wins.c.match_id),
    ):
        found = select(match_id).where(column == account).limit(MATCHES_PER_PART)
        if ids := connection.scalars(found).all():
            for id in matches.load_progress(connection, ids, lock=True):
                change(matches.load(connection, id, even_if_deleted=True))
            return True
    return False


def change_league(
    connection: Connection, account: int, change: Callable[[Connection, str], None]
) -> bool:
    """Lock one of the leagues in which the account has a line, and call `change` for it."""
    id = connection.scalar(select(tables.members.c.league_id).filter_by(account=account).limit(1))
    if id and leagues.try_to_lock(connection, id):
        change(connection, id)
    return id is not None


def some_rows(column: Column[Any], account: int) -> Any:
    """Match some of the account's rows, leaving out any that another transaction has locked."""
    key = list(column.table.primary_key)
    found = select(*key).where(column == account).limit(ROWS_PER_PART)
    return tuple_(*key).in_(found.with_for_update(skip_locked=True).correlate(None))


def has_rows(connection: Connection, column: Column[Any], account: int) -> bool:
    return bool(connection.scalar(select(exists().where(column == account))))


def reassign(connection: Connection, column: Column[Any], old: int, new: int | None) -> bool:
    if found := has_rows(connection, column, old):
        connection.execute(update(column.table).where(some_rows(column, old)).values({column: new}))
    return found


def remove_rows(connection: Connection, column: Column[Any], account: int) -> bool:
    if found := has_rows(connection, column, account):
        connection.execute(delete(column.table).where(some_rows(column, account)))
    return found
