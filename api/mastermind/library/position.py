"""What the guesser knows, and the coach's answers about it.

The methods import the coach when they are called, because it loads NumPy.
"""

from typing import Self, Unpack

from mastermind.coach.answers import GuessGrade, Hint, Remaining, Review
from mastermind.coach.explaining.answers import Explanation
from mastermind.domain.history import History
from mastermind.domain.letters import Letters, read_letters
from mastermind.domain.reading import Bounds
from mastermind.domain.refusals import InvalidRequest
from mastermind.domain.rules import Options, Rules
from mastermind.library.visible_state import VisibleState

PATTERNS_TO_LIST = Bounds("number of patterns to list", 0, 1_000_000, "limit")


class Position(VisibleState):
    """The settings and the replies so far, without the secret.

    >>> position = Position(letters="RGBYOP", pattern_length=4)
    >>> position.after("RRGG", correct_letters=1, letters_in_correct_place=1).remaining().count
    256

    A position never changes, so it can be a dictionary key. Positions are equal if they have
    the same settings and turns, and equal positions get the same answers from the coach.

    Args:
        number_of_letters: How many different letters there are, from 1 to 15. It may be left out
            if `letters` is given.
        pattern_length: How many letters the pattern has, from 1 to 100. Required.
        letters: The symbols in play, from A to Z and 0 to 9, such as "RGBYOP". By default, the
            first `number_of_letters` of A to O.
        allow_repeats: False forbids a letter twice, in the pattern and in guesses.
        allow_repeats_in_guesses: True lets guesses repeat a letter even where the pattern may
            not, as in lock puzzles. By default, the value of `allow_repeats`.
        max_guesses: The guess limit, from 1 to 10,000. The coach's first aim is then to solve
            the pattern within it. By default there is no limit.
        hard_mode: True demands that each guess fits all earlier replies. It is for boards of up
            to 10 million patterns.

    Raises:
        Refusal: A setting is out of range, or the settings disagree.
    """

    def __init__(
        self,
        number_of_letters: int | None = None,
        pattern_length: int | None = None,
        **options: Unpack[Options],
    ) -> None:
        rules = Rules.read(
            number_of_letters=number_of_letters, pattern_length=pattern_length, **options
        )
        self._set_history(History(rules))

    @classmethod
    def _from_history(cls, history: History) -> Self:
        position = cls.__new__(cls)
        position._set_history(history)
        return position

    def _set_history(self, history: History) -> None:
        self._history, self._rules, self._turns = history, history.rules, history.turns

    def after(
        self,
        guess: Letters,
        correct_letters: int | None = None,
        letters_in_correct_place: int | None = None,
        *,
        letters_elsewhere: int | None = None,
    ) -> Self:
        """Return the position after one more turn.

        This does not check that any pattern fits all the replies together. Asking the coach does.

        Args:
            guess: The guess, in any form that `Game.guess` reads.
            correct_letters: The letters that pattern and guess share, those in place included.
                On a physical board, that is the black and the white pegs together.
            letters_in_correct_place: The places at which they agree: the black pegs. Required.
            letters_elsewhere: The white pegs, instead of `correct_letters`. If you give both,
                they must agree.

        Raises:
            Refusal: The guess breaks the rules, a number is out of range, or no guess can get
                this reply.
        """
        turn = guess, correct_letters, letters_in_correct_place, letters_elsewhere
        return self._from_history(self._history.after(*turn))

    def hint(self) -> Hint:
        """Return the coach's next guess, and whether it is proven optimal.

        Raises:
            Refusal: No pattern fits the replies. Its `code` is "contradictory_feedback".
        """
        from mastermind.coach import advice

        return advice.hint(self._history)

    def remaining(self) -> Remaining:
        """Return how many patterns fit every reply.

        Raises:
            Refusal: No pattern fits the replies. Its `code` is "contradictory_feedback".
        """
        from mastermind.coach import advice

        return advice.remaining(self._history)

    def patterns(self, limit: int | None = None) -> list[str] | None:
        """Return the patterns that fit every reply, in the order of `letters`.

        On a board that is too large to list them, return None.

        Args:
            limit: The most patterns to return, up to a million. By default, all of them.

        Raises:
            Refusal: No pattern fits, or no limit is given and more than a million may fit.
        """
        from mastermind.coach import advice

        listed = self._count_to_list_all() if limit is None else PATTERNS_TO_LIST.read(limit)
        if listed == 0:
            return []
        patterns = advice.remaining(self._history, listed).patterns
        return None if patterns is None else list(patterns)

    def _count_to_list_all(self) -> int:
        count = self.remaining().count
        if count is None or count > PATTERNS_TO_LIST.most:
            raise InvalidRequest(
                f"More than {PATTERNS_TO_LIST.most:,} patterns may fit; give a limit.", "limit"
            )
        return count

    def grade(self, guess: Letters) -> GuessGrade:
        """Compare a guess that has not been played yet with the coach's.

        Args:
            guess: The guess, in any form that `Game.guess` reads.

        Raises:
            Refusal: The guess breaks the rules, or no pattern fits the replies.
        """
        from mastermind.coach import advice

        return advice.grade(self._history, read_letters(guess))

    def review(self) -> Review:
        """Grade each of the first 200 turns by what was known when it was played.

        Raises:
            Refusal: No pattern fits the replies. Its `code` is "contradictory_feedback".
        """
        from mastermind.coach import advice

        return advice.review(self._history)

    def explain(self) -> Explanation:
        """Return what the replies show, with small steps in plain words that lead there.

        >>> print(Position(6, 4).after("AABB", 0, 0).explain().steps[0].text)
        AABB has nothing right, so A and B are out.

        Raises:
            Refusal: No pattern fits the replies. Its `code` is "contradictory_feedback".
        """
        from mastermind.coach.explaining.explanation import explain

        return explain(self._history)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Position):
            return NotImplemented
        return self._history == other._history

    def __hash__(self) -> int:
        return hash(self._history)

    def __repr__(self) -> str:
        turns = "".join(f".after{(turn.guess, *turn.score)}" for turn in self._turns)
        return f"{type(self).__name__}({self._settings_as_arguments()}){turns}"
