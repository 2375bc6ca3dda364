"""A history as linear equations, on one variable for each letter's count and each position.

The equations are, in order: the counts add up to the length; one for each turn's correct letters;
one for each letter, that its count is the number of positions that hold it; and one for each
turn's letters in the correct place.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple, Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

from mastermind.coach.counting.deduction import Possibilities, Table
from mastermind.coach.scoring.patterns import encode
from mastermind.coach.scoring.replies import letter_counts
from mastermind.domain.board import Board
from mastermind.domain.scoring import Turn

Amounts: TypeAlias = NDArray[np.int16]


class Variables(NamedTuple):
    """The variables of one kind. They appear only in the equations that `rows` selects."""

    rows: slice
    effects: Amounts  # by variable, value and equation: what that value adds to that equation
    allowed: Table  # by variable and value: whether it has not been ruled out

    @classmethod
    def of(cls, rows: slice, effects: list[NDArray[Any]], allowed: Table) -> Self:
        """Give each ruled-out value the effects of an allowed one, so that bounds stay tight."""
        table = np.dstack(effects).astype(np.int16)
        variables, values = np.nonzero(~allowed)
        table[variables, values] = table[variables, allowed.argmax(axis=1)[variables]]
        return cls(rows, table, allowed)


class Equations(NamedTuple):
    counts: Variables
    positions: Variables
    targets: Amounts

    @classmethod
    def of(cls, board: Board, turns: Sequence[Turn], known: Possibilities | None = None) -> Self:
        known = known or Possibilities.unrestricted(board)
        letters, length = np.arange(board.number_of_letters), board.pattern_length
        guesses = encode(board, [turn.guess for turn in turns])
        copies = np.arange(known.copies.shape[1])[None, :, None]
        own_letter = np.eye(len(letters), dtype=np.int16)
        counts = [
            copies.repeat(len(letters), axis=0),
            np.minimum(copies, letter_counts(guesses, letters)[:, None, :]),
            copies * own_letter[:, None, :],
        ]
        positions = [
            -own_letter[None].repeat(length, axis=0),
            guesses[:, None, :] == letters[None, :, None],
        ]
        targets = [
            length,
            *(turn.correct_letters for turn in turns),
            *[0] * len(letters),
            *(turn.letters_in_correct_place for turn in turns),
        ]
        links = 1 + len(turns)
        return cls(
            Variables.of(slice(0, links + len(letters)), counts, known.copies),
            Variables.of(slice(links, len(targets)), positions, known.letters),
            np.array(targets, np.int16),
        )

    @property
    def kinds(self) -> tuple[Variables, Variables]:
        return self.counts, self.positions


class Frontier:
    """Partial solutions, one per column. They grow by one variable at a time, counts first."""

    def __init__(self, equations: Equations) -> None:
        self.equations = equations
        self.residuals = equations.targets[:, None]  # what each equation still lacks
        self.patterns = np.zeros((len(equations.positions.effects), 1), np.uint8)
        # The least and the most that the unassigned variables can still add to each equation.
        self.least, self.most = np.zeros((2, len(equations.targets)), np.int16)
        for rows, effects, _ in equations.kinds:
            self.least[rows] += effects.min(axis=1).sum(axis=0)
            self.most[rows] += effects.max(axis=1).sum(axis=0)

    def __len__(self) -> int:
        return int(self.residuals.shape[1])

    def open(self, kind: Variables, variable: int) -> NDArray[np.bool_]:
        """Start on a variable, and return which extensions can still meet every equation.

        The table has a row for each value of the variable and a column for each partial solution.
        """
        effects, residuals = kind.effects[variable], self.residuals[kind.rows]
        self.least[kind.rows] -= effects.min(axis=0)
        self.most[kind.rows] -= effects.max(axis=0)
        above_least = residuals - self.least[kind.rows, None]
        span = (self.most - self.least)[kind.rows, None].view(np.uint16)
        # Read as unsigned, a negative number is huge: one comparison checks both ends.
        possible = np.array(
            [((above_least - add[:, None]).view(np.uint16) <= span).all(axis=0) for add in effects]
        )
        possible[~kind.allowed[variable]] = False
        if kind is self.equations.counts:
            # The letters still to be counted must make up each turn's correct letters.
            turns = slice(1, self.equations.positions.rows.start)
            spare = residuals[0] - residuals[turns]
            for value, add in enumerate(effects):
                possible[value] &= (spare >= (add[0] - add[turns])[:, None]).all(axis=0)
        return possible

    def extend(self, kind: Variables, variable: int, chosen: NDArray[np.intp]) -> None:
        """Keep the extensions at these flat indices into the table that `open` gave."""
        values, parents = np.divmod(chosen, len(self))
        self.residuals = self.residuals.take(parents, axis=1)
        self.residuals[kind.rows] -= kind.effects[variable].T.take(values, axis=1)
        self.patterns = self.patterns.take(parents, axis=1)
        if kind is self.equations.positions:
            self.patterns[variable] = values
