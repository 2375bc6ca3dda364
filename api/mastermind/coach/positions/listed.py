"""A position where the patterns that fit can be listed."""

from functools import cached_property
from math import fsum, log2

from mastermind.coach.counting.census import Census
from mastermind.coach.grades import Loss
from mastermind.coach.positions.position import CoachPosition
from mastermind.coach.scoring.patterns import Patterns, decode, encode
from mastermind.coach.scoring.replies import sizes_by_reply
from mastermind.coach.search import book, lookahead, proofs
from mastermind.coach.search.costs import Plan, Terms, patterns_lost, total_guesses
from mastermind.coach.search.lookahead import Choice
from mastermind.domain.history import History

# How many guesses a position that is not thorough tries, and on how large a sample of patterns.
QUICK_GUESSES, QUICK_PATTERNS = 50, 2_000


class ListedPosition(CoachPosition):
    """A position with listed patterns. Unless `thorough`, it skips the searches, to save time."""

    def __init__(self, history: History, census: Census, thorough: bool = True) -> None:
        super().__init__(history, census)
        self.thorough = thorough
        self._count = census.count(self.after)
        self._sample_size = lookahead.MOST_PATTERNS if thorough else QUICK_PATTERNS
        self._sampled = self._count > self._sample_size
        self.estimated = self._sampled and not thorough
        self._terms = Terms.of(history.rules.legal_guesses(self.turns), self.guesses_left)

    def win_chance(self) -> float | None:
        left = self.guesses_left
        if left is None or left == 1:
            return super().win_chance()
        if self._proven_plan:
            return (self._count - patterns_lost(self._proven_plan.cost)) / self._count
        if self._stored_plan and self._stored_plan.guesses_needed <= left:
            return 1.0
        if self._sampled and left > 2:
            return None
        [sizes] = self._split_by(self.choice.guess)
        if left == 2:  # the last guess finds one pattern of each part
            return len(sizes) / self._count
        return 1.0 if max(sizes) < left else None  # every hint rules out at least one pattern

    def least_total(self) -> int | None:
        return None if self._least_cost is None else total_guesses(self._least_cost)

    def _choose(self) -> Choice:
        if self._proven_plan:
            return Choice(self._proven_plan.guess, optimal=True)
        terms, patterns = self._terms, self._patterns
        if terms.guesses_left == 1:
            return Choice(decode(patterns[:, 0]), optimal=True)
        if not self.thorough:
            best, _ = lookahead.best_fitting(patterns, QUICK_GUESSES, terms.guesses_left == 2)
            return Choice(decode(best), optimal=False)
        if self._stored_plan and terms.guesses_left > 2:  # it plans beyond the next guess
            return Choice(self._stored_plan.guess, optimal=False)
        opening = self._count == self.board.size and not terms.must_fit
        choose = lookahead.choose_opening if opening else lookahead.choose
        # The lookahead treats all limits above two alike, so they share one remembered answer.
        guess, optimal = choose(
            terms.without_limit() if terms.guesses_left > 2 else terms, patterns
        )
        return Choice(guess, optimal and not self._sampled)

    def _expected_bits(self, *guesses: str) -> list[float]:
        return [_entropy(sizes) for sizes in self._split_by(*guesses)]

    def _usefulness(self, guess: str) -> float:
        [bits] = self._expected_bits(guess)
        return bits + self.fits(guess) * lookahead.BITS_FOR_A_WIN / self._count

    def _worth(self, guess: str) -> float:
        if self.guesses_left == 2:  # the last guess can find one pattern of each part
            return len(self._split_by(guess)[0])
        return self._usefulness(guess)

    def _exact_parts(self, *guesses: str) -> list[list[int]] | None:
        return None if self.estimated else self._split_by(*guesses)

    def _proven_loss(self, guess: str) -> Loss | None:
        if guess == self.choice.guess and self.choice.optimal:
            return Loss(turns=0.0)
        least = self._least_cost
        if least is None or (cost := self._cost_after(guess)) is None:
            return None
        wins_lost = patterns_lost(cost) - patterns_lost(least)
        return Loss(
            # A guess that wins fewer games can take fewer turns. Report 0 then, not a gain.
            turns=max(0, total_guesses(cost) - total_guesses(least)) / self._count,
            chance=wins_lost / self._count,
            share_of_chance=wins_lost / (self._count - patterns_lost(least)),
        )

    def _split_by(self, *guesses: str) -> list[list[int]]:
        """Return the sizes of the parts that each guess leaves, the win included."""
        if self.estimated:
            return sizes_by_reply(encode(self.board, guesses), [self._patterns])
        return self.census.part_sizes(self.after, guesses)

    def _cost_after(self, guess: str) -> int | None:
        pattern = encode(self.board, [guess])[:, 0]
        return proofs.cost_after(self._terms, self._patterns, pattern, searching=self.thorough)

    @cached_property
    def _patterns(self) -> Patterns:
        return self.census.sample(self.after, self._sample_size)

    @cached_property
    def _proven_plan(self) -> Plan | None:
        if self._sampled:
            return None
        return proofs.prove(self._terms, self._patterns, searching=self.thorough).plan

    @cached_property
    def _least_cost(self) -> int | None:
        if self._proven_plan:
            return self._proven_plan.cost
        if self._sampled or not self.choice.optimal:
            return None
        return self._cost_after(self.choice.guess)

    @cached_property
    def _stored_plan(self) -> Plan | None:
        """The stored plan, if any. It may be unproven, or need more guesses than are left."""
        return None if self._sampled else book.look_up(self._terms, self._patterns)


def _entropy(sizes: list[int]) -> float:
    count = sum(sizes)
    return fsum(size / count * log2(count / size) for size in sizes)
