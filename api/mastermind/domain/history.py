"""What the guesser knows: the rules and the turns so far, but not the pattern."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Self

from mastermind.domain.letters import read_letters
from mastermind.domain.reading import Bounds
from mastermind.domain.refusals import InvalidRequest, Refusal
from mastermind.domain.rules import LegalGuesses, Rules
from mastermind.domain.scoring import Score, Turn
from mastermind.domain.wording import quote

LISTED_PATTERNS = Bounds("number of patterns to list", 0, 1000, "list")


@dataclass(frozen=True, slots=True)
class History:
    """Turns numbered from 1, each with a legal guess and with numbers that are in range.

    It does not check that any pattern fits all the replies; the coach does that. A history of a
    game played elsewhere may also run past a win or past the guess limit.
    """

    rules: Rules
    turns: tuple[Turn, ...] = ()

    def __post_init__(self) -> None:
        # Each different turn is kept once, so that a long history of repeats is checked quickly.
        earlier: dict[tuple[str, Score], Turn] = {}
        for number, turn in enumerate(self.turns, 1):
            self._check(turn, number, earlier.values())
            earlier.setdefault((turn.guess, turn.score), turn)
        object.__setattr__(self, "turns", tuple(self.turns))

    @classmethod
    def read(cls, rules: Rules, typed_turns: Iterable[tuple[object, object, object]]) -> Self:
        """Each typed turn is a guess, its correct letters, and its letters in the correct place."""
        turns = (read_turn(rules, number, *typed) for number, typed in enumerate(typed_turns, 1))
        return cls(rules, tuple(turns))

    def after(
        self, guess: object, correct_letters: object, letters_in_correct_place: object
    ) -> Self:
        """Return this history with one more turn, which is read as people type it."""
        number = len(self.turns) + 1
        turn = read_turn(self.rules, number, guess, correct_letters, letters_in_correct_place)
        self._check(turn, number, self.turns)
        return self._with_checked((*self.turns, turn))

    def up_to(self, turns: int) -> Self:
        """Return the history as it was after this many turns."""
        return self._with_checked(self.turns[:turns])

    @property
    def legal_guesses(self) -> LegalGuesses:
        return self.rules.legal_guesses(self.turns)

    @property
    def guesses_left(self) -> int | None:
        return self.rules.guesses_left(len(self.turns))

    def _with_checked(self, turns: tuple[Turn, ...]) -> Self:
        """Make a history of turns that were checked already, without checking them all again."""
        history = type(self)(self.rules)
        object.__setattr__(history, "turns", turns)
        return history

    def _check(self, turn: Turn, number: int, earlier: Collection[Turn]) -> None:
        if turn.turn != number:
            raise InvalidRequest(
                f"Turn {number} is numbered {quote(turn.turn)}; turns count up from 1.",
                field_path(number, "turn"),
            )
        try:
            self.rules.legal_guesses(earlier).check(turn.guess)
        except Refusal as refusal:
            refusal.field = field_path(number, "guess")
            raise
        for name, value in zip(Score._fields, turn.score, strict=True):
            if type(value) is not int or not 0 <= value <= len(turn.guess):
                score_bounds(self.rules, number, name).check(value)


def field_path(turn: int, name: str) -> str:
    return f"guesses.{turn - 1}.{name}"


def score_bounds(rules: Rules, turn: int, name: str) -> Bounds:
    return Bounds(f"{name} of turn {turn}", 0, rules.board.pattern_length, field_path(turn, name))


def read_turn(rules: Rules, number: int, guess: object, total: object, in_place: object) -> Turn:
    try:
        letters = read_letters(guess)
        rules.board.check(letters)  # here too, so that the earliest mistake is the one named
    except Refusal as refusal:
        refusal.field = field_path(number, "guess")
        raise
    return Turn(
        number,
        letters,
        score_bounds(rules, number, "correct_letters").read(total),
        score_bounds(rules, number, "letters_in_correct_place").read(in_place),
    )
