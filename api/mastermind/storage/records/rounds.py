"""The games of a match: finding one, ending them early, exporting them and removing them."""

from collections.abc import Mapping
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, delete, select, tuple_, union, update

from mastermind.domain.account import Account
from mastermind.domain.entrant import Entrant, Role
from mastermind.domain.game import GameState, Status
from mastermind.domain.match import Match, Withdrawal
from mastermind.domain.match_progress import Progress
from mastermind.domain.match_settings import PAGE_GAMES, PAGE_GUESSES, SEATS
from mastermind.domain.names import free_neutral_name
from mastermind.domain.refusals import MatchNotFound
from mastermind.domain.scoring import Turn
from mastermind.storage.records import entrants, games, matches, series, tables
from mastermind.storage.records.statement import Fields, Query, Write

columns = tables.games.c
IN_SEAT = (columns.match_id == bindparam("match")) & (columns.seat == bindparam("seat_number"))
FIND = Query(select(tables.games).where(IN_SEAT).filter_by(round=bindparam("number")))
OF_SEAT = Query(select(tables.games).where(IN_SEAT))
# Only an entrant's latest round can be in progress, so this reads one game for each seat.
IN_PROGRESS = Query(
    select(tables.games)
    .join(tables.entrants, entrants.IS_LATEST_ROUND)
    .where(entrants.IN_MATCH, columns.status == Status.IN_PROGRESS.value)
)
REMOVE_MATCH = Write(delete(tables.matches).filter_by(id=bindparam("id")))


class Page(NamedTuple):
    games: list[tuple[GameState, list[Turn]]]
    next: int | None  # the `after` of the next page, if there is one


def find_row(connection: Connection, match_id: str, seat: int, number: int) -> Fields:
    (row,) = FIND.all(connection, **entrants.seat_of(match_id, seat), number=number)
    return row


def load(connection: Connection, match: Match, seat: int, number: int) -> GameState:
    return games.game_from(find_row(connection, match.id, seat, number), match.progress.is_over)


def end(connection: Connection, match: Match, now: float) -> Progress:
    """End a match that the caller has locked, unless it has ended. Games in progress are lost."""
    if match.progress.is_over:
        return match.progress
    rows = IN_PROGRESS.all(connection, match=match.id)
    progress = match.progress.stopped(now)
    assert progress.ended_at is not None
    lost = {row["number"]: games.game_from(row).forfeit(progress.ended_at) for row in rows}
    save_ended(connection, lost)
    matches.save_progress(connection, [progress])
    return progress


def withdraw(connection: Connection, match_id: str, withdrawal: Withdrawal, now: float) -> None:
    """Store a withdrawal from a match that the caller has locked."""
    entrant = withdrawal.entrant
    if withdrawal.frees_seat:
        entrants.remove(connection, match_id, entrant)
        matches.note_whether_owner_plays(connection, match_id)
    else:
        entrants.mark_withdrawn(connection, match_id, entrant)
    if entrant.is_playing:
        row = find_row(connection, match_id, entrant.seat, entrant.rounds_taken)
        save_ended(connection, {row["number"]: games.game_from(row).resign(now)})
    matches.save_progress(connection, [withdrawal.progress])


def adopt_seat(
    connection: Connection, match_id: str, entrant: Entrant, account: Account
) -> Entrant:
    """Give a seat that has no player, and its games, to a player. The caller has locked both."""
    entrant = entrant._replace(account=account.number)
    entrants.save_identity(connection, match_id, entrant)
    rows = OF_SEAT.all(connection, **entrants.seat_of(match_id, entrant.seat))
    games.adopt(connection, [games.game_from(row)._replace(account=account.number) for row in rows])
    matches.note_whether_owner_plays(connection, match_id)
    matches.mark_changed(connection, [match_id])  # the series now follows the player
    return entrant


def rename_seat(connection: Connection, match_id: str, entrant: Entrant) -> None:
    """Store an entrant's new name, key and player in a locked match, and in their games."""
    entrants.save_identity(connection, match_id, entrant)
    values = {"player": entrant.player, "account": entrant.account}
    renamed = update(tables.games).where(IN_SEAT).values(values)
    connection.execute(renamed, entrants.seat_of(match_id, entrant.seat))
    matches.mark_changed(connection, [match_id])


def erase_entrant(connection: Connection, match_id: str, entrant: Entrant, now: float) -> None:
    """Give an erased player's seat a neutral name, and withdraw it if the match is running.

    The caller has locked the match.
    """
    match = matches.load(connection, match_id, even_if_deleted=True)
    if not match.progress.is_over:
        seated = entrants.load_all(connection, match_id)
        if withdrawal := match.withdrawal_of(entrant, Role.ENTRANT, seated, now):
            withdraw(connection, match_id, withdrawal, now)
    series.remove_name(connection, match_id, entrant.name_key)
    rename_seat(connection, match_id, entrant.erased(neutral_name_in(connection, match_id)))


def neutral_name_in(connection: Connection, match_id: str) -> str:
    """Return a neutral name that no seat of the match has, and no line of its series."""
    named = (tables.entrants, tables.earlier_wins)
    taken = union(*(select(table.c.name_key).filter_by(match_id=match_id) for table in named))
    return free_neutral_name(set(connection.scalars(taken)))


def save_ended(connection: Connection, ended: Mapping[int, GameState]) -> None:
    """Store games that have just ended, keyed by row number, and add them to the standings."""
    games.save_progress(connection, ended)
    entrants.count_ended(connection, ended.values())


def load_page(connection: Connection, match_id: str, after: int) -> Page:
    """Load a page of an ended match's games, ordered by round and then by seat.

    `after` is the round and the seat of the previous page's last game, packed into one number.
    """
    last_round, last_seat = divmod(after, SEATS.most + 1)
    query = (
        select(tables.games)
        .filter_by(match_id=match_id)
        .where(tuple_(columns.round, columns.seat) > (last_round, last_seat))
        .order_by(columns.round, columns.seat)
        .limit(PAGE_GAMES + 1)
    )
    found = connection.execute(query).mappings().all()
    rows, turns = [], 0
    for row in found[:PAGE_GAMES]:
        turns += row["turns"]
        if turns > PAGE_GUESSES:
            break
        rows.append(row)
    histories = games.load_histories(connection, [row["number"] for row in rows])
    page = [(games.game_from(row, match_is_over=True), histories[row["number"]]) for row in rows]
    if len(rows) == len(found):
        return Page(page, None)
    return Page(page, rows[-1]["round"] * (SEATS.most + 1) + rows[-1]["seat"])


def remove_part(connection: Connection, match_id: str, now: float) -> bool:
    """Remove some of a match's games, and at last the match. Return True when done."""
    try:
        match = matches.load(connection, match_id, lock=True, even_if_deleted=True)
    except MatchNotFound:
        return True
    if not match.progress.is_deleted:
        # Mark it deleted at once, so that nobody can play, read or rematch a half-removed match.
        matches.save_progress(connection, [end(connection, match, now)._replace(is_deleted=True)])
        matches.unlink_rematch(connection, match_id)
    if is_empty := games.remove_part(connection, columns.match_id, match_id):
        REMOVE_MATCH.run(connection, [{"id": match_id}])
    return is_empty
