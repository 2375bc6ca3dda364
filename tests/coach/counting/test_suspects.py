import random

import pytest

from mastermind.coach.advice import remaining
from mastermind.coach.counting import sieve
from mastermind.coach.scoring import patterns
from mastermind.domain.board import Board
from mastermind.domain.refusals import ContradictoryFeedback
from tests.coach.games import draw, fitting, on, played, told


@pytest.mark.parametrize("board", [Board(4, 3), Board(2, 6), Board(5, 3, False)], ids=str)
def test_suspects_are_the_turns_without_which_a_pattern_fits(board, monkeypatch):
    monkeypatch.setattr(patterns, "LARGEST_BLOCK", 20)
    monkeypatch.setattr(sieve, "DEDUPLICATE_ABOVE_PAIRS", 0)
    monkeypatch.setattr(sieve, "PAIRS_AT_ONCE", 1)
    rng, how_many = random.Random(1), set()
    for _ in range(40):
        guesses = rng.choices([draw(board, rng) for _ in range(6)], k=rng.randint(2, 7))
        turns, lies = (played(draw(board, rng), guesses) for _ in range(2))
        for at in rng.sample(range(len(turns)), 2):
            turns[at] = lies[at]
        if fitting(board, turns):
            continue
        with pytest.raises(ContradictoryFeedback) as refusal:
            remaining(on(board, turns))
        without = {turn.turn: [other for other in turns if other != turn] for turn in turns}
        assert refusal.value.suspects == tuple(n for n in without if fitting(board, without[n]))
        how_many.add(len(refusal.value.suspects))
    assert {0, 1, 2} <= how_many


def test_a_wrong_reply_given_twice_is_not_one_mistake():
    turns = told(("AABB", 0, 0), ("AABB", 0, 0), ("AAAA", 1, 1))
    with pytest.raises(ContradictoryFeedback) as refusal:
        remaining(on(Board(6, 4), turns))
    assert (refusal.value.turn, refusal.value.suspects) == (3, (3,))
