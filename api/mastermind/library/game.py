"""A game in this process: it keeps the secret pattern and scores guesses."""

from typing import NamedTuple, Self, Unpack

from mastermind.domain.game import Status, game_over, play_turn, status_after
from mastermind.domain.history import History
from mastermind.domain.letters import Letters, read_letters
from mastermind.domain.rules import Options, Rules
from mastermind.domain.secret import Secret
from mastermind.library.position import Position
from mastermind.library.visible_state import VisibleState


class GuessResult(NamedTuple):
    """A guess, its reply, and how the game stood after it.

    Attributes:
        turn: The turn's number, counted from 1.
        guess: The guess in its clean form, such as "AABB".
        correct_letters: The letters that pattern and guess share, those in place included.
        letters_in_correct_place: The places at which pattern and guess agree.
        message: The two numbers as a line of text, or "correct".
        status: "in_progress", "solved" or "lost".
        guesses_left: How many guesses the limit still allows, or None if there is no limit.
        pattern: The pattern if this guess ended the game, and otherwise None.
        letters_elsewhere: The correct letters that are in the wrong place: the white pegs.
    """

    turn: int
    guess: str
    correct_letters: int
    letters_in_correct_place: int
    message: str
    status: Status
    guesses_left: int | None
    pattern: str | None
    letters_elsewhere: int


class Game(VisibleState):
    """A secret pattern, and the guesses made at it.

    >>> game = Game(number_of_letters=6, pattern_length=4, pattern="FACE")
    >>> game.guess("AABB").message
    'correct letters: 1, letters in correct place: 1'

    Games are equal if they have the same settings, pattern, guesses and status. A copy is
    independent of the original. Printing a game never shows its pattern, but a pickle contains it.

    Args:
        number_of_letters: How many different letters there are, from 1 to 15. It may be left out
            if `letters` is given.
        pattern_length: How many letters the pattern has, from 1 to 100. Required.
        letters: The symbols to play with, from A to Z and 0 to 9, such as "RGBYOP". By default,
            the first `number_of_letters` of A to O.
        allow_repeats: False forbids a letter twice, in the pattern and in guesses.
        allow_repeats_in_guesses: True lets guesses repeat a letter even where the pattern may
            not, as in lock puzzles. By default, the value of `allow_repeats`.
        max_guesses: The game is lost after this many wrong guesses, from 1 to 10,000. By default
            there is no limit.
        hard_mode: True demands that each guess fits all earlier replies. It is for boards of up
            to 10 million patterns.
        pattern: A pattern of your own. By default it comes from the system's random source.
        seed: A whole number from 0 to 2**53 - 1, instead of `pattern`. It gives the same pattern
            in every release, on every platform, and over HTTP.

    Raises:
        Refusal: A setting is out of range, or the settings disagree.
    """

    def __init__(
        self,
        number_of_letters: int | None = None,
        pattern_length: int | None = None,
        *,
        pattern: Letters | None = None,
        seed: int | None = None,
        **options: Unpack[Options],
    ) -> None:
        # Every attribute holds an immutable value, so even a shallow copy is independent.
        self._rules = Rules.read(
            number_of_letters=number_of_letters, pattern_length=pattern_length, **options
        )
        self._turns = ()
        self._secret = Secret.make(self._rules, pattern, seed)
        self._status = Status.IN_PROGRESS
        self._last_position: Position | None = None

    @property
    def status(self) -> Status:
        """One of "in_progress", "solved", "lost" and "resigned"."""
        return self._status

    @property
    def is_over(self) -> bool:
        """Whether the game is solved, lost or resigned."""
        return self._status is not Status.IN_PROGRESS

    @property
    def pattern(self) -> str | None:
        """The pattern once the game is over, and None until then."""
        return None if self._status is Status.IN_PROGRESS else self._secret.pattern

    @property
    def custom_pattern(self) -> bool:
        """Whether `pattern` or `seed` chose the pattern."""
        return self._secret.custom_pattern

    @property
    def position(self) -> Position:
        """What the guesser knows at this moment. Later guesses do not change it."""
        # It is built on demand, so that a game that never asks the coach does not pay for it.
        position = self._last_position or Position._from_history(History(self._rules))
        for turn in self._turns[len(position.guesses) :]:
            position = position.after(turn.guess, *turn.score)
        self._last_position = position
        return position

    def guess(self, guess: Letters) -> GuessResult:
        """Play a guess, and return its reply.

        Args:
            guess: Text or a list, as people and language models write it: "AABB", "a a b b",
                "[1 2 3 4]" or [1, 2, 3, 4].

        Raises:
            Refusal: The guess breaks the rules, or the game is over. It costs no turn.
        """
        letters, number = read_letters(guess), len(self._turns) + 1
        if self.is_over:
            raise game_over(self._status)
        turn = play_turn(self._secret, number, letters, self._turns)
        self._turns += (turn,)
        self._status = status_after(self._rules, turn)
        return GuessResult(
            number,
            letters,
            turn.correct_letters,
            turn.letters_in_correct_place,
            turn.message,
            self._status,
            self._rules.guesses_left(number),
            self.pattern,
            turn.letters_elsewhere,
        )

    def resign(self) -> Self:
        """Give up, which reveals `pattern`, and return this game. It is safe to repeat.

        Raises:
            Refusal: The game is already solved or lost.
        """
        if self._status in (Status.SOLVED, Status.LOST):
            raise game_over(self._status)
        self._status = Status.RESIGNED
        return self

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Game):
            return NotImplemented
        return self._comparison_key() == other._comparison_key()

    def _comparison_key(self) -> tuple[object, ...]:
        return self._rules, self._secret.pattern, self._turns, self.status

    def __repr__(self) -> str:
        progress = f"turns={len(self._turns)}, status={self.status.value!r}"
        return f"<{type(self).__name__} {self._settings_as_arguments()}, {progress}>"

    def __str__(self) -> str:
        return f"{super().__str__()}\n{self.status.replace('_', ' ')}"
