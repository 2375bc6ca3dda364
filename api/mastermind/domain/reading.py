"""Reading letters, numbers and switches as people type them. The game's rules are elsewhere."""

import re
from collections.abc import Sequence
from decimal import Decimal
from numbers import Integral
from string import ascii_uppercase, digits
from typing import Any, NamedTuple

from mastermind.domain.refusals import InvalidRequest, quote

FULL_WIDTH = 0xFEE0  # adding this to an ASCII character's code gives its full-width form
BLANKS = (
    " \t\r\n\xa0\u2002\u2003\u2009\u200a\u202f\u3000"
    "\u200b\u200e\u200f\u2060\ufeff"  # invisible, and picked up by copy and paste
)
COMMAS_AND_HYPHENS = ",\uff0c\u3001-\uff0d\u2010\u2011\u2012\u2013\u2014\u2212"
BRACKETS_AND_QUOTES = "[](){}\uff3b\uff3d\uff08\uff09\"'`\u2018\u2019\u201c\u201d"

DIGITS = {ord(digit) + FULL_WIDTH: digit for digit in digits}
# An explicit table, because upper() reads a dotless i as I, and NFKC the calorie sign as CAL.
CAPITALS = {
    ord(typed) + width: capital
    for capital in ascii_uppercase
    for typed in (capital, capital.lower())
    for width in (0, FULL_WIDTH)
}
SEPARATORS = dict.fromkeys(map(ord, BLANKS + COMMAS_AND_HYPHENS + BRACKETS_AND_QUOTES), "")
CLEAN_LETTERS = CAPITALS | DIGITS | SEPARATORS
DIGIT_FOR = dict(enumerate(digits))
PLAIN_NUMBER = re.compile(r"[+-]?[0-9]+(\.0+)?")


def is_number(value: object) -> bool:
    # Integral covers NumPy's integers, which a researcher's code is full of.
    return isinstance(value, int | float | Decimal | Integral) and not isinstance(value, bool)


def read_letters(typed: object, role: str = "guess") -> str:
    """Return capitals and digits without separators.

    Any other character stays, so that the board can refuse it by name.
    """
    if isinstance(typed, str):
        return typed.translate(CLEAN_LETTERS)
    if hasattr(typed, "tolist"):  # an array from NumPy or PyTorch
        typed = typed.tolist()
    if is_number(typed):
        raise InvalidRequest(
            f'The {role} must be text, such as "0123", not the number {quote(typed)}; '
            "a number would lose a leading zero.",
            role,
        )
    parts: Sequence[Any] = typed if isinstance(typed, list | tuple) else [typed]
    one_of_each_type = {type(part): part for part in parts}.values()  # a list may be very long
    if all(map(is_number, one_of_each_type)) and DIGIT_FOR.keys() >= set(parts):
        return "".join([DIGIT_FOR[part] for part in parts])
    for part in parts:
        if not isinstance(part, str):
            raise InvalidRequest(
                f'The {role} must be text, such as "ABCD", or a list of letters or of digits, '
                f"not {quote(part)}.",
                role,
            )
    return "".join(parts).translate(CLEAN_LETTERS)


class Bounds(NamedTuple):
    """The range of a whole-number setting, with its name in error messages and its field."""

    name: str
    least: int
    most: int
    field: str | None = None

    def check(self, number: object) -> None:
        if type(number) is not int or not self.least <= number <= self.most:
            raise self._refusal(number)

    def read(self, typed: object) -> int:
        if type(typed) is int and self.least <= typed <= self.most:
            return typed
        number = typed
        if isinstance(typed, str):
            text = typed.strip(BLANKS).translate(DIGITS)
            number = Decimal(text) if PLAIN_NUMBER.fullmatch(text) else typed
        elif isinstance(typed, Integral) and is_number(typed):
            number = int(typed)
        if (
            isinstance(number, int | float | Decimal)
            and not isinstance(number, bool)
            and self.least <= number <= self.most  # first: int() of 1e999999999 would not return
            and number == int(number)
        ):
            return int(number)
        raise self._refusal(number)

    def _refusal(self, value: object) -> InvalidRequest:
        return InvalidRequest(
            f"The {self.name} must be a whole number from {self.least} to {self.most:,}, "
            f"not {quote(value)}.",
            self.field,
        )


class Switch(NamedTuple):
    """A true-or-false setting, with the words that begin its error message and its field."""

    subject: str
    field: str

    def check(self, value: object) -> None:
        if not isinstance(value, bool):
            raise InvalidRequest(
                f"{self.subject} must be true or false, not {quote(value)}.", self.field
            )

    def read(self, typed: object) -> bool:
        if isinstance(typed, str) and typed.strip().lower() in ("true", "false"):
            return typed.strip().lower() == "true"
        self.check(typed)
        return bool(typed)
