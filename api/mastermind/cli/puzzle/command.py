"""Checking the flags of `puzzle`, and posing one or writing many."""

from argparse import Namespace
from functools import partial

from mastermind.cli.puzzle.batch import write_puzzles
from mastermind.cli.puzzle.dialogue import pose
from mastermind.cli.terminal.keyboard import Keyboard
from mastermind.cli.terminal.questions import TypedRules
from mastermind.cli.terminal.screen import tolerate_any_character
from mastermind.domain.reading import Bounds
from mastermind.library.puzzle import make_puzzle
from mastermind.setup_error import SetupError

PUZZLE_COUNT = Bounds("number of puzzles", 1, 1_000_000)


def run(flags: Namespace) -> None:
    tolerate_any_character()
    if flags.count and not flags.json:
        raise SetupError("Only one puzzle can be posed at a time; add --json to write several.")
    count = PUZZLE_COUNT.read(flags.count or 1)
    board = TypedRules.from_flags(flags).or_classic().board
    make = partial(
        make_puzzle,
        letters=board.letters,
        pattern_length=board.pattern_length,
        allow_repeats=board.allow_repeats,
        allow_repeats_in_guesses=board.allow_repeats_in_guesses,
        difficulty=flags.difficulty,
    )
    first = make(seed=flags.seed)
    if flags.json:
        write_puzzles(first, make, count)
    else:
        pose(Keyboard(), first, board)
