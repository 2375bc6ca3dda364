"""A reply as a physical board shows it, and the ways in which people write it down."""

import re
from contextlib import suppress
from typing import NamedTuple, Self

from mastermind.cli.terminal.words import is_legal
from mastermind.domain.board import Board
from mastermind.domain.letters import BRACKETS, CAPITALS, QUOTES, read_letters
from mastermind.domain.reading import BLANKS, DIGITS
from mastermind.domain.refusals import InvalidRequest, Refusal
from mastermind.domain.scoring import Score
from mastermind.domain.wording import plural, quote

SEPARATORS = BLANKS + BRACKETS + QUOTES + ",;:/+\uff0c\u3001"
# Each character becomes one other, so that a word can be found again in the line as it was typed.
CLEAN_LINE = CAPITALS | DIGITS | dict.fromkeys(map(ord, SEPARATORS), " ")
# No leading zero, so that a guess such as 0001 is never taken for a number of pegs.
COUNT = r"(?:0|[1-9][0-9]{0,2})"
IN_PLACE, ELSEWHERE = f"(?P<in_place>{COUNT})", f"(?P<elsewhere>{COUNT})"
NOTATIONS = (
    f"{IN_PLACE}(?: | ?- ?){ELSEWHERE}",
    f"{IN_PLACE} IN PLACE {ELSEWHERE} ELSEWHERE",
    f"{IN_PLACE} ?B(?:LACKS?)? ?{ELSEWHERE} ?W(?:HITES?)?",
    f"{ELSEWHERE} ?W(?:HITES?)? ?{IN_PLACE} ?B(?:LACKS?)?",
    f"{IN_PLACE} ?A ?{ELSEWHERE} ?B",
    f"{IN_PLACE} ?B(?:ULLS?)? ?{ELSEWHERE} ?C(?:OWS?)?",
)


class Pegs(NamedTuple):
    in_place: int  # black
    elsewhere: int  # white

    @classmethod
    def of(cls, score: Score) -> Self:
        total, in_place = score
        return cls(in_place, total - in_place)

    @property
    def score(self) -> Score:
        """The API's two numbers: all the pegs, and the black pegs."""
        return Score(self.in_place + self.elsewhere, self.in_place)

    def __str__(self) -> str:
        return f"{self.in_place} in place, {self.elsewhere} elsewhere"


def words_of(line: str) -> list[str]:
    return line.translate(CLEAN_LINE).split()


def split_at_word(line: str, index: int) -> tuple[str, str]:
    """Cut a line before a word, keeping the brackets and commas that say how to read a guess."""
    start = list(re.finditer(r"\S+", line.translate(CLEAN_LINE)))[index].start()
    opening = len(line[:start].rstrip(BRACKETS + QUOTES))
    return line[:opening].rstrip(SEPARATORS), line[opening:]


def read_reply(line: str, board: Board) -> tuple[str | None, Pegs]:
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


def read_guess_and_pegs(line: str, board: Board) -> tuple[str | None, Pegs]:
    words = " ".join(words_of(line))
    forms = (re.fullmatch(f"(?:(?P<guess>.*) )??{notation}", words) for notation in NOTATIONS)
    if not (form := next(filter(None, forms), None)):
        raise InvalidRequest(
            f"Give two numbers, in place and then elsewhere, such as 1 2, not {quote(line)}. "
            "Type help for more."
        )
    pegs = Pegs(int(form["in_place"]), int(form["elsewhere"]))
    if sum(pegs) > board.pattern_length:
        raise InvalidRequest(
            f"{quote(line)} has {pegs}, but the pattern has only "
            f"{plural(board.pattern_length, 'letter')}."
        )
    if form["guess"] is None:
        return None, pegs
    guess = read_letters(split_at_word(line, len(form["guess"].split()))[0])
    board.check(guess)
    return guess, pegs


def guess_that_lacks_pegs(line: str, board: Board) -> str | None:
    """Return the guess of a line that has one word after it, or none."""
    for start in (line, split_at_word(line, -1)[0]) if words_of(line) else ():
        with suppress(Refusal):
            if is_legal(guess := read_letters(start), board):
                return guess
    return None
