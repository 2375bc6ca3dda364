"""An explanation and a puzzle, written out. A test checks them against the coach."""

from mastermind.coach.answers import Remaining
from mastermind.coach.explaining.answers import Explanation, Step
from mastermind.coach.puzzles.answers import Clue, Difficulty, PosedPuzzle
from mastermind.domain.scoring import Turn, compare
from mastermind.web.description.examples.games import POSITION, Calls

COUNTS = {"A": (0, 1), "B": (0, 1)} | dict.fromkeys("CDEF", (0, 3))
STEPS = (Step((1,), "TEXT", ("ACDEF", "ACDEF", "BCDEF", "BCDEF"), COUNTS),)
EXPLANATION = Explanation(STEPS, Remaining.exactly(256), solution=None)

NEW_PUZZLE = {"number_of_letters": 6, "pattern_length": 4, "difficulty": "medium", "seed": 7}
SOLUTION, GUESSES = "FACE", ("AABB", "CDEF")
TURNS = [Turn(n, guess, *compare(SOLUTION, guess)) for n, guess in enumerate(GUESSES, 1)]
PUZZLE = PosedPuzzle(
    number_of_letters=6,
    pattern_length=4,
    letters="ABCDEF",
    allow_repeats=True,
    allow_repeats_in_guesses=True,
    difficulty=Difficulty.MEDIUM,
    seed=7,
    guesses=tuple(Clue(*turn, turn.message) for turn in TURNS),
    solution=SOLUTION,
)


def explanation_calls() -> Calls:
    return {
        "get_explanation": (None, EXPLANATION),
        "explain_position": (POSITION, EXPLANATION),
        "create_puzzle": (NEW_PUZZLE, PUZZLE),
    }
