"""Each player's one game in a challenge.

The row stays if the game is deleted, so that the player cannot start a second one.
"""

from collections.abc import Iterable
from itertools import groupby

from sqlalchemy import Connection, bindparam, insert, select, update

from mastermind.domain.game import GameState
from mastermind.domain.names import name_key
from mastermind.storage.records import results
from mastermind.storage.records.statement import Among, Query, Write
from mastermind.storage.records.tables import attempts

# A merged player can have several games in a challenge. The one that ended first counts.
FIRST_ENDED_FIRST = (
    attempts.c.ended_at.is_(None),
    *attempts.c["ended_at", "created_at", "game_id"],
)
OWN = (
    select(*attempts.c["challenge_id", "game_id"])
    .filter_by(account=bindparam("account"))
    .order_by(attempts.c.challenge_id, *FIRST_ENDED_FIRST)
)
IN_CHALLENGES = Query(OWN.where(Among(attempts.c.challenge_id, "ids")))
# Given a list of ids, PostgreSQL may read all of the player's attempts. That is too slow for a join
# or a guess, so those use this query for a single id.
IN_CHALLENGE = Query(OWN.filter_by(challenge_id=bindparam("id")))
WITH_NAME = Query(
    select(attempts.c.account).filter_by(challenge_id=bindparam("id"), name_key=bindparam("name"))
)
ADD = Write(insert(attempts))
MARK_ENDED = Write(update(attempts).where(attempts.c.game_id == bindparam("game")))


def counted_games(connection: Connection, account: int, ids: list[str]) -> dict[str, list[str]]:
    """Return the ids of the player's games in each challenge, with the one that counts first."""
    if len(ids) == 1:
        rows = IN_CHALLENGE.all(connection, account=account, id=ids[0])
    else:
        rows = IN_CHALLENGES.all(connection, account=account, ids=ids)
    by_challenge = groupby(rows, key=lambda row: row["challenge_id"])
    return {id: [row["game_id"] for row in group] for id, group in by_challenge}


def is_name_taken(connection: Connection, challenge_id: str, player: str) -> bool:
    """Whether a player has this name. Hold the challenge's lock, so that none gets it meanwhile."""
    return WITH_NAME.first(connection, id=challenge_id, name=name_key(player)) is not None


def add(connection: Connection, game: GameState) -> None:
    row = {
        "game_id": game.id,
        "account": game.account,
        "challenge_id": game.challenge_id,
        "name_key": game.player and name_key(game.player),
        "created_at": game.created_at,
        "ended_at": game.ended_at,
    }
    ADD.run(connection, [row])


def add_adopted(connection: Connection, game: GameState) -> None:
    """Add a game that was begun without a key. The player may have another in its challenge."""
    assert game.account is not None
    assert game.challenge_id is not None
    add(connection, game)
    drop_later_lines(connection, game.account, [game.challenge_id])


def mark_ended(connection: Connection, ended: Iterable[GameState]) -> None:
    """Note the end of games in challenges, after their lines have been added to the results."""
    games = [game for game in ended if game.account and game.challenge_id]
    MARK_ENDED.run(connection, [{"game": game.id, "ended_at": game.ended_at} for game in games])
    for game in games:
        if game.player and game.account and game.challenge_id:
            drop_later_lines(connection, game.account, [game.challenge_id])


def drop_later_lines(connection: Connection, account: int, challenge_ids: list[str]) -> None:
    """Leave a merged player one line in the results of each of these challenges."""
    found = counted_games(connection, account, challenge_ids).values()
    if later := [game_id for game_ids in found for game_id in game_ids[1:]]:
        results.remove_lines_of_games(connection, later)
