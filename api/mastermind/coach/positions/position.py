"""What the coach can say at any moment of a game, whether or not it can list the patterns."""

from abc import ABC, abstractmethod
from bisect import bisect_right
from functools import cached_property

from mastermind.coach.answers import Grade, GuessGrade, Remaining
from mastermind.coach.counting.census import Census
from mastermind.coach.grades import Loss, grade_by_loss, grade_by_share
from mastermind.coach.search.lookahead import Choice
from mastermind.domain.history import History
from mastermind.domain.scoring import compare


class CoachPosition(ABC):
    """The moment after a `history` on a plain board. The `census` may cover later turns too."""

    estimated: bool  # whether the expected bits, and so the grades without a proof, are estimates

    def __init__(self, history: History, census: Census) -> None:
        self.census = census
        self.board, self.after = history.rules.board, len(history.turns)
        self.guesses_left = history.guesses_left or None  # past the limit, play as if unlimited
        played = bisect_right(census.turns, self.after, key=lambda turn: turn.turn)
        self.turns = census.turns[:played]  # without repeated turns

    @cached_property
    def remaining(self) -> Remaining:
        return self.census.remaining(self.after)

    @cached_property
    def choice(self) -> Choice:
        """The guess to play."""
        choice = self._choose()
        if self.guesses_left == 1:  # every pattern that fits has the same chance
            return Choice(choice.guess, optimal=self.fits(choice.guess))
        return choice

    def fits(self, guess: str) -> bool:
        return self._first_contradicted_turn(guess) is None

    def win_chance(self) -> float | None:
        """Return the chance of solving within the limit by following the hints, if it is known."""
        if self.guesses_left != 1:
            return None
        if not self.fits(self.choice.guess):
            return 0.0
        return self._chance_of_one_pattern()

    def least_total(self) -> int | None:
        """Return how many guesses best play takes, summed over the patterns that fit, if proven."""
        return None

    def grade(self, guess: str) -> GuessGrade:
        contradicted_turn = self._first_contradicted_turn(guess)
        fits = contradicted_turn is None
        repeated = not fits and any(turn.guess == guess for turn in self.turns)
        coach_guess = self.choice.guess
        bits, coach_bits = self._expected_bits(guess, coach_guess)
        tells_nothing = repeated or (not fits and bits == 0 and not self.estimated)

        loss = self._obvious_loss(fits, tells_nothing) or self._proven_loss(guess)
        if tells_nothing or (self.guesses_left == 1 and not fits):  # a turn or the game is wasted
            grade = Grade.COSTLY
        elif loss:
            grade = grade_by_loss(loss)
        else:
            grade = grade_by_share(self._worth(guess), self._worth(coach_guess))
        return GuessGrade(
            guess,
            fits,
            contradicted_turn,
            coach_guess,
            turns_lost=loss.turns if loss else None,
            chance_lost=loss.chance if loss and self.guesses_left else None,
            grade=grade,
            estimated=self.estimated,
            expected_bits=0.0 if repeated else bits,
            coach_expected_bits=coach_bits,
        )

    @abstractmethod
    def _choose(self) -> Choice:
        """Choose a legal guess. For the last guess, choose a pattern that fits if one is found."""

    @abstractmethod
    def _expected_bits(self, *guesses: str) -> list[float]:
        """Return the entropy of each guess's reply."""

    @abstractmethod
    def _worth(self, guess: str) -> float:
        """Return a score by which to compare guesses where no loss is proven. Higher is better."""

    def _proven_loss(self, guess: str) -> Loss | None:
        return None

    def _obvious_loss(self, fits: bool, tells_nothing: bool) -> Loss | None:
        """Return the loss where it follows from the rules alone."""
        only_one_fits = self.remaining.count == 1
        if fits and (only_one_fits or self.guesses_left == 1):
            return Loss(turns=0.0)
        if self.guesses_left == 1:
            chance = self._chance_of_one_pattern()
            return Loss(turns=chance, chance=chance, share_of_chance=1.0) if chance else None
        if only_one_fits or (tells_nothing and self.guesses_left is None):
            return Loss(turns=1.0)
        return None

    def _chance_of_one_pattern(self) -> float | None:
        count, bits, exact = self.remaining.count, self.remaining.bits, self.remaining.exact
        return (1 / count if count else 2**-bits) if exact else None

    def _first_contradicted_turn(self, guess: str) -> int | None:
        clashes = (turn for turn in self.turns if compare(guess, turn.guess) != turn.score)
        return next((turn.turn for turn in clashes), None)
