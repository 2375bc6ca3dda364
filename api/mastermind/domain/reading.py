"""Reading numbers and switches as people type them. The game's rules are elsewhere."""

import re
from decimal import Decimal
from string import digits
from typing import NamedTuple, TypeGuard

from mastermind.domain.refusals import InvalidRequest
from mastermind.domain.wording import quote

FULL_WIDTH = 0xFEE0  # adding this to an ASCII character's code gives its full-width form
BLANKS = (
    " \t\r\n\xa0\u2002\u2003\u2009\u200a\u202f\u3000"
    "\u200b\u200e\u200f\u2060\ufeff"  # invisible, and picked up by copy and paste
)
DIGITS = {ord(digit) + FULL_WIDTH: digit for digit in digits}
PLAIN_NUMBER = re.compile(r"[+-]?[0-9]+(\.0+)?")


def unwrapped(value: object) -> object:
    """Turn a number, a boolean or an array of NumPy or PyTorch into a built-in type."""
    return value.tolist() if hasattr(value, "tolist") else value


def is_number(value: object) -> TypeGuard[int | float | Decimal]:
    return isinstance(value, int | float | Decimal) and not isinstance(value, bool)


def whole(value: object, least: int, most: int) -> int | None:
    """Return the value as an int, or None unless it is a whole number in this range."""
    if not is_number(value) or (isinstance(value, Decimal) and value.is_nan()):
        return None
    # Check the range first, because int() of 1e999999999 would run almost for ever.
    return int(value) if least <= value <= most and value == int(value) else None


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
        value = unwrapped(typed)
        if isinstance(value, str):
            text = value.strip(BLANKS).translate(DIGITS)
            value = Decimal(text) if PLAIN_NUMBER.fullmatch(text) else value
        if (number := whole(value, self.least, self.most)) is None:
            raise self._refusal(value)
        return number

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
        value = unwrapped(typed)
        if isinstance(value, str) and value.strip().lower() in ("true", "false"):
            return value.strip().lower() == "true"
        self.check(value)
        return bool(value)
