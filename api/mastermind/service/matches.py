"""Setting up, joining, playing, leaving, ending and removing a match."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple, Self

from mastermind.domain.account import SentKeys
from mastermind.domain.entrant import Entrant
from mastermind.domain.ids import new_id
from mastermind.domain.keys import hash_key
from mastermind.domain.match import Match
from mastermind.domain.match_series import SeriesLine, carried_over, series
from mastermind.domain.match_settings import MatchSettings
from mastermind.domain.match_standings import LatestRound, Seats, Standing, rank, winners
from mastermind.domain.refusals import InvalidRequest, NameTaken, NotEntrant
from mastermind.domain.wording import quote
from mastermind.service import transactions
from mastermind.service.bootstrap import Service
from mastermind.service.games import TakenGame
from mastermind.storage.connections.database import Transaction
from mastermind.storage.records import accounts, entrants, games, matches, rounds
from mastermind.storage.records import series as stored_series


class MatchView(NamedTuple):
    """What anyone may see of a match."""

    match: Match
    players: list[str]  # in the order of their seats
    standings: list[Standing]
    winners: list[Entrant]
    series: list[SeriesLine]

    @classmethod
    def of(cls, match: Match, seats: Seats, earlier_wins: Sequence[SeriesLine] = ()) -> Self:
        seats = sorted(seats, key=lambda seat: seat[0].seat)
        seated, won = [entrant for entrant, _ in seats], winners(match, seats)
        players = [entrant.player for entrant in seated]
        return cls(match, players, rank(match, seats), won, series(earlier_wins, seated, won))


class Ticket(NamedTuple):
    """An entrant's name with their key, which is shown only once."""

    player: str
    entrant_key: str


class Part(NamedTuple):
    """The part that a caller has in a match: its owner, an entrant, both or neither."""

    is_owner: bool
    entrant: Entrant | None
    game_id: str | None  # of the latest round that they took


def load_current(service: Service, transaction: Transaction, id: str) -> Match:
    """Load a match. Raises DeadlinePassed if it should have ended by now."""
    match = matches.load(transaction, id)
    match.progress.check_deadline(service.clock())
    return match


def lock_current(service: Service, transaction: Transaction, id: str) -> tuple[Match, float]:
    """Lock a match to change it.

    Also return the current time, which was checked against the deadline.
    """
    match, now = matches.load(transaction, id, lock=True), service.clock()
    match.progress.check_deadline(now)
    return match, now


def views_of(transaction: Transaction, found: Sequence[Match]) -> Iterator[MatchView]:
    seats = entrants.load_seats(transaction, found)
    earlier_wins = stored_series.load(transaction, seats.keys())
    for match in found:
        yield MatchView.of(match, seats[match.id], earlier_wins[match.id])


def view_of(transaction: Transaction, match: Match) -> MatchView:
    return next(views_of(transaction, [match]))


async def create(
    service: Service, settings: MatchSettings, roster: Sequence[str], player_key: str | None
) -> tuple[MatchView, str, list[Ticket]]:
    """Return the match, its owner's key, and a ticket for each name on the roster."""
    owner_key, tickets = new_id(), [Ticket(player, new_id()) for player in roster]
    seated = [Entrant.new(n, player, hash_key(key)) for n, (player, key) in enumerate(tickets, 1)]
    match = Match.create(settings, bool(roster), hash_key(owner_key), service.clock())

    def store(transaction: Transaction) -> Match:
        owner = accounts.lock_caller(transaction, SentKeys(player=player_key))
        owned = replace(match, owner_account=owner.account_number)
        matches.add(transaction, owned)
        entrants.add(transaction, owned.id, seated)
        return owned

    no_round = LatestRound(replies=[] if settings.show_replies else None)
    seats = [(entrant, no_round) for entrant in seated]
    return MatchView.of(await transactions.write(service, store), seats), owner_key, tickets


async def load_state(service: Service, id: str) -> Match:
    """Load a match without its standings, which costs the same however large it is."""
    return await transactions.read(
        service, lambda transaction: load_current(service, transaction, id)
    )


async def load(service: Service, id: str) -> MatchView:
    return await transactions.read(
        service, lambda transaction: view_of(transaction, load_current(service, transaction, id))
    )


async def load_part(service: Service, id: str, keys: SentKeys) -> Part:
    def find(transaction: Transaction) -> Part:
        match = load_current(service, transaction, id)
        caller = accounts.load_caller(transaction, keys)
        entrant, game_id = entrants.find(transaction, id, caller), None
        if entrant and entrant.rounds_taken:
            game_id = rounds.load(transaction, match, entrant.seat, entrant.rounds_taken).id
        return Part(match.is_owned_by(caller), entrant, game_id)

    return await transactions.read(service, find)


async def join(
    service: Service,
    id: str,
    player: str | None,
    pattern: str | None,
    player_key: str | None,
    retry_key: str | None,
) -> Ticket:
    def take_seat(transaction: Transaction) -> Ticket:
        match, now = lock_current(service, transaction, id)
        caller = accounts.lock_caller(transaction, SentKeys(player=player_key))
        own_seat = entrants.find(transaction, id, caller) if caller.account else None
        name = own_seat.player if own_seat else caller.name(player)
        if name is None:
            raise InvalidRequest(
                'The field "player" is required: your name in the standings, in any script.',
                "player",
            )
        key = (
            match.key_for_player(player_key)
            if player_key
            else match.key_for_joining(name, retry_key)
        )
        entrant = entrants.find_by_key(transaction, id, key)
        if entrant and caller.account and entrant.account != caller.account.number:
            key = new_id()  # the seat's player revoked this key, and a new player now has it
        elif entrant:
            match.check_repeated_join(entrant, pattern)
            return Ticket(entrant.player, key)
        if own_seat:  # it was taken with another key, so its entrant key cannot be derived
            raise NameTaken(
                f"You have a seat in this match already, as {quote(name)}; "
                "take its round with your player key."
            )
        entrant = match.admit(name, key, pattern, entrants.load_all(transaction, id))
        entrants.add(transaction, id, [entrant._replace(account=caller.account_number)])
        matches.save_progress(transaction, [match.progress.after_activity(now, seated=1)])
        return Ticket(entrant.player, key)

    return await transactions.write(service, take_seat)


async def take_round(service: Service, id: str, keys: SentKeys, asked: int | None) -> TakenGame:
    def take(transaction: Transaction) -> TakenGame:
        match, now = lock_current(service, transaction, id)
        caller = accounts.lock_caller(transaction, keys)
        entrant = entrants.find(transaction, id, caller)
        if entrant is None:
            raise NotEntrant
        if caller.account and entrant.account is None:
            entrant = rounds.adopt_seat(transaction, id, entrant, caller.account)
            match = matches.load(transaction, id)
        if number := match.round_to_resume(entrant, asked):
            if match.gains_time_by_resuming(entrant):
                matches.save_progress(transaction, [match.progress.after_activity(now)])
            game = rounds.load(transaction, match, entrant.seat, number)
            return TakenGame(game, games.load_turns(transaction, game), is_new=False)
        rival = entrants.find_rival(transaction, id, entrant) if match.settings.duel else None
        game = match.start_round(entrant, asked, now, rival)
        assert game.round is not None
        games.add(transaction, [game])
        entrants.take_round(transaction, game.round)
        matches.save_progress(transaction, [match.progress.after_activity(now)])
        return TakenGame(game, [], is_new=True)

    return await transactions.write(service, take)


async def withdraw(service: Service, id: str, keys: SentKeys, player: str | None) -> MatchView:
    def leave(transaction: Transaction) -> MatchView:
        match, now = lock_current(service, transaction, id)
        caller, seated = accounts.load_caller(transaction, keys), entrants.load_all(transaction, id)
        if withdrawal := match.withdraw(caller, player, seated, now):
            winning = view_of(transaction, match).winners if match.rematch_id else []
            if any(winner.seat == withdrawal.entrant.seat for winner in winning):
                stored_series.revoke_win(transaction, id, withdrawal.entrant)
            rounds.withdraw(transaction, id, withdrawal, now)
        return view_of(transaction, matches.load(transaction, id))

    return await transactions.write(service, leave)


async def start(service: Service, id: str, keys: SentKeys) -> MatchView:
    def start_now(transaction: Transaction) -> MatchView:
        match, now = lock_current(service, transaction, id)
        match.check_owner(accounts.load_caller(transaction, keys))
        matches.save_progress(transaction, [match.started_by_owner(now)])
        return view_of(transaction, matches.load(transaction, id))

    return await transactions.write(service, start_now)


async def end(service: Service, id: str, keys: SentKeys) -> MatchView:
    def end_now(transaction: Transaction) -> MatchView:
        match, now = lock_current(service, transaction, id)
        match.check_owner(accounts.load_caller(transaction, keys))
        rounds.end(transaction, match, now)
        return view_of(transaction, matches.load(transaction, id))

    return await transactions.write(service, end_now)


async def export(service: Service, id: str, after: int) -> rounds.Page:
    def load_page(transaction: Transaction) -> rounds.Page:
        load_current(service, transaction, id).check_over("read its games")
        return rounds.load_page(transaction, id, after)

    return await transactions.read(service, load_page)


async def rematch(
    service: Service, id: str, keys: SentKeys, open_seats: bool
) -> tuple[MatchView, bool]:
    """Return the rematch, and whether this call made it."""

    def find_or_make(transaction: Transaction) -> tuple[MatchView, bool]:
        match, now = lock_current(service, transaction, id)
        caller = accounts.load_caller(transaction, keys)
        if not match.is_owned_by(caller) and entrants.find(transaction, id, caller) is None:
            raise NotEntrant
        if match.rematch_id:
            return view_of(transaction, load_current(service, transaction, match.rematch_id)), False
        again, roster = match.rematch(entrants.load_all(transaction, id), caller, open_seats, now)
        matches.add(transaction, again)
        entrants.add(transaction, again.id, roster)
        stored_series.add(transaction, again.id, carried_over(view_of(transaction, match).series))
        matches.link_rematch(transaction, id, again.id)
        return view_of(transaction, again), True

    return await transactions.write(service, find_or_make)


async def remove(
    service: Service, id: str, keys: SentKeys, precondition: Callable[[Match], None]
) -> None:
    """Remove a match in short transactions, so that a large one does not delay guesses."""

    def check_and_remove_part(transaction: Transaction) -> bool:
        match = matches.load(transaction, id, lock=True, even_if_deleted=True)
        match.check_owner(accounts.load_caller(transaction, keys))
        if not match.progress.is_deleted:  # if it is, this call resumes an interrupted removal
            match.progress.check_deadline(service.clock())
            precondition(match)
        return remove_part(transaction)

    def remove_part(transaction: Transaction) -> bool:
        return rounds.remove_part(transaction, id, service.clock())

    if not await transactions.write(service, check_and_remove_part):
        await transactions.write_in_parts(service, remove_part)
