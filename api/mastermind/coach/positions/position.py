"""The logic that all positions share, whether or not their patterns can be listed."""

from abc import ABC, abstractmethod
from bisect import bisect_right
from functools import cached_property

from mastermind.coach import turns_lost
from mastermind.coach.answers import Grade, Remaining
from mastermind.coach.counting.census import Census
from mastermind.coach.grades import Loss, Outlook, Verdict, grade_by_loss, grade_by_share
from mastermind.coach.search.lookahead import Choice
from mastermind.domain.board import first_repeated
from mastermind.domain.history import History
from mastermind.domain.scoring import compare


class CoachPosition(ABC):
    """The position after a `history` on a plain board. The `census` may cover later turns too."""

    estimated: bool  # whether expected bits are estimates, and with them any unproven grade

    def __init__(self, history: History, census: Census) -> None:
        self.census = census
        self.board, self.after = history.rules.board, len(history.turns)
        self.guesses_left = history.guesses_left or None  # past the limit, play as if unlimited
        self._hard_mode = history.rules.hard_mode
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
        """Whether the guess could be the pattern."""
        return self._is_a_pattern(guess) and self._first_contradicted_turn(guess) is None

    def outlooks(self, *guesses: str, counting: bool = True) -> list[Outlook]:
        """Return each guess's outlook. If `counting` is false, leave out the sizes of its parts."""
        parts = self._exact_parts(*guesses) if counting else None
        outlooks = []
        for index, guess in enumerate(guesses):
            turn = self._first_contradicted_turn(guess)
            can_win = turn is None and self._is_a_pattern(guess)
            outlooks.append(Outlook(guess, can_win, turn, parts[index] if parts else None))
        return outlooks

    def win_chance(self) -> float | None:
        """Return the chance of solving within the limit by following the hints, if it is known."""
        if self.guesses_left != 1:
            return None
        if not self.fits(self.choice.guess):
            return 0.0
        return self._chance_of_one_pattern()

    @property
    def few_fit_but_none_found(self) -> bool:
        """Whether the coach estimates that few patterns fit, and its searches found none."""
        return False

    def least_total(self) -> int | None:
        """Return how many guesses best play takes, summed over the patterns that fit, if proven."""
        return None

    def judge(self, played: Outlook, coach: Outlook) -> Verdict:
        """Compare a guess with the coach's."""
        earlier = (turn.turn for turn in self.turns if turn.guess == played.guess)
        repeats_turn = None if played.can_win else next(earlier, None)
        bits, coach_bits = self._expected_bits(played.guess, coach.guess)
        tells_nothing = bool(repeats_turn) or not (played.can_win or bits or self.estimated)

        loss = self._obvious_loss(played, coach, tells_nothing) or self._proven_loss(played.guess)
        if tells_nothing or (self.guesses_left == 1 and not played.can_win):
            grade = Grade.COSTLY  # a turn or the game is wasted
        elif loss:
            grade = grade_by_loss(loss)
        else:
            grade = grade_by_share(self._worth(played.guess), self._worth(coach.guess))
        return Verdict(
            grade,
            loss,
            loss.turns if loss else self._estimated_turns_lost(played, coach, tells_nothing),
            0.0 if repeats_turn else bits,
            coach_bits,
            tells_nothing,
            repeats_turn,
        )

    @abstractmethod
    def _choose(self) -> Choice:
        """Choose a legal guess. For the last guess, choose a pattern that fits if one is found."""

    @abstractmethod
    def _expected_bits(self, *guesses: str) -> list[float]:
        """Return the entropy of each guess's reply."""

    @abstractmethod
    def _usefulness(self, guess: str) -> float:
        """Return a guess's expected bits, plus a bonus for its chance of winning at once."""

    def _worth(self, guess: str) -> float:
        """Return the score that decides a grade where no loss is proven. Higher is better."""
        return self._usefulness(guess)

    def _exact_parts(self, *guesses: str) -> list[list[int]] | None:
        """Return the sizes of the parts that each guess leaves, if they can be counted."""
        return None

    def _proven_loss(self, guess: str) -> Loss | None:
        return None

    def _estimated_turns_lost(self, played: Outlook, coach: Outlook, tells_nothing: bool) -> float:
        if played.guess == coach.guess:
            return 0.0
        if tells_nothing:
            return 1.0
        if played.parts:
            return turns_lost.from_parts(played, coach)
        return turns_lost.from_share(self._usefulness(played.guess), self._usefulness(coach.guess))

    def _obvious_loss(self, played: Outlook, coach: Outlook, tells_nothing: bool) -> Loss | None:
        """Return the loss where it follows from the rules alone."""
        only_one_fits = self.remaining.count == 1
        if played.can_win and (only_one_fits or self.guesses_left == 1):
            return Loss(turns=0.0)
        if self.guesses_left == 1:
            chance = self._chance_of_one_pattern() if coach.can_win else None
            return Loss(turns=chance, chance=chance, share_of_chance=1.0) if chance else None
        # In hard mode, a guess that tells nothing can still make a useful guess illegal.
        if only_one_fits or (tells_nothing and self.guesses_left is None and not self._hard_mode):
            return Loss(turns=1.0)
        return None

    def _chance_of_one_pattern(self) -> float | None:
        count, bits, exact = self.remaining.count, self.remaining.bits, self.remaining.exact
        return (1 / count if count else 2**-bits) if exact else None

    def _is_a_pattern(self, guess: str) -> bool:
        return self.board.allow_repeats or not first_repeated(guess)

    def _first_contradicted_turn(self, guess: str) -> int | None:
        clashes = (turn for turn in self.turns if compare(guess, turn.guess) != turn.score)
        return next((turn.turn for turn in clashes), None)
