"""A secret pattern, the rules under which it is played, and the proof that it never changes."""

import secrets
from dataclasses import dataclass, field
from hashlib import sha256
from typing import Self

from mastermind.domain.letters import read_letters
from mastermind.domain.reading import Bounds
from mastermind.domain.refusals import InvalidRequest
from mastermind.domain.rules import Rules

SEED = Bounds("seed", 0, 2**53 - 1, "seed")  # JavaScript rounds a larger number


@dataclass(frozen=True, slots=True)
class Secret:
    rules: Rules
    custom_pattern: bool
    pattern: str = field(repr=False)
    salt: str = field(repr=False)

    def __post_init__(self) -> None:
        self.rules.board.check(self.pattern, "pattern")

    @classmethod
    def make(cls, rules: Rules, pattern: object = None, seed: object = None) -> Self:
        """Take the pattern as it was typed, or derive it from a seed, or else draw it."""
        if pattern is not None and seed is not None:
            raise InvalidRequest("Give a pattern or a seed, not both.", "seed")
        if pattern is not None:
            return cls(rules, True, read_letters(pattern, "pattern"), new_salt())
        if seed is not None:
            return cls(rules, True, rules.board.derive(SEED.read(seed)), new_salt())
        return cls(rules, False, rules.board.draw(), new_salt())

    @property
    def commitment(self) -> str:
        return sha256(f"{self.salt}:{self.pattern}".encode()).hexdigest()


def new_salt() -> str:
    return secrets.token_hex(16)
