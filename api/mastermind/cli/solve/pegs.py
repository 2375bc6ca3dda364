"""A reply as a physical board shows it, and the ways in which people write it down."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import permutations

from mastermind.cli.terminal.words import is_legal
from mastermind.domain.board import Board, noun_for
from mastermind.domain.letters import BRACKETS, CAPITALS, QUOTES, read_letters
from mastermind.domain.reading import BLANKS, DIGITS
from mastermind.domain.refusals import InvalidRequest, Refusal
from mastermind.domain.scoring import Score
from mastermind.domain.wording import plural, quote

SEPARATORS = BLANKS + BRACKETS + QUOTES + ",;:/+=&_\uff0c\u3001"
# This table keeps a line's length, so a word has the same offset in the line as it was typed.
CLEAN_LINE = CAPITALS | DIGITS | dict.fromkeys(map(ord, SEPARATORS), " ")
# No leading zero, so that a guess such as 0001 is never taken for a number of pegs.
COUNT = r"(?:0|[1-9][0-9]{0,2})"
ZERO_FRACTION = re.compile(r"(?<=[0-9])\.0++(?![^ ])")  # a spreadsheet may save 1 as 1.0
NUMBER_WORDS = {"NO": 0, "ZERO": 0, "ONE": 1, "TWO": 2, "THREE": 3, "FOUR": 4, "FIVE": 5, "SIX": 6}
IN_PLACE = "BLACKS?(?: PEGS?)?|BULLS?|(?:LETTERS? )?IN (?:CORRECT )?PLACE"
ELSEWHERE = "WHITES?(?: PEGS?)?|COWS?|(?:LETTERS? )?ELSEWHERE"
# The pairs of names that a reply may use. An initial is accepted only with its partner, because B
# means black in 1B2W but a cow in 1A2B.
NAMED_COUNTS = (
    {"in_place": f"{IN_PLACE}|B", "elsewhere": f"{ELSEWHERE}|W|C"},
    {"in_place": "A", "elsewhere": "B"},
    {"in_place": IN_PLACE, "total": "CORRECT LETTERS?"},
    {"in_place": IN_PLACE},
    {"elsewhere": ELSEWHERE},
)


def notations() -> Iterator[str]:
    """Yield a regular expression for each way to write a reply, those with two counts first."""
    yield f"(?P<in_place>{COUNT})(?: | ?- ?)(?P<elsewhere>{COUNT})"
    number = "|".join([COUNT, *NUMBER_WORDS])
    for named in NAMED_COUNTS:
        for order in permutations(named):
            yield " ?(?:AND )?".join(f"(?P<{key}>{number}) ?(?:{named[key]})" for key in order)
            yield " (?:AND )?".join(f"(?:{named[key]}) (?P<{key}>{number})" for key in order)


def words_of(line: str) -> list[str]:
    return line.translate(CLEAN_LINE).split()


def split_at_word(line: str, index: int) -> tuple[str, str]:
    """Cut a line before a word, keeping the brackets and commas that say how to read a guess."""
    start = list(re.finditer(r"\S+", line.translate(CLEAN_LINE)))[index].start()
    opening = len(line[:start].rstrip(BRACKETS + QUOTES))
    return line[:opening].rstrip(SEPARATORS), line[opening:]


def read_reply(line: str, board: Board) -> tuple[str | None, Score]:
    """Return the guess that the line starts with, if there is one, and the pegs that end it."""
    try:
        return read_guess_and_pegs(line, board)
    except Refusal:
        # Otherwise the refusal would count the 738 of "738 0" as pegs.
        if guess := guess_that_lacks_pegs(line, board):
            raise InvalidRequest(
                f"If {guess} is your guess, give two numbers after it, in place and then "
                f"elsewhere, such as {guess} 1 0."
            ) from None
        raise


def read_guess_and_pegs(line: str, board: Board) -> tuple[str | None, Score]:
    words = ZERO_FRACTION.sub("", " ".join(words_of(line.rstrip(".!"))))
    if words == "CORRECT":  # what `play` answers to the right guess
        return None, Score(board.pattern_length, board.pattern_length)
    forms = (re.fullmatch(f"(?:(?P<guess>.*) )??{notation}", words) for notation in notations())
    if not (form := next(filter(None, forms), None)):
        raise InvalidRequest(
            f"Give two numbers, in place and then elsewhere, such as 1 2, not {quote(line)}. "
            "Type help for more."
        )
    score = score_in(form)
    if score.correct_letters > board.pattern_length:
        raise InvalidRequest(
            f"{quote(line)} has {score.in_words()}, but the pattern has only "
            f"{plural(board.pattern_length, noun_for(board.letters))}."
        )
    if form["guess"] is None:
        return None, score
    guess = read_letters(split_at_word(line, len(form["guess"].split()))[0])
    board.check(guess)
    return guess, score


def score_in(form: re.Match[str]) -> Score:
    """Return the score that a notation matched. A count that is not named is 0."""

    def count(key: str) -> int:
        typed = form.groupdict().get(key, "0")
        return int(NUMBER_WORDS.get(typed, typed))

    if "total" in form.groupdict():
        return Score(count("total"), count("in_place"))
    return Score(count("in_place") + count("elsewhere"), count("in_place"))


def guess_that_lacks_pegs(line: str, board: Board) -> str | None:
    """Return the line's guess if it is followed by at most one word, and otherwise None."""
    for start in (line, split_at_word(line, -1)[0]) if words_of(line) else ():
        with suppress(Refusal):
            if is_legal(guess := read_letters(start), board):
                return guess
    return None
