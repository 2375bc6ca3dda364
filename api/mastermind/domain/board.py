"""Which patterns and guesses a game allows."""

from dataclasses import dataclass
from math import perm
from secrets import randbelow

from mastermind.domain.reading import Bounds
from mastermind.domain.refusals import (
    InvalidRequest,
    RepeatedLetter,
    UnknownLetter,
    WrongLength,
    plural,
    quote,
)

ALPHABET = "ABCDEFGHIJKLMNO"
NUMBER_OF_LETTERS = Bounds("number of different letters", 1, len(ALPHABET))
PATTERN_LENGTH = Bounds("pattern length", 1, 100)


@dataclass(frozen=True, slots=True)
class Board:
    number_of_letters: int
    pattern_length: int
    allow_repeats: bool = True

    def __post_init__(self) -> None:
        if not self.allow_repeats and self.pattern_length > self.number_of_letters:
            raise InvalidRequest(
                f"Without repeats, the pattern length can be at most {self.number_of_letters}, "
                f"the number of different letters, not {self.pattern_length}.",
                "pattern_length",
            )

    @property
    def letters(self) -> str:
        return ALPHABET[: self.number_of_letters]

    @property
    def size(self) -> int:
        """How many patterns there are."""
        if self.allow_repeats:
            return int(self.number_of_letters**self.pattern_length)
        return perm(self.number_of_letters, self.pattern_length)

    def draw(self) -> str:
        """Any pattern, each as likely as the next, from the operating system's random source."""
        # One draw, read as a number whose digits pick the letters: one system call, not a hundred.
        rank, bag, pattern = randbelow(self.size), list(self.letters), ""
        for _ in range(self.pattern_length):
            rank, pick = divmod(rank, len(bag))
            pattern += bag[pick] if self.allow_repeats else bag.pop(pick)
        return pattern

    def check(self, letters: str, role: str = "guess") -> None:
        """Refuse a guess, or a chosen pattern, that this board does not allow."""
        if rest := letters.lstrip(self.letters):
            allowed = f"A to {self.letters[-1]}" if self.number_of_letters > 1 else "A"
            raise UnknownLetter(
                f"The {role} has {quote(rest[0])}; this game uses only {allowed}.", role
            )
        if len(letters) != self.pattern_length:
            wanted = "the pattern has" if role == "guess" else "the pattern length is"
            raise WrongLength(
                f"The {role} has {plural(len(letters), 'letter')}; {wanted} {self.pattern_length}.",
                role,
            )
        if not self.allow_repeats and len(set(letters)) < len(letters):
            twice = next(letter for letter in letters if letters.count(letter) > 1)
            raise RepeatedLetter(
                f"The {role} repeats {quote(twice)}; this game allows each letter only once.", role
            )


def widest_board_for(pattern: str) -> Board:
    """The board of all letters at this pattern's length. Refuses a pattern that no board allows."""
    board = Board(len(ALPHABET), PATTERN_LENGTH.read(len(pattern)))
    board.check(pattern, "pattern")
    return board


def generate_pattern(number_of_letters: int, pattern_length: int) -> str:
    """Draw `pattern_length` (1 to 100) of the first `number_of_letters` (1 to 15) capitals.

    Repeats are allowed, and every pattern is equally likely. Raises ValueError out of range.
    """
    return Board(
        NUMBER_OF_LETTERS.read(number_of_letters), PATTERN_LENGTH.read(pattern_length)
    ).draw()
