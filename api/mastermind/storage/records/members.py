"""A league's members, to and from rows. The caller holds the league's lock to change them."""

from sqlalchemy import Connection, bindparam, delete, func, insert, select, update

from mastermind.domain.account import Account
from mastermind.domain.league import Member, Membership, merged_member
from mastermind.domain.league_standings import Calendar, Record
from mastermind.domain.names import free_neutral_name, name_key
from mastermind.storage.records import league_days
from mastermind.storage.records.statement import Fields, Query
from mastermind.storage.records.tables import members

IS_REMOVED = members.c.state == Membership.REMOVED.value
IN_LEAGUE = select(members).filter_by(league_id=bindparam("league"))
IN_TABLE = Query(IN_LEAGUE.where(~IS_REMOVED).order_by(members.c.number))
WITH_ACCOUNT = Query(IN_LEAGUE.filter_by(account=bindparam("account")))
WITH_NAME = Query(
    IN_LEAGUE.filter_by(name_key=bindparam("name")).order_by(IS_REMOVED, members.c.number).limit(1)
)
COUNTS = (
    select(members.c.state, func.count())
    .filter_by(league_id=bindparam("league"))
    .group_by(members.c.state)
)
ADD = insert(members).returning(members.c.number)


def member_from(row: Fields) -> Member:
    state = Membership(row["state"])
    return Member(row["number"], row["account"], row["player"], row["name_key"], state)


def find(connection: Connection, league_id: str, account: int | None) -> Member | None:
    row = WITH_ACCOUNT.first(connection, league=league_id, account=account) if account else None
    return None if row is None else member_from(row)


def find_named(connection: Connection, league_id: str, player: str) -> Member | None:
    """Find the member with this name in any case or spacing, or else a removed one who had it."""
    row = WITH_NAME.first(connection, league=league_id, name=name_key(player))
    return None if row is None else member_from(row)


def count(connection: Connection, league_id: str) -> dict[Membership, int]:
    rows = connection.execute(COUNTS, {"league": league_id})
    return {Membership(state): number for state, number in rows}


def add(connection: Connection, league_id: str, account: Account, player: str) -> Member:
    row = {"league_id": league_id, "account": account.number, "state": Membership.ACTIVE.value}
    row |= {"player": player, "name_key": name_key(player)}
    return member_from(row | {"number": connection.execute(ADD, row).scalar_one()})


def save(connection: Connection, member: Member) -> None:
    row = member._asdict() | {"state": member.state.value}
    connection.execute(update(members).filter_by(number=row.pop("number")).values(row))


def load_records(connection: Connection, league_id: str, calendar: Calendar) -> list[Record]:
    """Load all that the league's table needs, in the order in which the members joined."""
    days = set(calendar.checkpoints)
    latest = {day: league_days.load_latest(connection, league_id, day) for day in days}
    open_days = league_days.load_open(connection, league_id, calendar)
    at_checkpoints = [latest[day] for day in calendar.checkpoints]
    return [
        Record(
            member_from(row),
            tuple(found.get(row["number"]) for found in at_checkpoints),
            open_days[row["number"]],
        )
        for row in IN_TABLE.all(connection, league=league_id)
    ]


def merge(connection: Connection, league_id: str, gone: int, kept: Account) -> None:
    """Give the line of the account `gone` to `kept`. If both have one, make the two lines one."""
    moving, staying = find(connection, league_id, gone), find(connection, league_id, kept.number)
    if moving and staying:
        member = merged_member(moving, staying, kept)
        dropped = staying if member.number == moving.number else moving
        league_days.merge(connection, dropped.number, member.number)
        connection.execute(delete(members).filter_by(number=dropped.number))
        save(connection, member)
    elif moving:
        save(connection, moving._replace(account=kept.number))


def erase(connection: Connection, league_id: str, account: int) -> None:
    """Leave the player's line in the table under a neutral name, and free their place."""
    if member := find(connection, league_id, account):
        state = member.state if member.state is Membership.REMOVED else Membership.LEFT
        unname(connection, league_id, member._replace(account=None, state=state))


def unname(connection: Connection, league_id: str, member: Member) -> None:
    """Store the member under a neutral name that nobody else in the league has."""
    taken = set(connection.scalars(select(members.c.name_key).filter_by(league_id=league_id)))
    player = free_neutral_name(taken)
    save(connection, member._replace(player=player, name_key=name_key(player)))
