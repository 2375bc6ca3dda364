"""Completing a merge or an erasure, in transactions that are short however much the player has.

Both take effect at once: a merge moves the keys, and an erasure marks the account. The player's
other rows are then moved or removed in parts. A request that the player makes meanwhile first helps
to finish that work.
"""

from collections.abc import Callable, Sequence
from functools import partial

from sqlalchemy import Connection, bindparam, delete, select, union, update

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
from mastermind.storage.records.referrers import referrers
from mastermind.storage.records.statement import Query, Write

MATCHES_PER_PART = 10
ATTEMPTS_PER_PART = 1000

# Each step does a part of its work, and returns True when it has nothing left to do.
Step = Callable[[], bool]

IN_MATCHES = (
    tables.entrants.c.account,
    tables.matches.c.owner_account,
    tables.earlier_wins.c.account,
)
LEAGUE_OF = Query(
    select(tables.members.c.league_id).filter_by(account=bindparam("account")).limit(1)
)
CHALLENGES_OF = Query(
    select(tables.attempts.c.challenge_id)
    .filter_by(account=bindparam("account"))
    .limit(ATTEMPTS_PER_PART)
)
REMOVE_ACCOUNT = Write(delete(tables.accounts).filter_by(number=bindparam("account")))


def unsettled(connection: Connection) -> Sequence[int]:
    """Return the accounts whose merge or erasure was interrupted."""
    columns = tables.accounts.c
    merging = select(columns.merged_into).where(columns.merged_into.is_not(None))
    return connection.scalars(union(merging, select(columns.number).where(columns.is_erased))).all()


def settle_part(connection: Connection, number: int, now: float) -> bool:
    """Do the next part of this account's merge or erasure. Return True when all is done."""
    (gone,) = referrers(tables.accounts.c.merged_into).first(connection, number, most=1) or [None]
    locked = accounts.lock_rows(connection, [number, gone or number])
    if gone in locked:
        kept = Account(number, locked[number]["name"], locked[number]["time_zone"])
        steps = merge_steps(connection, gone, kept)
    elif number in locked and locked[number]["is_erased"]:
        gone, steps = number, erasure_steps(connection, number, now)
    else:
        return gone is None
    # The order of the steps matters. A rematch or a round copies its player from a seat, and a game
    # that ends adds to the statistics. So seats come before games, and games before statistics.
    # Then no new row can appear for a step that has finished.
    if is_done := all(step() for step in steps):
        REMOVE_ACCOUNT.run(connection, [{"account": gone}])
    return is_done


def merge_steps(connection: Connection, gone: int, player: Account) -> list[Step]:
    kept = player.number

    def move_seats(match: Match) -> None:
        entrants.replace_account(connection, match.id, gone, kept)
        matches.replace_owner(connection, match.id, gone, kept)
        matches.note_whether_owner_plays(connection, match.id)
        series.replace_account(connection, match.id, gone, kept)

    def move_attempts() -> bool:
        if ids := [row["challenge_id"] for row in CHALLENGES_OF.all(connection, account=gone)]:
            in_part = update(tables.attempts).where(tables.attempts.c.challenge_id.in_(ids))
            connection.execute(in_part.filter_by(account=gone).values(account=kept))
            attempts.drop_later_lines(connection, kept, ids)
        return len(ids) < ATTEMPTS_PER_PART

    return [
        partial(change_matches, connection, gone, move_seats),
        partial(change_league, connection, gone, partial(members.merge, gone=gone, kept=player)),
        partial(referrers(tables.leagues.c.owner_account).reassign_part, connection, gone, kept),
        partial(referrers(tables.challenges.c.owner_account).reassign_part, connection, gone, kept),
        partial(referrers(tables.games.c.account).reassign_part, connection, gone, kept),
        move_attempts,
        partial(referrers(tables.played_games.c.account).reassign_part, connection, gone, kept),
        partial(referrers(tables.board_tallies.c.account).remove_part, connection, gone),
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

    return [
        partial(change_matches, connection, number, leave_match),
        partial(change_league, connection, number, partial(members.erase, account=number)),
        partial(referrers(tables.leagues.c.owner_account).reassign_part, connection, number, None),
        partial(
            referrers(tables.challenges.c.owner_account).reassign_part, connection, number, None
        ),
        partial(games.remove_part, connection, tables.games.c.account, number),
        partial(referrers(tables.attempts.c.account).remove_part, connection, number),
        partial(referrers(tables.played_games.c.account).remove_part, connection, number),
        partial(referrers(tables.board_tallies.c.account).remove_part, connection, number),
    ]


def change_matches(connection: Connection, account: int, change: Callable[[Match], None]) -> bool:
    """Lock some of the matches that refer to the account, and call `change` for each."""
    for column in IN_MATCHES:  # each of these tables has the match's id first in its key
        if ids := referrers(column).first(connection, account, MATCHES_PER_PART):
            for id in matches.load_progress(connection, ids, lock=True):
                change(matches.load(connection, id, even_if_deleted=True))
            if referrers(column).exist(connection, account):
                return False
    return True


def change_league(
    connection: Connection, account: int, change: Callable[[Connection, str], None]
) -> bool:
    """Lock one of the leagues in which the account has a line, and call `change` for it."""
    row = LEAGUE_OF.first(connection, account=account)
    if row and leagues.try_to_lock(connection, row["league_id"]):
        change(connection, row["league_id"])
    return LEAGUE_OF.first(connection, account=account) is None
