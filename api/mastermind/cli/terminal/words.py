"""The words that a player can type instead of an answer, such as `help` and `quit`."""

from mastermind.domain.board import Board
from mastermind.domain.reading import read_letters
from mastermind.domain.refusals import Refusal


def word_in(line: str, board: Board | None = None) -> str | None:
    """Return the line as a word in lower case, or None if it is a guess on this board."""
    letters = read_letters(line)
    if board is not None and is_pattern(letters, board):
        return None
    return "?" if letters == "\N{FULLWIDTH QUESTION MARK}" else letters.lower()


def is_pattern(letters: str, board: Board) -> bool:
    try:
        board.check(letters)
    except Refusal:
        return False
    return True
