"""Setting up, playing, reading, leaving and removing a league."""

from collections.abc import Callable
from datetime import date
from functools import partial
from typing import NamedTuple

from mastermind.domain.account import Account, Caller, SentKeys
from mastermind.domain.ids import new_id
from mastermind.domain.league import (
    League,
    Member,
    Membership,
    check_name_is_free,
    check_room,
    name_for_joining,
)
from mastermind.domain.league_standings import Calendar, Period, Standing, rank, sealed_days
from mastermind.domain.rules import Rules
from mastermind.service import transactions
from mastermind.service.bootstrap import Service
from mastermind.service.games import TakenGame, resume
from mastermind.storage.connections.database import Transaction
from mastermind.storage.records import accounts, games, league_days, leagues, members


class LeagueView(NamedTuple):
    """What one caller may see of a league."""

    league: League
    period: Period
    calendar: Calendar
    sealed_days: list[int]
    standings: list[Standing]
    is_owner: bool
    player: str | None  # the caller's name in the table
    game_id: str | None  # the caller's game of today


def view_of(
    transaction: Transaction,
    league: League,
    caller: Caller,
    now: float,
    period: Period = Period.WEEK,
    within: date | None = None,
) -> LeagueView:
    calendar = Calendar.of(league, period, within, now)
    records = members.load_records(transaction, league.id, calendar)
    by_account = {record.member.account: record for record in records}
    own = by_account.get(caller.account.number) if caller.account else None
    today = own.open_days.get(calendar.today) if own else None
    sealed = sealed_days(calendar, own)
    return LeagueView(
        league,
        period,
        calendar,
        sealed,
        standings=rank(league, calendar, records, sealed),
        is_owner=league.is_owned_by(caller),
        player=own.member.player if own else None,
        game_id=today.day.game_id if today else None,
    )


async def create(
    service: Service, rules: Rules, name: str | None, time_zone: str, player_key: str | None
) -> tuple[LeagueView, str]:
    """Return the league and its owner's key."""
    owner_key = new_id()

    def store(transaction: Transaction) -> LeagueView:
        owner = accounts.lock_caller(transaction, SentKeys(owner_key, player_key))
        now = service.clock()
        league = League.create(rules, name, time_zone, owner_key, owner.account_number, now)
        leagues.add(transaction, league)
        return view_of(transaction, league, owner, now)

    return await transactions.write(service, store), owner_key


async def load(
    service: Service, id: str, keys: SentKeys, period: Period, within: date | None
) -> LeagueView:
    def load_table(transaction: Transaction) -> LeagueView:
        league, caller = leagues.load(transaction, id), accounts.load_caller(transaction, keys)
        return view_of(transaction, league, caller, service.clock(), period, within)

    return await transactions.read(service, load_table)


def enrol(transaction: Transaction, id: str, account: Account, player: str | None) -> Member:
    """Return the player's membership, after creating or renewing it if need be."""
    member = members.find(transaction, id, account.number)
    if member is None:
        player = name_for_joining(player, account)
        check_room(members.count(transaction, id), is_returning=False)
        check_name_is_free(members.find_named(transaction, id, player))
        return members.add(transaction, id, account, player)
    member.check_not_removed()
    if member.state is Membership.LEFT:
        check_room(members.count(transaction, id), is_returning=True)
        members.save(transaction, member := member._replace(state=Membership.ACTIVE))
    return member


async def take_game(service: Service, id: str, player_key: str, player: str | None) -> TakenGame:
    """Return the player's game of today, after joining the league if need be."""

    def take(transaction: Transaction) -> TakenGame:
        league = leagues.load(transaction, id, lock=True)
        member = enrol(transaction, id, accounts.lock(transaction, player_key), player)
        game = league.start_game(member, now := service.clock())
        leagues.mark_changed(transaction, id, now)
        if (taken := league_days.take(transaction, member.number, game)) == game.id:
            games.add(transaction, [game])
            return TakenGame(game, [], is_new=True)
        if_deleted = "You have had today's game, and it was deleted; there is a new one tomorrow."
        return resume(transaction, taken, now, if_deleted)

    return await transactions.write(service, take)


async def withdraw(service: Service, id: str, keys: SentKeys, player: str | None) -> LeagueView:
    def leave(transaction: Transaction) -> LeagueView:
        league = leagues.load(transaction, id, lock=True)
        caller, now = accounts.lock_caller(transaction, keys), service.clock()
        own = members.find(transaction, id, caller.account_number)
        named = None if player is None else members.find_named(transaction, id, player)
        members.save(transaction, league.withdraw(caller, player, own, named))
        leagues.mark_changed(transaction, id, now)
        return view_of(transaction, league, caller, now)

    return await transactions.write(service, leave)


async def remove(
    service: Service, id: str, keys: SentKeys, precondition: Callable[[], None]
) -> None:
    """Remove a league in short transactions, so that a large one does not delay guesses."""

    def check_owner(transaction: Transaction) -> None:
        # A league that is marked as deleted is one whose removal was interrupted.
        league = leagues.load(transaction, id, even_if_deleted=True)
        league.check_owner(accounts.load_caller(transaction, keys))

    await transactions.read(service, check_owner)
    precondition()
    await transactions.write_in_parts(service, partial(leagues.remove_part, id=id))
