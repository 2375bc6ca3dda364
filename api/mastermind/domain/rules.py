"""The rules of one game. This is the only place that says which guesses are legal."""

from collections.abc import Collection
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple, TypedDict

from mastermind.domain.board import Board
from mastermind.domain.letters import Letters
from mastermind.domain.reading import Bounds, Switch
from mastermind.domain.refusals import InconsistentGuess, InvalidRequest
from mastermind.domain.scoring import Turn, compare
from mastermind.domain.wording import quote

MAX_GUESSES = Bounds("maximum number of guesses", 1, 10_000, "max_guesses")
HARD_MODE = Switch("Whether to play in hard mode", "hard_mode")
# On a larger board, even the coach may be unable to find a pattern that fits every reply.
LARGEST_HARD_BOARD = 10_000_000


class Options(TypedDict, total=False):
    """The settings that may be left out. The library takes them as keywords."""

    letters: Letters | None
    allow_repeats: bool
    allow_repeats_in_guesses: bool | None
    max_guesses: int | None
    hard_mode: bool


class RuleSettings(Options):
    """All the settings of a game, under the names that the API and the database use."""

    number_of_letters: int
    pattern_length: int


class LegalGuesses(NamedTuple):
    """The guesses allowed next: those that `board` allows, and that fit each turn in `must_fit`."""

    board: Board
    must_fit: Collection[Turn]
    fitting_only: bool  # whether this guess, and each later one, must fit every reply before it

    def check(self, guess: str) -> None:
        self.board.check(guess)
        for turn in self.must_fit:
            if (score := compare(guess, turn.guess)) != turn.score:
                raise InconsistentGuess(
                    f"In hard mode a guess must fit every reply: turn {turn.turn} "
                    f"({quote(turn.guess)}) scored {turn.score.in_words()}, but against this "
                    f"guess it would have scored {score.in_words()}.",
                    "guess",
                    turn=turn.turn,
                )


@dataclass(frozen=True, slots=True)
class Rules:
    board: Board
    max_guesses: int | None = None
    hard_mode: bool = False
    _any_guess: LegalGuesses = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "_any_guess", LegalGuesses(self.board, (), False))
        if self.max_guesses is not None:
            MAX_GUESSES.check(self.max_guesses)
        HARD_MODE.check(self.hard_mode)
        if self.hard_mode and self.board.size > LARGEST_HARD_BOARD:
            raise InvalidRequest(
                f"Hard mode is for boards of up to {LARGEST_HARD_BOARD:,} patterns; "
                "use fewer letters or a shorter pattern.",
                "hard_mode",
            )

    @staticmethod
    def read(**settings: object) -> "Rules":
        """Make rules from `RuleSettings` as people type them. None means not given."""
        if PLAIN_TYPES.issuperset(map(type, settings.values())):
            return read_rules_once(**settings)
        return read_rules(**settings)

    def settings(self) -> RuleSettings:
        return {
            "number_of_letters": self.board.number_of_letters,
            "pattern_length": self.board.pattern_length,
            "letters": self.board.letters,
            "allow_repeats": self.board.allow_repeats,
            "allow_repeats_in_guesses": self.board.allow_repeats_in_guesses,
            "max_guesses": self.max_guesses,
            "hard_mode": self.hard_mode,
        }

    @property
    def needs_history(self) -> bool:
        """Whether the legal guesses depend on earlier turns. If not, those need not be loaded."""
        return self.hard_mode

    def legal_guesses(self, earlier: Collection[Turn]) -> LegalGuesses:
        return LegalGuesses(self.board, earlier, True) if self.hard_mode else self._any_guess

    def guesses_left(self, turns: int) -> int | None:
        if self.max_guesses is None:
            return None
        return self.max_guesses - turns if turns < self.max_guesses else 0


def read_rules(*, max_guesses: object = None, hard_mode: object = False, **rest: object) -> Rules:
    board = Board.read(**rest)
    limit = None if max_guesses is None else MAX_GUESSES.read(max_guesses)
    return Rules(board, limit, HARD_MODE.read(hard_mode))


# Most games share their rules, and reading those costs more than a guess. Only settings of plain
# types are cached: a list has no hash, and the tuples (1, 0) and (True, False) are equal.
read_rules_once = lru_cache(1024, typed=True)(read_rules)
PLAIN_TYPES = {int, bool, str, type(None)}
