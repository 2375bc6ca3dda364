"""Mastermind. These two functions are the public Python interface, for people who write bots."""

from mastermind.domain.board import generate_pattern
from mastermind.domain.scoring import score

__all__ = ["generate_pattern", "score"]
