"""The words that a player can type instead of an answer, such as `help` and `quit`."""

from collections.abc import Iterator, Mapping
from enum import StrEnum, auto

from mastermind.domain.board import Board
from mastermind.domain.letters import read_letters
from mastermind.domain.refusals import Refusal


class Word(StrEnum):
    HELP = auto()
    HINT = auto()
    WHY = auto()
    UNDO = auto()
    WAIT = auto()
    RESIGN = auto()
    WITHDRAW = auto()
    QUIT = auto()


QUESTION_MARKS = "?\N{FULLWIDTH QUESTION MARK}"
PUNCTUATION = f"/:.!{QUESTION_MARKS}"  # no board has these, so /quit and why? are never guesses
WORDS = {word.upper(): word for word in Word}
SYNONYMS = {
    **dict.fromkeys(("H", "RULES"), Word.HELP),
    **dict.fromkeys(("CLUE", "TIP"), Word.HINT),
    "EXPLAIN": Word.WHY,
    "BACK": Word.UNDO,
    **dict.fromkeys(("THINKING", "STILLTHINKING"), Word.WAIT),
    **dict.fromkeys(("GIVEUP", "IGIVEUP", "SURRENDER", "FORFEIT"), Word.RESIGN),
    **dict.fromkeys(("Q", "EXIT", "LEAVE", "STOP"), Word.QUIT),
}


def word_in(line: str, board: Board | None = None) -> Word | None:
    """Return the word that the line is, unless it may be meant as a guess on this board."""
    try:
        letters = read_letters(line)
    except Refusal:
        return None
    if letters and not letters.strip(QUESTION_MARKS):
        return Word.HINT
    if board is not None:
        if is_legal(letters, board):
            return None
        if letters in SYNONYMS and set(letters) <= set(board.letters):
            return None  # a Q may be a guess that was entered too soon, and must not end the game
    return (WORDS | SYNONYMS).get(letters.strip(PUNCTUATION))


def is_legal(guess: str, board: Board) -> bool:
    try:
        board.check(guess)
    except Refusal:
        return False
    return True


def as_typed(word: Word, board: Board) -> str:
    """Return the word in a form that this board cannot take for a guess."""
    return word if word_in(word, board) else f"/{word}"


def word_lines(meanings: Mapping[Word, str], board: Board) -> Iterator[str]:
    for word, meaning in meanings.items():
        yield f"{as_typed(word, board):<10}{meaning}"
