"""Which boards are too small for a difficulty.

This was found by grading every puzzle of each small board, and a test does that again. On every
other board the search finds one.
"""

from mastermind.coach.puzzles.answers import Difficulty
from mastermind.domain.board import Board

# Letters x length. Boards without repeats in the pattern lack these as well as the others.
WITHOUT_MEDIUM = {(2, 2), (3, 2)}
WITHOUT_MEDIUM_OR_REPEATS = {(3, 3), (4, 3)}
WITHOUT_HARD = {(2, 3), (2, 4), (3, 3), (4, 3)}
WITHOUT_HARD_OR_ANY_REPEATS = {(4, 4), (5, 3)}  # not in the clues either


def has_puzzles(board: Board, difficulty: Difficulty) -> bool:
    shape = board.number_of_letters, board.pattern_length
    if difficulty == Difficulty.EASY:
        return board.size > 1
    if 1 in shape:
        return False
    if difficulty == Difficulty.MEDIUM:
        return shape not in WITHOUT_MEDIUM and (
            board.allow_repeats or shape not in WITHOUT_MEDIUM_OR_REPEATS
        )
    # With two places, two clues with the same letter right give its place, and then each clue works
    # alone. So more letters only add clues with nothing right, and make no puzzle harder.
    if board.pattern_length == 2 or shape in WITHOUT_HARD:
        return False
    return board.allow_repeats_in_guesses or shape not in WITHOUT_HARD_OR_ANY_REPEATS
