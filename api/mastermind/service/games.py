"""Starting, playing, resigning and removing a game."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple

from mastermind.domain.game import GameState, Outcome
from mastermind.domain.keys import hash_key
from mastermind.domain.refusals import Refusal, Unavailable
from mastermind.domain.scoring import Turn
from mastermind.domain.secret import Secret
from mastermind.service import transactions
from mastermind.service.bootstrap import Service
from mastermind.service.histories import PAGE_TURNS
from mastermind.storage.connections.database import Transaction
from mastermind.storage.records import accounts, belongings, games
from mastermind.storage.records.locked_games import LockedGames


class Move(NamedTuple):
    game_id: str
    guess: str
    key: str | None
    expected_turn: int | None
    made_at: float


class TakenGame(NamedTuple):
    """Someone's game in a contest, with the first page of its turns."""

    game: GameState
    turns: list[Turn]
    is_new: bool  # or else they had taken it before


async def start(service: Service, secret: Secret) -> GameState:
    return await service.store.writer.batched(games.add, GameState.start(secret, service.clock()))


async def start_for_player(
    service: Service, secret: Secret, player_key: str, retry_key: str | None
) -> tuple[GameState, list[Turn]]:
    """Start a game, or return the one that this idempotency key started, as `load` does."""
    key_hash = retry_key and hash_key(retry_key)[:32]  # short, however long the key is

    def start_once(transaction: Transaction) -> tuple[GameState, list[Turn]]:
        account = accounts.lock(transaction, player_key)
        if key_hash and (first := belongings.find_game(transaction, account, key_hash)):
            first.check_repeated_start(secret)
            return first, games.load_turns(transaction, first, most=PAGE_TURNS)
        game = GameState.start(secret, service.clock())._replace(account=account.number)
        return games.add(transaction, [game], key_hash)[0], []

    return await transactions.write(service, start_once)


async def load_state(service: Service, game_id: str) -> GameState:
    """Load a game without its turns, which costs the same however long it is."""
    return await transactions.read(
        service, lambda transaction: games.load(transaction, game_id, service.clock())
    )


async def load(service: Service, game_id: str, after: int = 0) -> tuple[GameState, list[Turn]]:
    """Load a game with the first page of its turns. `histories.pages` gives the rest."""

    def with_turns(transaction: Transaction) -> tuple[GameState, list[Turn]]:
        game = games.load(transaction, game_id, service.clock())
        return game, games.load_turns(transaction, game, after, PAGE_TURNS)

    return await transactions.read(service, with_turns)


def play(
    service: Service,
    game_id: str,
    guess: str,
    key: str | None = None,
    expected_turn: int | None = None,
) -> Awaitable[Outcome]:
    move = Move(game_id, guess, key, expected_turn, service.clock())
    return transactions.retried(service, lambda: service.store.writer.batched(play_all, move))


def play_all(transaction: Transaction, moves: list[Move]) -> list[Outcome | Refusal]:
    locked = LockedGames(transaction, [(move.game_id, move.key) for move in moves])
    outcomes = [decide(locked, move) for move in moves]
    locked.save()
    return outcomes


def decide(locked: LockedGames, move: Move) -> Outcome | Refusal:
    """Play one move of a batch. A refused move records nothing, so the others are unaffected."""
    try:
        game = locked.game(move.game_id, move.made_at)
        if first := locked.turn_with_key(game.id, move.key):
            return game.replay(first, move.guess)
        earlier = locked.earlier_turns(game.id)
        game, turn = game.play(move.guess, move.made_at, earlier, move.expected_turn)
    except Refusal as refusal:
        return refusal
    locked.record(game, turn, move.key)
    return game.outcome(turn)


async def resign(service: Service, game_id: str) -> tuple[GameState, list[Turn]]:
    """Return the game with the first page of its turns, as `load` does."""

    def give_up(transaction: Transaction) -> tuple[GameState, list[Turn]]:
        locked, now = LockedGames(transaction, [(game_id, None)]), service.clock()
        before = locked.game(game_id, now)
        if (resigned := before.resign(now)) is not before:
            locked.record(resigned)
            locked.save()
        game = games.load(transaction, game_id, now)  # its match may have ended with it
        return game, games.load_turns(transaction, game, most=PAGE_TURNS)

    return await transactions.write(service, give_up)


async def remove(service: Service, game_id: str, precondition: Callable[[GameState], None]) -> None:
    """Remove a game unless `precondition` raises. The game is locked, so it cannot change first."""

    def check_and_remove(transaction: Transaction) -> None:
        locked = LockedGames(transaction, [(game_id, None)])
        game = locked.game(game_id, service.clock())
        game.check_removable()
        precondition(game)
        locked.remove(game)

    await transactions.write(service, check_and_remove)


async def check_health(service: Service) -> None:
    service.store.check_file()
    try:
        await service.store.read(games.probe)
    except Unavailable:
        raise
    except Exception as error:
        raise Unavailable("The database cannot be read.") from error
