"""Mastermind in Python, with no server and no file.

`Game` keeps a secret pattern and scores guesses. `Position` is what the guesser knows, and asks
the coach. The other classes are what their methods return or raise.
"""

from mastermind.coach.answers import GuessGrade, Hint, Remaining, Review, TurnReview
from mastermind.domain.board import generate_pattern
from mastermind.domain.game import Status
from mastermind.domain.refusals import Refusal
from mastermind.domain.scoring import Score, Turn, score
from mastermind.library.game import Game, GuessResult
from mastermind.library.position import Position

__all__ = [
    "Game",
    "GuessGrade",
    "GuessResult",
    "Hint",
    "Position",
    "Refusal",
    "Remaining",
    "Review",
    "Score",
    "Status",
    "Turn",
    "TurnReview",
    "generate_pattern",
    "score",
]
