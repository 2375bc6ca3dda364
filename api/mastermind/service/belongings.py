"""Listing a player's games and contests, and adopting those that were begun without a key."""

from contextlib import suppress
from functools import partial
from typing import NamedTuple

from mastermind.domain.account import Account
from mastermind.domain.game import Status
from mastermind.domain.keys import is_key_for
from mastermind.domain.refusals import MatchNotFound, NotEntrant, NotOwner, PartOfMatch
from mastermind.service import transactions
from mastermind.service.bootstrap import Service
from mastermind.service.matches import lock_current
from mastermind.storage.connections.database import Transaction
from mastermind.storage.records import (
    accounts,
    attempts,
    belongings,
    challenges,
    entrants,
    games,
    matches,
    rounds,
    series,
)
from mastermind.storage.records.locked_games import LockedGames


class Contests(NamedTuple):
    challenges: list[belongings.OwnChallenge]
    matches: list[belongings.OwnMatch]
    leagues: list[belongings.OwnLeague]
    has_more: bool


async def list_games(
    service: Service, key: str, status: Status | None, before: int | None, limit: int
) -> belongings.GamePage:
    def load_page(transaction: Transaction) -> belongings.GamePage:
        account, now = accounts.load(transaction, key), service.clock()
        belongings.check_deadlines(transaction, account, now)
        return belongings.load_games(transaction, account, status, before, limit, now)

    return await transactions.read(service, load_page)


async def list_contests(service: Service, key: str, skipped: int, limit: int) -> Contests:
    """Return up to `limit` contests of each kind, after the latest `skipped` of that kind."""

    def load_page(transaction: Transaction) -> Contests:
        account = accounts.load(transaction, key)
        own_challenges = belongings.load_challenges(transaction, account, skipped, limit + 1)
        own_matches = belongings.load_matches(transaction, account, skipped, limit + 1)
        for own in own_matches:
            own.match.progress.check_deadline(service.clock())
        own_leagues = belongings.load_leagues(transaction, account, skipped, limit + 1)
        has_more = max(len(own_challenges), len(own_matches), len(own_leagues)) > limit
        return Contests(own_challenges[:limit], own_matches[:limit], own_leagues[:limit], has_more)

    # The database sorts all of the player's contests, and a bot may have very many.
    return await transactions.read(service, load_page, is_long=True)


def is_unclaimed(holder: int | None, account: Account) -> bool:
    """Whether something belongs to no player yet. Raises NotOwner if it is another player's."""
    if holder not in (None, account.number):
        raise NotOwner("This belongs to another player; merge the two players to bring it here.")
    return holder is None


async def adopt_game(service: Service, key: str, game_id: str) -> None:
    def adopt(transaction: Transaction) -> None:
        game = LockedGames(transaction, [(game_id, None)]).game(game_id, service.clock())
        if game.round:
            raise PartOfMatch("This game is a round of a match; adopt its seat, with its key.")
        challenge = game.challenge_id and challenges.load(transaction, game.challenge_id, lock=True)
        account = accounts.lock(transaction, key)
        if not is_unclaimed(game.account, account):
            return
        game = game._replace(account=account.number)
        if challenge:
            game = game._replace(own_day=challenge.own_day(game.created_at, account))
            attempts.add_adopted(transaction, game)
        games.adopt(transaction, [game])

    await transactions.write(service, adopt)


async def adopt_challenge(service: Service, key: str, id: str, owner_key: str) -> None:
    def adopt(transaction: Transaction) -> None:
        challenge = challenges.load_to_change(transaction, id)
        if not is_key_for(challenge.owner_key_hash or "", owner_key):
            raise NotOwner("This is not the challenge's owner_key.")
        account = accounts.lock(transaction, key)
        if is_unclaimed(challenge.owner_account, account):
            challenges.set_owner(transaction, id, account.number)

    await transactions.write(service, adopt)


async def adopt_match(service: Service, key: str, id: str, match_key: str) -> None:
    """`match_key` is the owner's key, or an entrant's. It is adopted in the rematches too."""

    def adopt(transaction: Transaction, id: str, with_wins: bool) -> None:
        match, _ = lock_current(service, transaction, id)
        account = accounts.lock(transaction, key)
        if is_key_for(match.owner_key_hash, match_key):
            if is_unclaimed(match.owner_account, account):
                matches.replace_owner(transaction, id, None, account.number)
        elif entrant := entrants.find_by_key(transaction, id, match_key):
            if is_unclaimed(entrant.account, account):
                rounds.adopt_seat(transaction, id, entrant, account)
                if with_wins:
                    series.adopt_wins(transaction, id, entrant.name_key, account.number)
        else:
            raise NotEntrant("This is neither the match's owner_key nor one of its entrant keys.")

    await transactions.write(service, partial(adopt, id=id, with_wins=True))
    unclaimed = partial(matches.unclaimed_rematches, id=id, key=match_key)
    for rematch_id in await service.store.read(unclaimed):
        with suppress(MatchNotFound, NotOwner):  # it was deleted or adopted since we looked
            await transactions.write(service, partial(adopt, id=rematch_id, with_wins=False))
