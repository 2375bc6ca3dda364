"""Reading letters as people type them: in a guess, in a pattern, and in the `letters` setting."""

import re
from collections.abc import Sequence
from contextlib import suppress
from string import ascii_uppercase, digits

from mastermind.domain.reading import BLANKS, DIGITS, FULL_WIDTH, is_number, unwrapped, whole
from mastermind.domain.refusals import InvalidRequest
from mastermind.domain.wording import quote

Letters = str | Sequence[str] | Sequence[int]  # a guess, a pattern or `letters`, as it may be given

SYMBOLS = digits + ascii_uppercase
MOST_LETTERS = 15

DASHES = "-\uff0d\u2010\u2011\u2012\u2013\u2014\u2015\u2212"
QUOTES = "\"'`\u2018\u2019\u201c\u201d"
COMMAS = ",;\uff0c\uff1b\u3001"
BRACKETS = "[](){}\uff3b\uff3d\uff08\uff09"
# upper() and NFKC convert too much: they turn a dotless i into I, and the calorie sign into CAL.
CAPITALS = {
    ord(typed) + width: capital
    for capital in ascii_uppercase
    for typed in (capital, capital.lower())
    for width in (0, FULL_WIDTH)
}
# This table maps each kind of separator to one character, which keeps the expressions below short.
PLAIN = (
    CAPITALS
    | DIGITS
    | dict.fromkeys(map(ord, BLANKS), " ")
    | dict.fromkeys(map(ord, DASHES), "-")
    | dict.fromkeys(map(ord, QUOTES), "'")
    | dict.fromkeys(map(ord, COMMAS + BRACKETS), ",")
)
SEPARATORS = dict.fromkeys(map(ord, " -',"))
ADJACENT_SYMBOLS = re.compile("[0-9A-Z]{2}")
SEVERAL_ITEMS = re.compile(r"[^ ',-][ ',-]++[^ ',-]")
# In a list, a number of several digits or a word in quotes is one item, which no board has.
LONG_ITEM = re.compile(r"(?<![^ ',-])[0-9]{2,}+(?![^ ',-])|(?<=')[0-9A-Z]{2,}+(?=')")
# Such an item is put between these brackets, so that the board's error message can quote it.
KEPT_WHOLE = re.compile("\u27e8([0-9A-Z]+)\u27e9")
NUMBER = re.compile(r"(?<![^ ',-])[0-9]++(?![^ ',-])")
# A hyphen or the word "to" between two symbols, with any spaces and quotes around it.
JOINT = re.compile(r"(?<=[0-9A-Z])(?:[ ']*+-[ '-]*+| ++TO ++)(?=[0-9A-Z])")
RANGE = re.compile(r"(?<![0-9A-Z]-)([0-9A-Z])-([0-9A-Z])(?!-[0-9A-Z])")
RANGE_OF_NUMBERS = re.compile(r"(?<![0-9-])(?:[0-9]{2,}+-[0-9]++|[0-9]-[0-9]{2,}+)")
LONE_HYPHEN = re.compile(r"(?<![^ ',])-|-(?![^ ',])")
WORD = re.compile(r"[A-Z]{2,}+")


def read_letters(typed: object, role: str = "guess") -> str:
    """Return capitals and digits without separators.

    Any other character is kept, so that the board's error message can quote it.
    """
    if not isinstance(typed, str):
        return read_array(unwrapped(typed), role)
    if typed.isascii() and typed.isalnum():  # the usual case, which needs no table
        return typed.upper()
    text = typed.translate(PLAIN)
    return keep_long_items(text).translate(SEPARATORS)


def read_letters_or_ranges(typed: object) -> str:
    """Read the `letters` setting, in which `0-9` is a range and `R-G-B` is a list."""
    if not isinstance(typed, str):
        return read_letters(typed, "letters")
    text = JOINT.sub("-", typed.translate(PLAIN))
    if numbers := RANGE_OF_NUMBERS.search(text):
        raise bad_range(numbers[0], "but each letter is one symbol; try 0-9, or 0-9A-E for more")
    if len(WORD.findall(RANGE.sub(" ", text))) > 1:
        raise InvalidRequest(
            f"The letters {quote(typed)} look like words; give one initial for each colour, "
            'such as "RGB" for red, green and blue.',
            "letters",
        )
    if LONE_HYPHEN.search(text):
        raise InvalidRequest(
            f"The letters {quote(typed)} have a hyphen that joins no two symbols; give one "
            "initial for each colour, and a letter or digit for a blank.",
            "letters",
        )
    return RANGE.sub(spell_out, keep_long_items(text)).translate(SEPARATORS)


def first_item(letters: str) -> str:
    """Return the first symbol of what `read_letters` gave, or the item that it kept whole."""
    item = KEPT_WHOLE.match(letters)
    return item[1] if item else letters[0]


def keep_long_items(text: str) -> str:
    """Mark the first long item of a list, so that it is not read as several letters."""
    if not ADJACENT_SYMBOLS.search(text):
        return text
    if ("," in text and SEVERAL_ITEMS.search(text)) or has_uneven_numbers(text):
        return LONG_ITEM.sub("\u27e8\\g<0>\u27e9", text, count=1)
    return text


def has_uneven_numbers(text: str) -> bool:
    """Whether digits are a list of numbers, as in `1 2 11`, and not groups, as in `123 456 7`."""
    *lengths, last = [len(number) for number in NUMBER.findall(text)] or [0]
    return any(length != lengths[0] or length < last for length in lengths)


def spell_out(ends: re.Match[str]) -> str:
    first, last = ends.groups()
    symbols = SYMBOLS[SYMBOLS.index(first) : SYMBOLS.index(last) + 1]
    if first.isdigit() != last.isdigit():
        problem = "which mixes a digit with a letter"
    elif not symbols:
        problem = "which runs backwards"
    elif len(symbols) > MOST_LETTERS:
        problem = f"which has {len(symbols)} symbols, and a board at most {MOST_LETTERS}"
    else:
        return symbols
    raise bad_range(ends[0], f"{problem}; for just those two, write {first}{last}")


def bad_range(typed: str, problem: str) -> InvalidRequest:
    return InvalidRequest(f"The letters {quote(typed)} were read as a range, {problem}.", "letters")


def read_array(typed: object, role: str) -> str:
    if is_number(typed):
        raise InvalidRequest(
            f'The {role} must be text, such as "0123", not the number {quote(typed)}; '
            "a number would lose a leading zero.",
            role,
        )
    if isinstance(typed, str):  # it came out of a NumPy array
        return read_letters(typed, role)
    items: Sequence[object] = typed if isinstance(typed, list | tuple) else [typed]
    one_of_each_type = [unwrapped(item) for item in {type(i): i for i in items}.values()]
    all_numbers = all(map(is_number, one_of_each_type))
    for item in one_of_each_type:
        if not (all_numbers or isinstance(item, str)):
            raise InvalidRequest(
                f'The {role} must be text, such as "ABCD", or a list of letters or of digits, '
                f"not {quote(item)}.",
                role,
            )
    different = items
    with suppress(TypeError):  # a signalling NaN has no hash, and is refused below
        different = list(dict.fromkeys(items))  # so that a long list is read quickly
    symbols = {item: read_item(unwrapped(item), role) for item in different}
    return "".join([symbols[item] for item in items])


def read_item(item: object, role: str) -> str:
    if isinstance(item, str) and len(symbol := item.translate(PLAIN).translate(SEPARATORS)) == 1:
        return symbol
    if (digit := whole(item, 0, 9)) is not None:
        return str(digit)
    raise InvalidRequest(
        f"Each item of the {role} must be one letter or digit, not {quote(item)}.", role
    )
