"""An explanation and a puzzle, written out. A test checks them against the coach."""

from mastermind.coach.answers import Remaining
from mastermind.coach.explaining.answers import Explanation, Step
from mastermind.coach.puzzles.answers import Clue, Difficulty, Puzzle
from mastermind.domain.scoring import Turn, compare
from mastermind.web.description.examples.games import POSITION, Calls

PLACES = ("ACDEF", "ACDEF", "BCDEF", "BCDEF")
AT_MOST_ONCE = dict.fromkeys("AB", (0, 1))
STEP = Step(
    turns=(1,),
    text="AABB has one right, so A and B each appear at most once. AABB has nothing "
    "elsewhere, so any A must be first or second, and any B must be third or last.",
    places=PLACES,
    counts=AT_MOST_ONCE | dict.fromkeys("CDEF", (0, 4)),
)
EXPLANATION = Explanation(
    steps=(STEP,),
    remaining=Remaining.exactly(256),
    solution=None,
    places=PLACES,
    counts=AT_MOST_ONCE | dict.fromkeys("CDEF", (0, 3)),
    exact=True,
)

NEW_PUZZLE = {"number_of_letters": 6, "pattern_length": 4, "difficulty": "medium", "seed": 7}
SOLUTION, GUESSES = "ABBB", ("CBBE", "ABDE", "CBAB")
TURNS = [Turn(n, guess, *compare(SOLUTION, guess)) for n, guess in enumerate(GUESSES, 1)]
PUZZLE = Puzzle(
    number_of_letters=6,
    pattern_length=4,
    letters="ABCDEF",
    allow_repeats=True,
    allow_repeats_in_guesses=True,
    difficulty=Difficulty.MEDIUM,
    seed=7,
    guesses=tuple(Clue(*turn, turn.letters_elsewhere, turn.message) for turn in TURNS),
    solution=SOLUTION,
)


def explanation_calls() -> Calls:
    return {
        "get_explanation": (None, EXPLANATION),
        "explain_position": (POSITION, EXPLANATION),
        "create_puzzle": (NEW_PUZZLE, PUZZLE),
    }
