"""Translating between a board's own letters and the plain letters A, B, C... that the coach uses.

The rest of the coach sees only plain boards. So boards that differ only in their letters share
every cache and stored strategy, and get the same answers, each in its own letters.
"""

from dataclasses import replace

from mastermind.domain.board import ALPHABET, Board
from mastermind.domain.history import History


def plain_history(history: History) -> History:
    board = history.rules.board
    if ALPHABET.startswith(board.letters):
        return history
    rules = replace(history.rules, board=replace(board, letters=""))
    table = str.maketrans(board.letters, rules.board.letters)
    return History(
        rules, tuple(turn._replace(guess=turn.guess.translate(table)) for turn in history.turns)
    )


def to_plain(board: Board, guess: str) -> str:
    return guess.translate(str.maketrans(board.letters, ALPHABET[: board.number_of_letters]))


def from_plain(board: Board, guess: str) -> str:
    return guess.translate(str.maketrans(ALPHABET[: board.number_of_letters], board.letters))
