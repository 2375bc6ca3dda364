"""Writing many different puzzles, one JSON object a line."""

import json
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import asdict
from itertools import islice
from random import Random

from mastermind.cli.progress import progress_bar
from mastermind.domain.refusals import NoSuchPuzzle
from mastermind.domain.secret import SEED
from mastermind.domain.wording import plural
from mastermind.library.puzzle import Puzzle
from mastermind.setup_error import SetupError

# A board counts as used up after this many tries in a row bring nothing new, and a few more for
# each puzzle so far, since the last puzzles of a larger board take longer to come upon.
FRUITLESS_TRIES = 200
FRUITLESS_TRIES_PER_PUZZLE = 5


def write_puzzles(first: Puzzle, make: Callable[[int], Puzzle], count: int) -> None:
    written = 0
    with progress_bar("puzzles") as show_progress:
        for written, puzzle in enumerate(islice(different_puzzles(first, make), count), 1):
            steps = [asdict(step) for step in puzzle.position.explain().steps]
            print(json.dumps(asdict(puzzle) | {"steps": steps}), flush=True)
            show_progress(written, count)
    if written < count:
        raise SetupError(
            f"Found only {plural(written, 'different puzzle')} of the {count:,}; "
            "use more letters or a longer pattern."
        )


def different_puzzles(first: Puzzle, make: Callable[[int], Puzzle]) -> Iterator[Puzzle]:
    """Yield `first`, and then puzzles with other clues for as long as any turn up."""
    yield first
    # Counting up from the seed instead would make the sets of seeds 1 and 2 nearly the same.
    seeds = Random(first.seed)
    seen, fruitless = {clues_of(first)}, 0
    while fruitless < FRUITLESS_TRIES + FRUITLESS_TRIES_PER_PUZZLE * len(seen):
        fruitless += 1
        with suppress(NoSuchPuzzle):  # on a small board, one seed may fail where another does not
            puzzle = make(seeds.randint(SEED.least, SEED.most))
            if (clues := clues_of(puzzle)) not in seen:
                seen.add(clues)
                fruitless = 0
                yield puzzle


def clues_of(puzzle: Puzzle) -> str:
    """Return what makes a puzzle differ from another. The order of its clues does not."""
    return " ".join([puzzle.solution, *sorted(clue.guess for clue in puzzle.guesses)])
