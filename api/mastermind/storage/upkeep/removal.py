"""Removing one game or contest by its id, without its owner's key."""

import time
from collections.abc import Callable
from typing import NamedTuple

from sqlalchemy import Column, Connection, Table, func, select

from mastermind.domain.ids import could_be_id
from mastermind.domain.wording import quote
from mastermind.setup_error import SetupError
from mastermind.storage.connections.database import Database
from mastermind.storage.records import challenges, games, leagues, rounds, tables
from mastermind.storage.upkeep.pace import COMMAND_PACE, one_by_one, work_through


class Kind(NamedTuple):
    table: Table
    in_games: Column[str] | None  # the column by which its games refer to it
    remove_part: Callable[[Connection, str], bool]  # returns True once nothing is left


class Found(NamedTuple):
    kind: str
    id: str
    games: int


def remove_game(connection: Connection, id: str) -> bool:
    return games.remove_part(connection, tables.games.c.id, id)


def remove_part_of_match(connection: Connection, id: str) -> bool:
    return rounds.remove_part(connection, id, time.time())


KINDS = {
    "game": Kind(tables.games, None, remove_game),
    "challenge": Kind(tables.challenges, tables.games.c.challenge_id, challenges.remove_part),
    "match": Kind(tables.matches, tables.games.c.match_id, remove_part_of_match),
    "league": Kind(tables.leagues, tables.games.c.league_id, leagues.remove_part),
}


def find(database: Database, id: str) -> Found:
    """Return what has this id. Raise SetupError if nothing has, or if it may not be removed."""

    def search(connection: Connection) -> Found | None:
        for name, (table, in_games, _) in KINDS.items():
            row = connection.execute(select(table).filter_by(id=id)).mappings().first()
            if row is None:
                continue
            if match_id := row.get("match_id"):
                raise SetupError(
                    f"That game is a round of the match {match_id}; remove the whole match, "
                    "or take a name off it with --name."
                )
            if row.get("day"):
                raise SetupError(
                    "That is a daily puzzle, and without it the day would get a second pattern; "
                    "remove one of its games, or take a name off it with --name."
                )
            if in_games is None:
                return Found(name, id, 0)
            its_games = connection.scalars(select(func.count()).where(in_games == id)).one()
            return Found(name, id, its_games)
        return None

    if could_be_id(id) and (found := database.read(search)):
        return found
    raise SetupError(f"Nothing has the id {quote(id)}; for a name, write --name before it.")


def remove(database: Database, found: Found) -> None:
    step = one_by_one(KINDS[found.kind].remove_part)
    work_through(database, [found.id], step, COMMAND_PACE)
