"""Writing many different puzzles, one JSON object a line, made on all cores."""

import json
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from dataclasses import asdict
from functools import partial
from itertools import islice
from random import Random
from typing import NamedTuple

from mastermind.cli.cores import usable_cores
from mastermind.cli.pool import start_pool
from mastermind.cli.progress import progress_bar
from mastermind.domain.secret import SEED
from mastermind.domain.wording import plural
from mastermind.library.puzzle import Puzzle
from mastermind.setup_error import SetupError

# Give up on a board after this many tries in a row find no new puzzle. A few more tries are allowed
# for each puzzle so far, since the last puzzles of a larger board take longer to find.
FRUITLESS_TRIES = 200
FRUITLESS_TRIES_PER_PUZZLE = 5
MOST_MADE_ALONE = 10  # up to this many puzzles are made without starting processes
SEEDS_A_TASK, TASKS_A_CORE = 4, 100

Make = Callable[..., Puzzle]  # takes `seed`; it is sent to other processes, so it must pickle


class Written(NamedTuple):
    clues: str  # identifies the puzzle, whatever the order of its clues
    line: str

    @classmethod
    def of(cls, puzzle: Puzzle) -> "Written":
        clues = " ".join([puzzle.solution, *sorted(clue.guess for clue in puzzle.guesses)])
        steps = [asdict(step) for step in puzzle.position.explain().steps]
        return cls(clues, json.dumps(asdict(puzzle) | {"steps": steps}))


def write_puzzles(first: Puzzle, make: Make, count: int) -> None:
    written = 0
    others = from_more_seeds(make, first.seed, on_all_cores=count > MOST_MADE_ALONE)
    with progress_bar("puzzles") as show_progress, closing(others):
        for written, line in enumerate(islice(different(Written.of(first), others), count), 1):
            print(line, flush=True)
            show_progress(written, count)
    if written < count:
        raise SetupError(
            f"Found only {plural(written, 'different puzzle')} of the {count:,}; "
            "use more letters or a longer pattern."
        )


def different(first: Written, others: Iterable[Written]) -> Iterator[str]:
    """Yield the lines of `first` and of puzzles with other clues, until no more are found."""
    yield first.line
    seen, fruitless = {first.clues}, 0
    for puzzle in others:
        fruitless += 1
        if puzzle.clues not in seen:
            seen.add(puzzle.clues)
            fruitless = 0
            yield puzzle.line
        elif fruitless >= FRUITLESS_TRIES + FRUITLESS_TRIES_PER_PUZZLE * len(seen):
            return


def from_more_seeds(make: Make, seed: int, on_all_cores: bool) -> Generator[Written, None, None]:
    """Yield puzzles without end, in an order that does not depend on the number of cores."""
    # Counting up from the seed instead would make the sets of seeds 1 and 2 nearly the same.
    seeds = iter(partial(Random(seed).randint, SEED.least, SEED.most), None)
    write = partial(from_seed, make)
    if not on_all_cores or usable_cores() == 1:
        yield from map(write, seeds)
    with start_pool() as pool:
        while True:  # in rounds, because `imap` reads all of its input at once
            some = list(islice(seeds, SEEDS_A_TASK * TASKS_A_CORE * usable_cores()))
            yield from pool.imap(write, some, SEEDS_A_TASK)


def from_seed(make: Make, seed: int) -> Written:
    return Written.of(make(seed=seed))
