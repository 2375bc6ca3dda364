"""What the guesser knows: the rules and the turns so far, but not the pattern."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import NamedTuple, Self

from mastermind.domain.board import Board, noun_for
from mastermind.domain.letters import read_letters
from mastermind.domain.reading import Bounds
from mastermind.domain.refusals import ContradictoryFeedback, InvalidRequest, Refusal
from mastermind.domain.rules import LegalGuesses, Rules
from mastermind.domain.scoring import Score, Turn
from mastermind.domain.wording import plural, quote

LISTED_PATTERNS = Bounds("number of patterns to list", 0, 1000, "list")


class TypedTurn(NamedTuple):
    """A turn as someone typed it. One of `correct_letters` and `letters_elsewhere` may be None."""

    guess: object
    correct_letters: object
    letters_in_correct_place: object
    letters_elsewhere: object = None


@dataclass(frozen=True, slots=True)
class History:
    """Turns numbered from 1, each with a legal guess and with numbers that are in range.

    It does not check that any pattern fits all the replies; the coach does that. A history of a
    game played elsewhere may also run past a win or past the guess limit.
    """

    rules: Rules
    turns: tuple[Turn, ...] = ()

    def __post_init__(self) -> None:
        # Repeated turns are kept only once, so that a long history of them is quick to check.
        earlier: dict[tuple[str, Score], Turn] = {}
        for number, turn in enumerate(self.turns, 1):
            self._check(turn, number, earlier.values())
            earlier.setdefault((turn.guess, turn.score), turn)
        object.__setattr__(self, "turns", tuple(self.turns))

    @classmethod
    def read(cls, rules: Rules, typed_turns: Iterable[TypedTurn]) -> Self:
        """Read the turns in order, so that a refusal names the earliest mistake."""
        turns, earlier = [], dict[tuple[str, Score], Turn]()
        for number, typed in enumerate(typed_turns, 1):
            turn = read_turn(rules.legal_guesses(earlier.values()), number, typed)
            turns.append(turn)
            earlier.setdefault((turn.guess, turn.score), turn)
        return cls(rules)._with_checked(tuple(turns))

    def after(self, *typed: object) -> Self:
        """Return this history with one more turn, which is given as the items of a `TypedTurn`."""
        turn = read_turn(self.legal_guesses, len(self.turns) + 1, TypedTurn(*typed))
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
                count_bounds(self.rules.board, number, name).check(value)


def field_path(turn: int, name: str) -> str:
    return f"guesses.{turn - 1}.{name}"


def count_bounds(board: Board, turn: int, name: str) -> Bounds:
    return Bounds(f"{name} of turn {turn}", 0, board.pattern_length, field_path(turn, name))


def read_turn(legal: LegalGuesses, number: int, typed: TypedTurn) -> Turn:
    try:
        legal.check(guess := read_letters(typed.guess))
    except Refusal as refusal:
        refusal.field = field_path(number, "guess")
        raise
    score = read_score(legal.board, number, typed)
    check_possible(legal.board, number, score)
    return Turn(number, guess, *score)


def read_score(board: Board, number: int, typed: TypedTurn) -> Score:
    def read(name: str) -> int:
        return count_bounds(board, number, name).read(getattr(typed, name))

    if typed.correct_letters is None and typed.letters_elsewhere is None:
        raise InvalidRequest(
            f"The correct_letters of turn {number} is missing; give it, or letters_elsewhere.",
            field_path(number, "correct_letters"),
        )
    if typed.letters_elsewhere is None:
        return Score(read("correct_letters"), read("letters_in_correct_place"))
    in_place, elsewhere = read("letters_in_correct_place"), read("letters_elsewhere")
    score = Score(in_place + elsewhere, in_place)
    if typed.correct_letters is not None and read("correct_letters") != score.correct_letters:
        problem = f"so its correct_letters must be their sum, {score.correct_letters}"
    elif score.correct_letters > board.pattern_length:
        length = plural(board.pattern_length, noun_for(board.letters))
        problem = f"which no guess can get: the pattern has only {length}"
    else:
        return score
    raise InvalidRequest(
        f"Turn {number} has {score.in_words()}, {problem}.", field_path(number, "letters_elsewhere")
    )


def check_possible(board: Board, number: int, score: Score) -> None:
    """Refuse a reply that no guess gets from any pattern."""
    (total, in_place), noun = score, noun_for(board.letters)
    if in_place > total:
        problem = (
            f"{total} correct and {in_place} in place: the correct {noun}s include those in place"
        )
    elif total == board.pattern_length and score.letters_elsewhere == 1:
        problem = f"{score.in_words()}: the last {noun} would have no other place to go"
    else:
        return
    raise ContradictoryFeedback(
        number, (number,), f"No guess can get the reply of turn {number}, {problem}."
    )
