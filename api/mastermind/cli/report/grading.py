"""What each game's guesses cost against best play, worked out on all cores."""

from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from math import fsum
from typing import NamedTuple

from mastermind.cli.pool import start_pool
from mastermind.coach.advice import grade
from mastermind.domain.history import History
from mastermind.domain.rules import Rules
from mastermind.domain.scoring import Turn

GAMES_A_BATCH = 50
CACHED_TURNS = 6  # a bot plays the same early moves in most of its games, but not the later ones


class Cost(NamedTuple):
    turns_lost: float
    estimated: bool


def costs_of(rules: Rules, games: Sequence[Sequence[Turn]]) -> Iterator[Cost | None]:
    cost = partial(cost_of_game, rules)
    if len(games) <= GAMES_A_BATCH:  # too few to be worth starting a process
        yield from map(cost, games)
        return
    with start_pool() as pool:
        yield from pool.imap(cost, games, GAMES_A_BATCH)


def cost_of_game(rules: Rules, game: Sequence[Turn]) -> Cost | None:
    """Return None for an unfinished game, since resigning at once would look like best play."""
    if not is_solved(game) and len(game) != rules.max_guesses:
        return None
    history = History(rules, tuple(game))
    costs = [
        (cached_cost if turn <= CACHED_TURNS else cost_of_guess)(history.up_to(turn - 1), guess)
        for turn, guess, *_ in game
    ]
    return Cost(fsum(cost.turns_lost for cost in costs), any(cost.estimated for cost in costs))


def cost_of_guess(history: History, guess: str) -> Cost:
    graded = grade(history, guess)
    return Cost(graded.estimated_turns_lost, graded.turns_lost is None)


cached_cost = lru_cache(maxsize=20_000)(cost_of_guess)


def is_solved(game: Sequence[Turn]) -> bool:
    return bool(game) and game[-1].solves
