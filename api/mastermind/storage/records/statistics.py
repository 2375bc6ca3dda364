"""A player's statistics, which are counted in the transaction that ends a game.

Each ended game adds a row to `played_games`, and extends the stored tallies and streaks. Where that
is not possible, such as after a merge, the account is marked for a recount from those rows.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, delete, exists, insert, select, tuple_, update

from mastermind.domain.account import Account
from mastermind.domain.game import GameState
from mastermind.domain.statistics import PlayedGame, Statistics, Streaks, Tallies, contest_of
from mastermind.storage.records.accounts import lock_rows
from mastermind.storage.records.statement import Fields, Query, Write, adding_to, stored_values
from mastermind.storage.records.tables import accounts, board_tallies, played_games

played, other = played_games.c, played_games.alias("other").c
OWN = played.account == bindparam("account")

WITH_IDS = Query(stored_values(played.short_id, "ids", OWN))
IN_CONTESTS = Query(stored_values(played.contest, "contests", OWN))
ADD_GAMES = Write(insert(played_games).inline())
ADD_TALLIES = adding_to(board_tallies, "games")
SAVE_STREAKS = Write(update(accounts).where(accounts.c.number == bindparam("account")))
STREAKS = Query(select(accounts).where(accounts.c.number == bindparam("account")))
TALLIES = Query(select(board_tallies).filter_by(account=bindparam("account")))

# After a merge, a player may have a game twice: as it was played, and as it was imported.
IS_COPY = played.is_imported & exists().where(
    other.account == played.account,
    other.short_id == played.short_id,
    ~other.is_imported | (other.number < played.number),
)
IS_LATER_ATTEMPT = played.contest.is_not(None) & exists().where(
    other.account == played.account,
    other.contest == played.contest,
    other.short_id != played.short_id,
    tuple_(other.ended_at, other.number) < tuple_(played.ended_at, played.number),
)
COUNTED = (
    select(*played[PlayedGame._fields])
    .where(OWN, played.has_guess, ~IS_COPY, ~IS_LATER_ATTEMPT)
    .order_by(played.ended_at, played.number)
    .execution_options(yield_per=1000)
)


class Recount(NamedTuple):
    account: int
    version: int  # of the account, when its games were read
    statistics: Statistics


def streaks_from(row: Fields) -> Streaks | None:
    return None if row["needs_recount"] else Streaks(*(row[name] for name in Streaks._fields))


def count_ended(connection: Connection, ended: Iterable[GameState]) -> None:
    """Add games that have just ended to their players' statistics."""
    # A contest's game without a guess does not count, but it keeps a later attempt from counting.
    games = [game for game in ended if game.account and (game.turns or contest_of(game))]
    if not games:
        return
    rows = lock_rows(connection, list({game.account for game in games if game.account}))
    new: dict[int, list[PlayedGame]] = defaultdict(list)
    for game in sorted(games, key=lambda game: game.changed_at):
        assert game.account is not None
        new[game.account].append(PlayedGame.of(game, rows[game.account]["time_zone"]))
    add(connection, rows, new)


def add_imported(connection: Connection, account: Account, offered: Sequence[PlayedGame]) -> int:
    """Add those of these games that a locked player does not have yet. Return how many."""
    if new := leave_out_known(connection, account.number, offered):
        add(connection, lock_rows(connection, [account.number]), {account.number: new})
    return len(new)


def known_ids(connection: Connection, account: int, games: Sequence[PlayedGame]) -> set[str]:
    found = WITH_IDS.all(connection, account=account, ids=[game.short_id for game in games])
    return {row["value"] for row in found}


def leave_out_known(
    connection: Connection, account: int, games: Sequence[PlayedGame]
) -> list[PlayedGame]:
    """Return the games whose id and contest are new to the player, each once."""
    ids, contests = known_ids(connection, account, games), set[str]()
    if wanted := [game.contest for game in games if game.contest]:
        found = IN_CONTESTS.all(connection, account=account, contests=wanted)
        contests = {row["value"] for row in found}
    new = []
    for game in games:
        if game.short_id not in ids and game.contest not in contests:
            new.append(game)
            ids.add(game.short_id)
            contests.update([game.contest] if game.contest else [])
    return new


def add(
    connection: Connection, locked: Mapping[int, Fields], new: Mapping[int, Sequence[PlayedGame]]
) -> None:
    """Store games for the accounts whose rows are `locked`, and extend their statistics."""
    game_rows, streak_rows, tallies = [], [], Tallies()
    tally_rows: list[dict[str, object]] = []
    for account, games in new.items():
        has_twin = len(leave_out_known(connection, account, games)) < len(games)
        streaks = None if has_twin else streaks_from(locked[account])
        # A game that is adopted after its import keeps its place in the record. Its exact time
        # would move it past that day's other imported games, and change the runs of wins.
        stored = known_ids(connection, account, games) if has_twin else ()
        tallies.clear()
        for game in games:
            if game.short_id in stored:
                continue
            game_rows.append(game._asdict() | {"account": account})
            if streaks and game.has_guess:
                streaks = streaks.after(game)
                tallies[game.board, game.turns] += 1
        tally_rows += rows_of_tallies(account, tallies)
        streak_rows.append(row_of_streaks(account, locked[account]["version"] + 1, streaks))
    ADD_GAMES.run(connection, game_rows)
    ADD_TALLIES.run(connection, tally_rows)
    SAVE_STREAKS.run(connection, streak_rows)


def rows_of_tallies(account: int, tallies: Tallies) -> list[dict[str, object]]:
    return [
        {"account": account, "board": board, "turns": turns, "games": games}
        for (board, turns), games in tallies.items()
    ]


def row_of_streaks(account: int, version: int, streaks: Streaks | None) -> dict[str, object]:
    row = {"account": account, "version": version, "needs_recount": streaks is None}
    return row | (streaks or Streaks())._asdict()


def load(connection: Connection, account: Account) -> Statistics | None:
    """Return the stored statistics, or None if they have to be counted again."""
    (row,) = STREAKS.all(connection, account=account.number)
    if (streaks := streaks_from(row)) is None:
        return None
    found = TALLIES.all(connection, account=account.number)
    return Statistics(streaks, Tallies({(r["board"], r["turns"]): r["games"] for r in found}))


def recount(connection: Connection, account: Account) -> Recount:
    """Count all of a player's games. This takes long, so do it in a read and not under a lock."""
    (row,) = STREAKS.all(connection, account=account.number)
    games = connection.execute(COUNTED, {"account": account.number})
    return Recount(account.number, row["version"], Statistics.of(map(PlayedGame._make, games)))


def save_recount(connection: Connection, account: Account, counted: Recount) -> None:
    """Store a recount for a locked player, unless they have had another game or a merge since."""
    (row,) = STREAKS.all(connection, account=account.number)
    if (account.number, row["version"]) == (counted.account, counted.version):
        streaks, tallies = counted.statistics
        connection.execute(delete(board_tallies).filter_by(account=account.number))
        ADD_TALLIES.run(connection, rows_of_tallies(account.number, tallies))
        SAVE_STREAKS.run(connection, [row_of_streaks(account.number, counted.version, streaks)])
