"""Optimal guesses that take too long to prove on request.

`python -m mastermind.coach.book` proves them anew and rewrites book.json.
"""

import json
from collections.abc import Iterator
from functools import cache
from hashlib import sha256
from itertools import chain
from math import inf
from pathlib import Path

import numpy as np

from mastermind.coach.exact import BUDGET, Search, Solution, worth_searching
from mastermind.coach.patterns import Patterns, decode, encode, every_pattern
from mastermind.coach.scoring import replies
from mastermind.domain.board import Board

FILE = Path(__file__).with_name("book.json")
CLASSIC = Board(6, 4)
BOARDS = (CLASSIC, Board(7, 4))


def look_up(board: Board, patterns: Patterns, opening: str) -> Solution | None:
    """Find a position, with the letters renamed in the order in which the opening used them."""
    if board not in BOARDS:
        return None
    order = _order(board, opening)
    renamed = np.argsort([board.letters.index(letter) for letter in order]).astype(np.uint8)
    entry = _entries().get(_key(board, renamed[patterns]))
    if entry is None:
        return None
    return Solution(entry[0].translate(str.maketrans(board.letters, order)), entry[1])


def slow_positions(board: Board, patterns: Patterns) -> Iterator[tuple[str, Solution]]:
    """Follow optimal play from `patterns`, and give each position that is over the budget."""
    if patterns.shape[1] > 2:
        search = Search(board, patterns, budget=inf)
        solution = search.solve()
        if search.work > BUDGET or not worth_searching(board, patterns.shape[1]):
            yield _key(board, patterns), solution
        del search  # its memory is large, and each part gets the fresh search that a hint would
        yield from _slow_after(board, patterns, solution.guess)


def rebuild() -> None:
    """Cover optimal play on each board from the start, and on the classic one after any opening."""
    everything = every_pattern(CLASSIC)
    openings = [decode(pattern) for pattern in everything.T]
    found = chain(
        *(slow_positions(board, every_pattern(board)) for board in BOARDS),
        *(
            _slow_after(CLASSIC, everything, opening)
            for opening in openings
            if _order(CLASSIC, opening) == CLASSIC.letters
        ),
    )
    lines = {}
    for key, solution in found:
        lines[key] = f"  {json.dumps(key)}: {json.dumps(solution)}"
        print(lines[key], flush=True)
    FILE.write_text("{\n" + ",\n".join(lines.values()) + "\n}\n")


def _slow_after(board: Board, patterns: Patterns, guess: str) -> Iterator[tuple[str, Solution]]:
    codes = replies(encode(board, [guess]), patterns)[0]
    for code in np.unique(codes):
        yield from slow_positions(board, patterns[:, codes == code])


def _order(board: Board, opening: str) -> str:
    return "".join(dict.fromkeys(opening + board.letters))


def _key(board: Board, patterns: Patterns) -> str:
    """A position is the patterns that remain, whichever guesses led to them."""
    patterns = patterns[:, np.lexsort(patterns[::-1])]
    name = f"{board.number_of_letters}x{board.pattern_length}"
    return f"{name} {patterns.shape[1]} {sha256(patterns.tobytes()).hexdigest()[:24]}"


@cache
def _entries() -> dict[str, tuple[str, int]]:
    return dict(json.loads(FILE.read_text()))


if __name__ == "__main__":
    rebuild()
