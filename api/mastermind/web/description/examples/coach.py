"""The coach's answers for the example game, written out. A test checks them against the coach."""

from mastermind.coach.answers import Grade, Hint, Remaining, Review, ReviewTurn
from mastermind.web.description.examples.games import POSITION, TURN, Calls

BEFORE = Remaining.exactly(1296)
AFTER = Remaining.exactly(256)
HINT = Hint(
    guess="ACCD",
    optimal=True,
    remaining=AFTER,
    can_win=True,
    win_chance=1.0,
    reason="It could win, and any other reply leaves at most 51 of the 256 patterns that fit.",
)
REVIEWED = ReviewTurn(
    turn=1,
    guess=TURN.guess,
    consistent=True,
    contradicts_turn=None,
    remaining_before=BEFORE,
    remaining_after=AFTER,
    coach_guess="AABC",
    turns_lost=77 / 1296,
    estimated_turns_lost=77 / 1296,
    expected_bits=2.885102174947102,
    coach_expected_bits=3.043697981955921,
    grade=Grade.GOOD,
    chance_lost=0.0,
    estimated=False,
    reason="On average it is nearly as good as the coach's AABC. It could win, and otherwise "
    "it leaves at most 256 patterns, where the coach's can leave 276.",
)
REVIEW = Review(
    turns=(REVIEWED,),
    turns_lost=REVIEWED.turns_lost,
    estimated_turns_lost=REVIEWED.estimated_turns_lost,
    costliest_turn=1,
)


def coach_calls() -> Calls:
    return {
        "get_remaining": (None, AFTER),
        "get_hint": (None, HINT),
        "get_review": (None, REVIEW),
        "suggest_guess": (POSITION, HINT),
        "review_position": (POSITION, REVIEW),
    }
