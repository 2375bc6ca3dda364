"""Starting, playing, resigning and removing a game."""

from time import time
from typing import NamedTuple

from mastermind.domain.game import Game, Outcome, Puzzle
from mastermind.domain.refusals import Refusal, Unavailable
from mastermind.domain.scoring import Turn
from mastermind.storage import games
from mastermind.storage.database import Transaction
from mastermind.storage.ledger import Ledger
from mastermind.storage.store import Store


class Move(NamedTuple):
    game_id: str
    guess: str
    key: str | None


async def start(store: Store, puzzle: Puzzle) -> Game:
    return await store.writer.batched(games.add, Game.start(puzzle, time()))


async def load(store: Store, game_id: str, after: int = 0) -> tuple[Game, list[Turn]]:
    return await store.read(lambda transaction: games.load(transaction, game_id, after))


async def play(store: Store, move: Move) -> Outcome:
    return await store.writer.batched(play_all, move)


def play_all(transaction: Transaction, moves: list[Move]) -> list[Outcome | Refusal]:
    ledger = Ledger(transaction, [(move.game_id, move.key) for move in moves])
    outcomes = [decide(ledger, move) for move in moves]
    ledger.save()
    return outcomes


def decide(ledger: Ledger, move: Move) -> Outcome | Refusal:
    """A refusal comes before anything is recorded, so it costs the rest of the batch nothing."""
    try:
        game = ledger.game(move.game_id)
        if first := ledger.turn_with_key(move.game_id, move.key):
            return game.replay(first, move.guess)
        game, turn = game.play(move.guess, time())
    except Refusal as refusal:
        return refusal
    ledger.record(game, turn, move.key)
    return game.outcome(turn)


async def resign(store: Store, game_id: str) -> tuple[Game, list[Turn]]:
    def give_up(transaction: Transaction) -> tuple[Game, list[Turn]]:
        ledger = Ledger(transaction, [(game_id, None)])
        ledger.record(ledger.game(game_id).resign(time()))
        ledger.save()
        return games.load(transaction, game_id)

    return await store.writer.alone(give_up)


async def remove(store: Store, game_id: str) -> None:
    await store.writer.alone(
        lambda transaction: Ledger(transaction, [(game_id, None)]).remove(game_id)
    )


async def check_health(store: Store) -> None:
    try:
        await store.read(games.probe)
    except Exception as error:
        raise Unavailable("The database cannot be read.") from error
