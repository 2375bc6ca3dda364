"""A reply as a physical board shows it, and the ways in which people write it down."""

import re
from typing import NamedTuple, Self

from mastermind.domain.reading import BLANKS, BRACKETS_AND_QUOTES, CAPITALS, DIGITS, read_letters
from mastermind.domain.refusals import InvalidRequest, plural, quote
from mastermind.domain.scoring import Score

SEPARATORS = BLANKS + BRACKETS_AND_QUOTES + ",;:/+\uff0c\u3001"
CLEAN_LINE = CAPITALS | DIGITS | dict.fromkeys(map(ord, SEPARATORS), " ")
# No leading zero, so that a guess such as 0001 is never taken for a number of pegs.
COUNT = r"(?:0|[1-9][0-9]{0,2})"
IN_PLACE, ELSEWHERE = f"(?P<in_place>{COUNT})", f"(?P<elsewhere>{COUNT})"
NOTATIONS = (
    f"{IN_PLACE}(?: | ?- ?){ELSEWHERE}",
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


def read_reply(line: str, pattern_length: int) -> tuple[str | None, Pegs]:
    """Return the guess that the line starts with, if there is one, and the pegs that end it."""
    for notation in NOTATIONS:
        if form := re.fullmatch(f"(?:(?P<guess>.*) )??{notation}", " ".join(words_of(line))):
            pegs = Pegs(int(form["in_place"]), int(form["elsewhere"]))
            if sum(pegs) > pattern_length:
                raise InvalidRequest(
                    f"That is {plural(sum(pegs), 'peg')} ({pegs}), but the pattern has only "
                    f"{plural(pattern_length, 'letter')}."
                )
            return form["guess"] and read_letters(form["guess"]), pegs
    raise InvalidRequest(
        f"Give two numbers, in place and then elsewhere, such as 1 2, not {quote(line)}. "
        "Type help for more."
    )
