"""One moment of a game: the best guess within reach, and how other guesses compare."""

from collections import Counter
from contextlib import suppress
from functools import cached_property
from math import fsum, log2

import numpy as np

from mastermind.coach import book, exact, lookahead
from mastermind.coach.answers import Hint
from mastermind.coach.census import Census
from mastermind.coach.inference import infer_guess
from mastermind.coach.patterns import Patterns, decode, encode
from mastermind.coach.scoring import replies, winning_code


class Position:
    def __init__(self, census: Census, after: int) -> None:
        self.board, self.census, self.after = census.board, census, after
        self.turns = [turn for turn in census.turns if turn.turn <= after]
        self.listed = after >= census.listed_from

    @cached_property
    def hint(self) -> Hint:
        return Hint(*self._choose(), self.census.remaining(self.after))

    def expected_bits(self, *guesses: str) -> list[float | None]:
        """The entropy of each guess's reply."""
        if not self.listed:
            return [None] * len(guesses)
        sizes = np.zeros((len(guesses), winning_code(self.board.pattern_length) + 1), np.intp)
        for block in self.census.fits(self.after):
            for row, codes in zip(sizes, replies(encode(self.board, guesses), block), strict=True):
                row += np.bincount(codes, minlength=len(row))
        count = self.census.count(self.after)
        return [fsum(n / count * log2(count / n) for n in row if n) for row in sizes.tolist()]

    def turns_lost(self, guess: str) -> float | None:
        """How many more turns `guess` costs on average than an optimal one, if that is proven."""
        if not self.hint.optimal:
            return None
        if guess == self.hint.guess:
            return 0.0
        least = self._solution.total if self._solution else self._total_after(self.hint.guess)
        total = self._total_after(guess) if least else None
        return (total - least) / self.census.count(self.after) if total and least else None

    def _choose(self) -> tuple[str, bool]:
        if not self.listed:
            return decode(infer_guess(self.board, self.turns)), False
        if self._patterns.shape[1] <= 2:
            return decode(self._patterns[:, 0]), True
        if self._solution:
            return self._solution.guess, True
        opening = self.census.count(self.after) == self.board.size
        choose = lookahead.best_opening if opening else lookahead.best_split
        guess = choose(self.board, self._patterns)
        return decode(guess), lookahead.unbeatable(guess, self._patterns)

    def _total_after(self, guess: str) -> int | None:
        codes = replies(encode(self.board, [guess]), self._patterns)[0].tolist()
        parts = Counter(code for code in codes if code != winning_code(len(guess))).values()
        if max(parts, default=0) <= 2:
            return len(codes) + sum(2 * size - 1 for size in parts)
        with suppress(exact.OutOfBudget):
            return self._search.total_after(guess) if self._search else None
        return None

    @cached_property
    def _patterns(self) -> Patterns:
        return self.census.sample(self.after, lookahead.MOST_PATTERNS)

    @cached_property
    def _search(self) -> exact.Search | None:
        worthwhile = exact.worth_searching(self.board, self._patterns.shape[1])
        return exact.Search(self.board, self._patterns) if worthwhile else None

    @cached_property
    def _solution(self) -> exact.Solution | None:
        if self._patterns.shape[1] <= 2:
            return None
        opening = self.turns[0].guess if self.turns else ""
        if solution := book.look_up(self.board, self._patterns, opening):
            return solution
        with suppress(exact.OutOfBudget):
            return self._search.solve() if self._search else None
        return None
