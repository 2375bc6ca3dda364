"""Listing what belongs to a player: their games, and the contests that they own or play in."""

from heapq import nlargest
from operator import itemgetter
from typing import Any, NamedTuple

from sqlalchemy import (
    BigInteger,
    BindParameter,
    ColumnElement,
    Connection,
    Select,
    Table,
    Text,
    bindparam,
    literal_column,
    select,
    tuple_,
    union,
)

from mastermind.domain.account import Account
from mastermind.domain.challenge import Challenge
from mastermind.domain.game import GameState, Status
from mastermind.domain.league import League, Membership
from mastermind.domain.match import Match
from mastermind.domain.match_progress import DeadlinePassed
from mastermind.storage.records import attempts, challenges, games, leagues, matches, tables
from mastermind.storage.records.statement import Among, Query

NEWEST = 2**63 - 1  # above every row number

ACCOUNT: BindParameter[int] = bindparam("account")

game = tables.games.c
OWN_GAME = game.account == ACCOUNT
STATUS, BEFORE = bindparam("status", type_=Text), bindparam("before", type_=BigInteger)
NEWEST_FIRST = (
    select(tables.games)
    .where(OWN_GAME)
    .order_by(game.status.desc(), game.number.desc())
    .limit(bindparam("most"))
)
IS_BEFORE = tuple_(game.status, game.number) < tuple_(STATUS, BEFORE)
PAGE_OF_GAMES = {
    "sqlite": Query(NEWEST_FIRST.where(game.status == STATUS, game.number < BEFORE)),
    # This means the same. With `=`, PostgreSQL may go through everyone's games, newest first, to
    # find those of a player who has many. With a range, only the index by player gives the order.
    "postgresql": Query(NEWEST_FIRST.where(game.status >= STATUS, IS_BEFORE)),
}
WITH_RETRY_KEY = Query(
    select(tables.games).where(OWN_GAME, game.retry_key == bindparam("key")).order_by(game.number)
)
OVERDUE_MATCH = Query(
    select(tables.matches.c.id)
    .join_from(tables.games, tables.matches)
    # The status is a literal, so that the database knows that its partial index applies.
    .where(OWN_GAME, game.match_id.is_not(None), game.status == literal_column("'in_progress'"))
    .where(tables.matches.c.ends_at <= bindparam("now"))
    .limit(1)
)
OWN_SEATS = Query(
    select(*tables.entrants.c["match_id", "player"])
    .where(tables.entrants.c.account == ACCOUNT)
    .where(Among(tables.entrants.c.match_id, "ids"))
    .order_by(tables.entrants.c.seat.desc())
)


def latest_contests(table: Table, joined: Select[Any], *more: ColumnElement[Any]) -> Query:
    """Return the query for a page of the contests that a player owns or has `joined`."""
    theirs = union(select(table.c.id).where(table.c.owner_account == ACCOUNT), joined)
    found = select(table, *more).where(table.c.id.in_(theirs))
    if "is_deleted" in table.c:
        found = found.where(~table.c.is_deleted)
    latest = found.order_by(table.c.created_at.desc(), table.c.id)
    return Query(latest.offset(bindparam("skipped")).limit(bindparam("most")))


member = tables.members.c
IS_MEMBER = (member.account == ACCOUNT) & (member.state == Membership.ACTIVE.value)
CHALLENGES = latest_contests(
    tables.challenges, select(tables.attempts.c.challenge_id).filter_by(account=ACCOUNT)
)
MATCHES = latest_contests(
    tables.matches, select(tables.entrants.c.match_id).filter_by(account=ACCOUNT)
)
LEAGUES = latest_contests(
    tables.leagues,
    select(member.league_id).where(IS_MEMBER),
    select(member.player).where(IS_MEMBER, member.league_id == tables.leagues.c.id).label("player"),
)


class GamePage(NamedTuple):
    games: list[GameState]
    last_number: int | None  # the row number at which the page ends, if there are more games


class OwnChallenge(NamedTuple):
    challenge: Challenge
    is_owner: bool
    game_id: str | None


class OwnMatch(NamedTuple):
    match: Match
    is_owner: bool
    player: str | None  # the name on their seat


class OwnLeague(NamedTuple):
    league: League
    is_owner: bool
    player: str | None  # their name in its table, while they are a member


def check_deadlines(connection: Connection, account: Account, now: float) -> None:
    """Raise DeadlinePassed if the player has a game in a match that should have ended by `now`."""
    if row := OVERDUE_MATCH.first(connection, account=account.number, now=now):
        raise DeadlinePassed(row["id"], now)


def find_game(connection: Connection, account: Account, retry_key: str) -> GameState | None:
    row = WITH_RETRY_KEY.first(connection, account=account.number, key=retry_key)
    return None if row is None else games.game_from(row)


def load_games(
    connection: Connection,
    account: Account,
    status: Status | None,
    before: int | None,
    limit: int,
    now: float,
) -> GamePage:
    """Load the player's newest games with a row number below `before`."""
    wanted = {"account": account.number, "before": before or NEWEST, "most": limit + 1}
    # The index is by status first, so that a rare status is found without reading the other games.
    found = [
        row
        for one in ([status] if status else Status)
        for row in PAGE_OF_GAMES[connection.dialect.name].all(
            connection, status=one.value, **wanted
        )
    ]
    rows = nlargest(limit, found, key=itemgetter("number"))
    progress = matches.load_progress(connection, {row["match_id"] for row in rows} - {None})
    page = []
    for row in rows:
        if match := progress.get(row["match_id"]):
            match.check_deadline(now)
        if not (match and match.is_deleted):
            page.append(games.game_from(row, match_is_over=bool(match and match.is_over)))
    return GamePage(page, rows[-1]["number"] if len(found) > limit else None)


def load_challenges(
    connection: Connection, account: Account, skipped: int, limit: int
) -> list[OwnChallenge]:
    rows = CHALLENGES.all(connection, account=account.number, skipped=skipped, most=limit)
    found = [challenges.challenge_from(row) for row in rows]
    game_ids = attempts.counted_games(connection, account.number, [one.id for one in found])
    return [
        OwnChallenge(one, one.owner_account == account.number, game_ids.get(one.id, [None])[0])
        for one in found
    ]


def load_matches(
    connection: Connection, account: Account, skipped: int, limit: int
) -> list[OwnMatch]:
    rows = MATCHES.all(connection, account=account.number, skipped=skipped, most=limit)
    found = [matches.match_from(row) for row in rows]
    seats = OWN_SEATS.all(connection, account=account.number, ids=[one.id for one in found])
    names = {row["match_id"]: row["player"] for row in seats}  # the earliest seat comes last
    return [OwnMatch(one, one.owner_account == account.number, names.get(one.id)) for one in found]


def load_leagues(
    connection: Connection, account: Account, skipped: int, limit: int
) -> list[OwnLeague]:
    return [
        OwnLeague(leagues.league_from(row), row["owner_account"] == account.number, row["player"])
        for row in LEAGUES.all(connection, account=account.number, skipped=skipped, most=limit)
    ]
