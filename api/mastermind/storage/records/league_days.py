"""The days of a league's members, which are counted in the transaction that ends a game.

A transaction that changes a member's days must hold the lock of that member's account.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from sqlalchemy import (
    Connection,
    bindparam,
    case,
    delete,
    exists,
    func,
    insert,
    select,
    true,
    tuple_,
    update,
)

from mastermind.domain.game import GameState
from mastermind.domain.league import Membership
from mastermind.domain.league_days import MemberDay, Totals, first_open_day, merged, recounted
from mastermind.domain.league_standings import Calendar, OpenDay
from mastermind.storage.records.accounts import lock_rows
from mastermind.storage.records.statement import Among, Fields, Query, Write
from mastermind.storage.records.tables import games, league_days, leagues, members

REMOVAL_BATCH_DAYS = 5000
WESTMOST_ZONE = "Etc/GMT+12"  # no league's day closes later than a day there

days, other = league_days.c, league_days.alias("other").c
OWN = days.member == bindparam("member_number")
IN_TABLE = (members.c.league_id == bindparam("league")) & (
    members.c.state != Membership.REMOVED.value
)
latest_day = select(func.max(other.day)).where(other.day <= bindparam("up_to"))

LATEST = Query(
    select(league_days)
    .join_from(members, league_days)
    .where(IN_TABLE)
    .where(days.day == latest_day.where(other.member == members.c.number).scalar_subquery())
)
IS_OVER = case((days.ended_at.is_(None), ~exists().where(games.c.id == days.game_id)), else_=true())
OPEN = Query(
    select(league_days, IS_OVER.label("is_over"))
    .join_from(members, league_days)
    .where(IN_TABLE, days.day.between(bindparam("first"), bindparam("last")))
)
own_latest_day = latest_day.where(other.member == bindparam("member_number")).scalar_subquery()
FROM_LATEST = Query(select(league_days).where(OWN, days.day >= func.coalesce(own_latest_day, 0)))
RECENT = Query(
    select(league_days, members.c.league_id, members.c.account, leagues.c.time_zone)
    .join_from(members, league_days)
    .join(leagues)
    .where(Among(members.c.account, "accounts"), Among(members.c.league_id, "leagues"))
    .where(days.day >= bindparam("first"))
    .order_by(days.member, days.day)
    # While two players are being merged, their games end under the locks of different accounts.
    .with_for_update(of=league_days)
)
ADD = Write(insert(league_days))
UPDATE = Write(update(league_days).where(OWN, days.day == bindparam("day_number")))


def day_from(row: Fields) -> MemberDay:
    earlier = Totals(row["earlier_points"], row["earlier_played"], row["earlier_solved"])
    return MemberDay(
        row["day"], row["game_id"], row["ended_at"], row["points"], earlier, row["earlier_streak"]
    )


def values_of(day: MemberDay) -> dict[str, object]:
    return {
        "game_id": day.game_id,
        "ended_at": day.ended_at,
        "points": day.points,
        "earlier_points": day.earlier.points,
        "earlier_played": day.earlier.played,
        "earlier_solved": day.earlier.solved,
        "earlier_streak": day.earlier_streak,
    }


def insert_days(connection: Connection, member: int, new: Iterable[MemberDay]) -> None:
    ADD.run(connection, [{"member": member, "day": day.day} | values_of(day) for day in new])


def update_days(connection: Connection, changed: Iterable[tuple[int, MemberDay]]) -> None:
    rows = [{"member_number": n, "day_number": day.day} | values_of(day) for n, day in changed]
    UPDATE.run(connection, rows)


def load_latest(connection: Connection, league_id: str, up_to: int) -> dict[int, MemberDay]:
    """Return each member's latest day up to `up_to`, keyed by member number."""
    rows = LATEST.all(connection, league=league_id, up_to=up_to)
    return {row["member"]: day_from(row) for row in rows}


def load_open(
    connection: Connection, league_id: str, calendar: Calendar
) -> dict[int, dict[int, OpenDay]]:
    """Return the games whose results are not final yet, keyed by member and then by day."""
    found: dict[int, dict[int, OpenDay]] = defaultdict(dict)
    first, last = calendar.first_open_day, calendar.today
    for row in OPEN.all(connection, league=league_id, first=first, last=last):
        found[row["member"]][row["day"]] = OpenDay(day_from(row), bool(row["is_over"]))
    return found


def take(connection: Connection, member: int, game: GameState) -> str:
    """Record `game` as the member's game of its day, unless they have one. Return its id."""
    assert game.own_day is not None
    new = MemberDay(game.own_day.toordinal(), game.id)
    # This finds later days only if another worker's clock is ahead of ours.
    found = FROM_LATEST.all(connection, member_number=member, up_to=new.day)
    stored = {row["day"]: day_from(row) for row in found}
    if new.day in stored:
        return stored[new.day].game_id
    counted = recounted([*stored.values(), new])
    insert_days(connection, member, [day for day in counted if day.day == new.day])
    update_days(connection, [(member, day) for day in counted if day.day > new.day])
    return game.id


def count_ended(connection: Connection, ended: Iterable[GameState]) -> None:
    """Add games that have just ended to their leagues' tables."""
    in_leagues = sorted((game for game in ended if game.league_id), key=lambda g: g.changed_at)
    if not in_leagues:
        return
    locked = lock_rows(connection, list({game.account for game in in_leagues if game.account}))
    # During a merge, the member may already have moved to the new account while the game has not.
    heirs: dict[int | None, int] = {n: row["merged_into"] or n for n, row in locked.items()}
    rows = RECENT.all(
        connection,
        accounts=list({*locked, *heirs.values()}),
        leagues=list({game.league_id for game in in_leagues}),
        first=first_open_day(in_leagues[0].changed_at, WESTMOST_ZONE),
    )
    lines = {(row["league_id"], row["account"]): row for row in rows}
    stored: dict[int, list[MemberDay]] = defaultdict(list)
    for row in rows:
        stored[row["member"]].append(day_from(row))
    counted: dict[int, Sequence[MemberDay]] = dict(stored)
    for game in in_leagues:
        own = lines.get((game.league_id, game.account))
        if line := own or lines.get((game.league_id, heirs.get(game.account))):
            member, zone = line["member"], line["time_zone"]
            counted[member] = recounted(day.after_end_of(game, zone) for day in counted[member])
    update_days(
        connection,
        [(n, day) for n, recent in counted.items() for day in recent if day not in stored[n]],
    )


def merge(connection: Connection, dropped: int, kept: int) -> None:
    """Give the member `kept` the days of both, with one game for each day."""
    of_both = days.member.in_([dropped, kept])
    rows = connection.execute(select(league_days).where(of_both)).mappings().all()
    connection.execute(delete(league_days).where(of_both))
    insert_days(connection, kept, merged([day_from(row) for row in rows]))


def remove_some(connection: Connection, league_id: str) -> bool:
    """Remove one batch of a league's days. Return True if more may be left."""
    found = select(other.member, other.day).join(members).where(members.c.league_id == league_id)
    some = tuple_(days.member, days.day).in_(found.limit(REMOVAL_BATCH_DAYS))
    return connection.execute(delete(league_days).where(some)).rowcount == REMOVAL_BATCH_DAYS
