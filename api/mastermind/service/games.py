"""Starting, playing, resigning and removing a game."""

from collections.abc import Awaitable, Callable, Iterable
from typing import NamedTuple

from mastermind.domain.game import GameState, Outcome
from mastermind.domain.keys import hash_key
from mastermind.domain.refusals import AlreadyPlayed, GameNotFound, Refusal, Unavailable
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
    player_key: str | None = None  # a guess needs none, but one that is sent must be known


class Start(NamedTuple):
    game: GameState
    player_key: str | None
    retry_key: str | None  # its hash


class TakenGame(NamedTuple):
    """Someone's game in a contest, with the first page of its turns."""

    game: GameState
    turns: list[Turn]
    is_new: bool  # False if they had taken this game before


def start(
    service: Service, secret: Secret, player_key: str | None = None, retry_key: str | None = None
) -> Awaitable[TakenGame]:
    """Start a game. A player who repeats an idempotency key gets the game that it started."""
    key_hash = retry_key and hash_key(retry_key)[:32]  # short, however long the key is
    request = Start(GameState.start(secret, service.clock()), player_key, key_hash)
    return transactions.retried(service, lambda: service.store.writer.batched(start_all, request))


def start_all(transaction: Transaction, starts: list[Start]) -> list[TakenGame | Refusal]:
    players = accounts.lock_all(transaction, player_keys_of(starts))
    new_games, retry_keys = [], {}
    started: dict[tuple[int, str], GameState] = {}  # in this batch, by player and retry key

    def start_once(game: GameState, player_key: str | None, retry_key: str | None) -> TakenGame:
        if player_key is not None:
            account = accounts.require(players[player_key])
            game = game._replace(account=account.number)
            if retry_key:
                first = belongings.find_game(transaction, account, retry_key)
                first = first or started.setdefault((account.number, retry_key), game)
                if first is not game:
                    first.check_repeated_start(game.secret)
                    turns = games.load_turns(transaction, first, most=PAGE_TURNS)
                    return TakenGame(first, turns, is_new=False)
                retry_keys[game.id] = retry_key
        new_games.append(game)
        return TakenGame(game, [], is_new=True)

    outcomes: list[TakenGame | Refusal] = []
    for request in starts:
        try:
            outcomes.append(start_once(*request))
        except Refusal as refusal:
            outcomes.append(refusal)
    games.add(transaction, new_games, retry_keys)
    return outcomes


def player_keys_of(requests: Iterable[Start | Move]) -> set[str]:
    return {request.player_key for request in requests if request.player_key is not None}


def resume(
    transaction: Transaction, game_id: str, now: float, if_deleted: str | None = None
) -> TakenGame:
    """Load a player's one game in a contest. `if_deleted` is the message for a deleted game."""
    try:
        game = games.load(transaction, game_id, now)
    except GameNotFound:
        raise AlreadyPlayed(if_deleted) from None
    return TakenGame(game, games.load_turns(transaction, game, most=PAGE_TURNS), is_new=False)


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
    player_key: str | None = None,
) -> Awaitable[Outcome]:
    move = Move(game_id, guess, key, expected_turn, service.clock(), player_key)
    return transactions.retried(service, lambda: service.store.writer.batched(play_all, move))


def play_all(transaction: Transaction, moves: list[Move]) -> list[Outcome | Refusal]:
    locked = LockedGames(transaction, [(move.game_id, move.key) for move in moves])
    players = accounts.find_all(transaction, player_keys_of(moves))
    outcomes = [decide(locked, players, move) for move in moves]
    locked.save()
    return outcomes


def decide(locked: LockedGames, players: accounts.Found, move: Move) -> Outcome | Refusal:
    """Play one move of a batch. A refused move records nothing, so the others are unaffected."""
    try:
        if move.player_key is not None:
            accounts.require(players[move.player_key])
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
