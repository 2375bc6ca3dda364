import pytest

from mastermind.coach.advice import review
from mastermind.coach.grades import Loss, grade_by_loss, grade_by_share
from mastermind.domain.board import Board
from tests.coach.games import on, played


@pytest.mark.parametrize(
    ("loss", "grade"),
    [
        (Loss(0), "best"),
        (Loss(0.001), "good"),
        (Loss(0.149), "good"),
        (Loss(0.15), "fair"),
        (Loss(0.399), "fair"),
        (Loss(0.4), "costly"),
        (Loss(0, 0.001, 0.002), "good"),
        (Loss(0, 0.01, 0.05), "fair"),
        (Loss(0.01, 0.01, 0.2), "costly"),
    ],
)
def test_a_proven_loss(loss, grade):
    assert grade_by_loss(loss) == grade


def test_a_share_of_what_the_coach_achieves():
    grades = [grade_by_share(achieved, 10) for achieved in (11, 9, 8.9, 7, 6.9)]
    assert grades == ["good", "good", "fair", "fair", "costly"]


@pytest.mark.parametrize(
    ("board", "pattern", "guesses", "costliest"),
    [
        (Board(6, 4), "AABC", ["AABC"], None),
        (Board(6, 4), "FEED", ["AABB", "CCCC", "CCCC", "AABB"], 3),
        (Board(8, 5), "AABBC", ["AABBC"], None),
        (Board(8, 5), "ABCDE", ["ABCDE"], None),  # good, and not proven to lose anything
        (Board(14, 4), "NNNN", ["ABCD", "EEEE", "FGHI"], 2),
    ],
)
def test_the_costliest_turn_is_the_first_that_lost_the_most(board, pattern, guesses, costliest):
    assert review(on(board, played(pattern, guesses))).costliest_turn == costliest
