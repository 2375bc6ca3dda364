"""Random choices that come from a hash, and so are the same on every platform."""

from collections.abc import Sequence
from hashlib import blake2b
from itertools import count
from typing import TypeVar

from mastermind.domain.board import Board

Item = TypeVar("Item")


class Draws:
    def __init__(self, seed: str) -> None:
        self._digests = (blake2b(f"{seed}:{n}".encode(), digest_size=8).digest() for n in count())

    def below(self, limit: int) -> int:
        return int.from_bytes(next(self._digests)) % limit

    def pick(self, items: Sequence[Item]) -> Item:
        return items[self.below(len(items))]

    def shuffled(self, items: Sequence[Item]) -> list[Item]:
        left = list(items)
        return [left.pop(self.below(len(left))) for _ in items]

    def word(self, board: Board, repeats: bool) -> str:
        word = ""
        for _ in range(board.pattern_length):
            word += self.pick([each for each in board.letters if repeats or each not in word])
        return word
