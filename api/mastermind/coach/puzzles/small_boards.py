"""Which boards are too small for a difficulty, or nearly so.

This was found by grading every puzzle of each small board, and a test does that again. On every
other board the search soon finds one.
"""

from dataclasses import replace

from mastermind.coach.puzzles.answers import Difficulty
from mastermind.coach.puzzles.draws import Draws
from mastermind.domain.board import Board

# The sizes that have no such puzzle, as (letters, length). The sets that end in REPEATS apply only
# to boards without repeats.
WITHOUT_MEDIUM = {(2, 2), (3, 2)}
WITHOUT_MEDIUM_OR_REPEATS = {(3, 3), (4, 3)}
WITHOUT_HARD = {(2, 3), (2, 4), (3, 3), (4, 3)}
WITHOUT_HARD_OR_ANY_REPEATS = {(4, 4), (5, 3)}  # no repeats in the clues either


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


# Hard puzzles are so rare on three boards that a search takes seconds or minutes. These are found
# by grading them all. Each is a solution and its guesses, and stands for all that differ only in
# the order of letters and places.
RARE = {
    Board(3, 4): [
        "CCCB CAAC ACAC AACC",
        "CCCB BBCA BCBA CBBA",
        "CCBA ABBC BABC BBAA",
        "CCBA ABCA BACA AABB",
    ],
    Board(5, 3, allow_repeats=False, repeats_only_in_guesses=True): [
        "EDC AAD DEB CDB",
        "EDC AEA CBE EBD",
        "EDC BCD BDE ADD",
        "EDC AEC BBC ACD",
    ],
    Board(4, 4, allow_repeats=False, repeats_only_in_guesses=True): [
        "DCBA DAAC DBCB DDAB BCAC CBBD",
        "DCBA BCDD DBCD ACDC BACA DACC",
        "DCBA CBAA ACCD DBDC BABD BCDD",
    ],
}


def rare_puzzle(board: Board, difficulty: Difficulty, draws: Draws) -> tuple[str, list[str]] | None:
    """On a board in RARE, return a hard puzzle's solution and guesses, shuffled. Otherwise None."""
    plain = replace(board, letters="")
    if difficulty != Difficulty.HARD or plain not in RARE:
        return None
    names = dict(zip(plain.letters, draws.shuffled(board.letters), strict=True))
    order = draws.shuffled(range(board.pattern_length))
    words = draws.pick(RARE[plain]).split()
    solution, *guesses = ("".join(names[word[place]] for place in order) for word in words)
    return solution, draws.shuffled(guesses)
