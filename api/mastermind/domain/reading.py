"""Letters and numbers as people type them. Reading stands apart from the rules that judge them."""

import re
from collections.abc import Sequence
from decimal import Decimal
from string import ascii_uppercase, digits
from typing import Any, NamedTuple

from mastermind.domain.refusals import InvalidRequest, quote

FULL_WIDTH = 0xFEE0  # added to an ASCII character's code, gives its full-width twin
BLANKS = (
    " \t\r\n\xa0\u2002\u2003\u2009\u200a\u202f\u3000"
    "\u200b\u200e\u200f\u2060\ufeff"  # invisible, and picked up by copy and paste
)
COMMAS_AND_HYPHENS = ",\uff0c\u3001-\uff0d\u2010\u2011\u2012\u2013\u2014\u2212"

# Spelled out, because upper() reads a dotless i as I, and NFKC reads the calorie sign as CAL.
CAPITALS = {
    ord(typed) + width: capital
    for capital in ascii_uppercase
    for typed in (capital, capital.lower())
    for width in (0, FULL_WIDTH)
} | dict.fromkeys(map(ord, BLANKS + COMMAS_AND_HYPHENS), "")
DIGITS = {ord(digit) + FULL_WIDTH: digit for digit in digits}
PLAIN_NUMBER = re.compile(r"[+-]?[0-9]+(\.0+)?")


def read_letters(typed: object, role: str = "guess") -> str:
    """Capitals without separators. Any other character stays, for the board to refuse by name."""
    if isinstance(typed, str):
        return typed.translate(CAPITALS)
    parts: Sequence[Any] = typed if isinstance(typed, list | tuple) else [typed]
    for part in parts:
        if not isinstance(part, str):
            raise InvalidRequest(
                f'The {role} must be letters, such as "ABCD", not {quote(part)}.', role
            )
    return "".join(parts).translate(CAPITALS)


class Bounds(NamedTuple):
    """The range of a whole number, and what a sentence calls it."""

    name: str
    least: int
    most: int

    def read(self, typed: object) -> int:
        number = typed
        if isinstance(typed, str):
            text = typed.strip(BLANKS).translate(DIGITS)
            number = Decimal(text) if PLAIN_NUMBER.fullmatch(text) else typed
        if (
            isinstance(number, int | float | Decimal)
            and not isinstance(number, bool)
            and self.least <= number <= self.most  # first: int() of 1e999999999 would not return
            and number == int(number)
        ):
            return int(number)
        raise InvalidRequest(
            f"The {self.name} must be a whole number from {self.least} to {self.most:,}, "
            f"not {quote(number)}."
        )
