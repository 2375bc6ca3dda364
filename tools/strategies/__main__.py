"""`make strategies`, or `make strategies ONLY="6x4 8x4"`: rebuild the coach's stored strategies."""

import sys
import time
from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

from mastermind.coach.scoring.patterns import encode, ranks_of
from mastermind.coach.search import book
from mastermind.domain.board import Board
from tools.strategies.books import Entry, any_play, best_play
from tools.strategies.solver import Solver


class Recipe(NamedTuple):
    board: Board
    hard_mode: bool
    positions: Callable[[Solver], Iterable[Entry]]
    width: int = 0  # how many guesses are tried on each set; 0 for all, which proves the result


def rank(board: Board, guess: str) -> int:
    return int(ranks_of(board, encode(board, [guess]))[0])


BULLS_AND_COWS = Board(10, 4, allow_repeats=False)
LOCKS = [Board(10, length, False, repeats_only_in_guesses=True) for length in (3, 4)]
RECIPES = [
    Recipe(Board(6, 4), False, any_play),
    Recipe(Board(6, 4), True, any_play),
    *(
        Recipe(board, hard_mode, best_play)
        for board in (Board(7, 4), Board(8, 4), BULLS_AND_COWS)
        for hard_mode in (False, True)
    ),
    *(Recipe(board, False, best_play) for board in LOCKS),
    Recipe(Board(8, 5), False, partial(best_play, opening=rank(Board(8, 5), "AABBC")), width=16),
]


def build(recipe: Recipe) -> None:
    start = time.process_time()
    solver = Solver(recipe.board, recipe.hard_mode, recipe.width)
    entries = [(solver.patterns[:, members], plans) for members, plans in recipe.positions(solver)]
    text = book.as_text(recipe.board, not recipe.width, entries)
    file = book.file_for(recipe.board, recipe.hard_mode)
    file.write_text(text, encoding="ascii", newline="\n")
    _, opening, *others = text.splitlines()
    print(
        f"{file.name}: opens with {opening.split()[2]}; {len(others) + 1:,} sets, "
        f"{len(text):,} bytes, {time.process_time() - start:.0f} s",
        flush=True,
    )


def main() -> None:
    recipes = {book.file_for(each.board, each.hard_mode).stem: each for each in RECIPES}
    chosen = sys.argv[1:] or list(recipes)
    if unknown := set(chosen) - set(recipes):
        sys.exit(f"There is no strategy {min(unknown)}; choose from {', '.join(recipes)}.")
    for name in chosen:
        build(recipes[name])


if __name__ == "__main__":
    main()
