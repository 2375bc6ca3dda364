"""A board: its letters, the length of its patterns, and whether a letter may repeat."""

from dataclasses import dataclass
from hashlib import sha512
from math import perm
from secrets import randbelow
from string import ascii_uppercase, digits
from typing import Self

from mastermind.domain.letters import MOST_LETTERS, SYMBOLS, first_item, read_letters_or_ranges
from mastermind.domain.reading import Bounds, Switch
from mastermind.domain.refusals import (
    InvalidRequest,
    Refusal,
    RepeatedLetter,
    UnknownLetter,
    WrongLength,
)
from mastermind.domain.wording import plural, quote

ALPHABET = ascii_uppercase[:MOST_LETTERS]
NUMBER_OF_LETTERS = Bounds("number of different letters", 1, MOST_LETTERS, "number_of_letters")
PATTERN_LENGTH = Bounds("pattern length", 1, 100, "pattern_length")
ALLOW_REPEATS = Switch("Whether repeats are allowed", "allow_repeats")
ALLOW_REPEATS_IN_GUESSES = Switch("Whether guesses may repeat letters", "allow_repeats_in_guesses")


@dataclass(frozen=True, slots=True)
class Board:
    number_of_letters: int
    pattern_length: int
    allow_repeats: bool = True
    letters: str = ""  # in the order to show them; by default, the start of the alphabet
    repeats_only_in_guesses: bool = False  # as in lock puzzles: only guesses may repeat a letter

    def __post_init__(self) -> None:
        NUMBER_OF_LETTERS.check(self.number_of_letters)
        PATTERN_LENGTH.check(self.pattern_length)
        ALLOW_REPEATS.check(self.allow_repeats)
        assert not (self.allow_repeats and self.repeats_only_in_guesses)
        if self.letters:
            check_own_letters(self.letters)
        else:
            object.__setattr__(self, "letters", ALPHABET[: self.number_of_letters])
        if len(self.letters) != self.number_of_letters:
            raise InvalidRequest(
                f"The number of different letters is {self.number_of_letters}, but "
                f"{quote(self.letters)} has {len(self.letters)}; give only the letters.",
                "number_of_letters",
            )
        if not self.allow_repeats and self.pattern_length > self.number_of_letters:
            raise InvalidRequest(
                f"Without repeats, the pattern length can be at most {self.number_of_letters}, "
                f"the number of different {noun_for(self.letters)}s, not {self.pattern_length}.",
                "pattern_length",
            )

    @classmethod
    def read(
        cls,
        *,
        number_of_letters: object = None,
        pattern_length: object = None,
        allow_repeats: object = True,
        allow_repeats_in_guesses: object = None,
        letters: object = None,
    ) -> Self:
        """Make a board from settings as people type them. None means not given."""
        own_letters = "" if letters is None else read_own_letters(letters)
        if number_of_letters is None and own_letters:
            number_of_letters = len(own_letters)
        if number_of_letters is None:
            raise missing_setting(NUMBER_OF_LETTERS, "how many different letters there are")
        if pattern_length is None:
            raise missing_setting(PATTERN_LENGTH, "how many letters the pattern has")
        size = NUMBER_OF_LETTERS.read(number_of_letters), PATTERN_LENGTH.read(pattern_length)
        in_pattern = in_guesses = ALLOW_REPEATS.read(allow_repeats)
        if allow_repeats_in_guesses is not None:
            in_guesses = ALLOW_REPEATS_IN_GUESSES.read(allow_repeats_in_guesses)
        if in_pattern and not in_guesses:
            raise InvalidRequest(
                "Where the pattern may repeat a letter, guesses must be able to as well; "
                "turn allow_repeats off too.",
                ALLOW_REPEATS_IN_GUESSES.field,
            )
        return cls(*size, in_pattern, own_letters, in_guesses and not in_pattern)

    @property
    def allow_repeats_in_guesses(self) -> bool:
        return self.allow_repeats or self.repeats_only_in_guesses

    @property
    def size(self) -> int:
        """How many patterns there are."""
        if self.allow_repeats:
            return int(self.number_of_letters**self.pattern_length)
        return perm(self.number_of_letters, self.pattern_length)

    def draw(self) -> str:
        """Pick a pattern with the operating system's random source. All are equally likely."""
        return self._pattern_numbered(randbelow(self.size))

    def derive(self, seed: int | str) -> str:
        """Return the pattern for `seed`. docs/api.md publishes this method, so never change it."""
        digest = sha512(f"{seed}:{self.number_of_letters}:{self.pattern_length}".encode()).digest()
        # The largest board has 2^391 patterns, so 512 bits leave no bias that could be measured.
        return self._pattern_numbered(int.from_bytes(digest) % self.size)

    def _pattern_numbered(self, number: int) -> str:
        """Return the pattern with this index. Each remainder picks the letter of one position."""
        available, pattern = list(self.letters), ""
        for _ in range(self.pattern_length):
            number, pick = divmod(number, len(available))
            pattern += available[pick] if self.allow_repeats else available.pop(pick)
        return pattern

    def check(self, letters: str, role: str = "guess") -> None:
        """Refuse a guess, or a chosen pattern, that this board does not allow."""
        if letters.lstrip(self.letters) or len(letters) != self.pattern_length:
            raise misfit(letters, role, self.letters, self.pattern_length)
        may_repeat = self.allow_repeats_in_guesses if role == "guess" else self.allow_repeats
        if not may_repeat and (twice := first_repeated(letters)):
            raise RepeatedLetter(
                f"The {role} repeats {quote(twice)}; "
                f"this game allows each {noun_for(self.letters)} only once.",
                role,
            )


def noun_for(letters: str) -> str:
    """Return the word that a sentence uses for one of a board's letters."""
    return "digit" if letters.isdigit() else "letter"


def misfit(letters: str, role: str, allowed: str, length: int) -> Refusal:
    """Return the refusal of a guess or a pattern that has an unknown letter or the wrong length."""
    if from_first_unknown := letters.lstrip(allowed):
        return UnknownLetter(
            f"The {role} has {quote(first_item(from_first_unknown))}; "
            f"this game uses only {letters_in_words(allowed)}.",
            role,
        )
    wanted = "the pattern has" if role == "guess" else "the pattern length is"
    return WrongLength(
        f"The {role} has {plural(len(letters), noun_for(allowed))}; {wanted} {length}.", role
    )


def letters_in_words(letters: str) -> str:
    if letters == SYMBOLS:
        return "A to Z and 0 to 9"
    if len(letters) > 1 and (letters in ascii_uppercase or letters in digits):
        return f"{letters[0]} to {letters[-1]}"
    return ", ".join(letters)


def missing_setting(setting: Bounds, meaning: str) -> InvalidRequest:
    return InvalidRequest(
        f'The field "{setting.field}" is required: {meaning}, {setting.least} to {setting.most}.',
        setting.field,
    )


def first_repeated(letters: str) -> str | None:
    if len(set(letters)) == len(letters):
        return None
    return next(letter for letter in letters if letters.count(letter) > 1)


def read_own_letters(typed: object) -> str:
    """Read the `letters` setting."""
    letters = read_letters_or_ranges(typed)
    check_own_letters(letters)
    return letters


def check_own_letters(letters: str) -> None:
    if from_first_unknown := letters.lstrip(SYMBOLS):
        problem = f"have {quote(first_item(from_first_unknown))}; use only A to Z and 0 to 9"
    elif not 1 <= len(letters) <= NUMBER_OF_LETTERS.most:
        problem = f"must be 1 to {NUMBER_OF_LETTERS.most} different symbols, not {len(letters):,}"
    elif twice := first_repeated(letters):
        problem = f"have {quote(twice)} twice; give each one once"
    else:
        return
    raise InvalidRequest(f"The letters {problem}.", "letters")


def check_on_any_board(pattern: str, guess: str) -> None:
    """Refuse a pattern and a guess that differ in length, or that no board would allow."""
    PATTERN_LENGTH.check(len(pattern))
    for role, letters in ("pattern", pattern), ("guess", guess):
        if letters.lstrip(SYMBOLS) or len(letters) != len(pattern):
            raise misfit(letters, role, SYMBOLS, len(pattern))


def generate_pattern(number_of_letters: int, pattern_length: int) -> str:
    """Draw `pattern_length` (1 to 100) of the first `number_of_letters` (1 to 15) capitals.

    Repeats are allowed, and every pattern is equally likely. Raises ValueError out of range.
    """
    return Board.read(number_of_letters=number_of_letters, pattern_length=pattern_length).draw()
