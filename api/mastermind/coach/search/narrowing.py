"""The exact search for hard mode where guesses may repeat letters and the pattern may not.

A guess with a repeat is legal as long as it fits every reply, though it cannot be the pattern. Two
lines of play can therefore leave the same patterns but different legal guesses, so the search
tracks both.
"""

from typing import Self

import numpy as np
from numpy.typing import NDArray

from mastermind.coach.scoring import table
from mastermind.coach.scoring.patterns import Indices, Patterns, ranks_of
from mastermind.coach.scoring.replies import replies
from mastermind.coach.search.exact import STEPS_FOR_A_CALL, Search, Subset
from mastermind.coach.search.legal import legal_guesses
from mastermind.coach.search.symmetry import representatives


class SubsetWithGuesses(Subset):
    """A subset and the columns of its legal guesses.

    The legal guesses include the subset's patterns, so they alone decide whether two are equal.
    """

    legal: Indices

    def __new__(cls, members: Subset, legal: Indices) -> Self:
        subset = super().__new__(cls, members)
        subset.legal = legal
        return subset

    def __hash__(self) -> int:
        return hash(self.legal.tobytes())

    def __eq__(self, other: object) -> bool:
        return isinstance(other, SubsetWithGuesses) and np.array_equal(self.legal, other.legal)


class NarrowingSearch(Search):
    same_replies_same_cost = False  # they may leave different legal guesses

    def _table(self) -> tuple[Patterns, Indices, table.ReplyTable]:
        board, guesses = self.terms.guess_board, legal_guesses(self.terms, self.patterns)
        assert guesses is not None
        self._ranks = ranks_of(board, guesses)
        own_columns = self._ranks.searchsorted(ranks_of(board, self.patterns))
        return guesses, own_columns, table.against(self.patterns, guesses)

    def _everything(self) -> Subset:
        return SubsetWithGuesses(super()._everything(), self._every_column)

    def _legal_columns(self, subset: Subset, members: Indices | None = None) -> Indices:
        assert isinstance(subset, SubsetWithGuesses)
        return subset.legal

    def _parts(self, subset: Subset, guess: int, its_replies: bytes) -> list[Subset]:
        legal = self._legal_columns(subset)
        self._spend(5 * STEPS_FOR_A_CALL + 10 * len(legal))
        codes = replies(self._guesses[:, [guess]], self._guesses.take(legal, axis=1))[0]
        parts: list[Subset] = []
        for part in super()._parts(subset, guess, its_replies):
            code = codes[legal.searchsorted(self._own_columns[part[0]])]
            parts.append(SubsetWithGuesses(part, legal[codes == code]))
        return parts

    def _representatives(self, subset: Subset) -> NDArray[np.bool_]:
        """Use the symmetries of the legal guesses, which are also symmetries of the patterns."""
        legal = self._legal_columns(subset)
        self._spend(3 * STEPS_FOR_A_CALL + 100 * len(legal))
        return representatives(self.terms.guess_board, self._ranks[legal])[self._ranks]
