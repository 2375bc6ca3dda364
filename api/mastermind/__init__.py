"""Mastermind in Python, with no server and no file.

`Game` keeps a secret pattern and scores guesses. `Position` is what the guesser knows, and asks
the coach. `make_puzzle` poses clues that one pattern fits. The other classes are what these return
or raise.
"""

from mastermind.coach.answers import GuessGrade, Hint, Remaining, Review
from mastermind.coach.answers import ReviewTurn as TurnReview  # the API has the other name
from mastermind.coach.explaining.answers import Explanation, Step
from mastermind.coach.puzzles.answers import Clue, Difficulty
from mastermind.domain.board import generate_pattern
from mastermind.domain.game import Status
from mastermind.domain.refusals import Refusal
from mastermind.domain.scoring import Score, Turn, score
from mastermind.library.game import Game, GuessResult
from mastermind.library.position import Position
from mastermind.library.puzzle import Puzzle, make_puzzle

__all__ = [
    "Clue",
    "Difficulty",
    "Explanation",
    "Game",
    "GuessGrade",
    "GuessResult",
    "Hint",
    "Position",
    "Puzzle",
    "Refusal",
    "Remaining",
    "Review",
    "Score",
    "Status",
    "Step",
    "Turn",
    "TurnReview",
    "generate_pattern",
    "make_puzzle",
    "score",
]
