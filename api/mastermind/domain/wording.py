"""Putting counts and users' values into sentences."""

from decimal import Decimal

LONGEST_QUOTE = 60


def excerpt(text: str) -> str:
    """Shorten a user's text, and escape whatever a terminal or JSON cannot show."""
    shown = "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text[: LONGEST_QUOTE + 1])
    return shown if len(shown) <= LONGEST_QUOTE else shown[:LONGEST_QUOTE] + "..."


def quote(value: object) -> str:
    """Describe a refused value for an error message."""
    match value:
        case str():
            return f'"{excerpt(value)}"'
        case None:
            return "null"
        case bool():
            return str(value).lower()
        case list() | tuple():
            return "a list"
        case dict():
            return "an object"
        case int() if abs(value) >= 10**LONGEST_QUOTE:  # str() refuses a very long one
            return f"a number of over {LONGEST_QUOTE} digits"
        case int() | float() | Decimal():
            return excerpt(str(value))
    return f"a value of type {type(value).__name__}"


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"
