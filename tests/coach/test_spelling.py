import random
import re
from dataclasses import replace

import pytest

from mastermind.coach.advice import grade, hint, optimal_total, remaining, review
from mastermind.domain.board import SYMBOLS, Board
from mastermind.domain.history import History
from mastermind.domain.rules import Rules
from tests.coach.games import lock, on, random_history

RULES = [
    Rules(Board(6, 4)),
    Rules(Board(6, 4), max_guesses=4),
    Rules(Board(6, 4), max_guesses=5, hard_mode=True),
    Rules(Board(10, 4, allow_repeats=False)),
    Rules(lock(6, 3), hard_mode=True),
    Rules(Board(8, 5), max_guesses=10),
    Rules(Board(15, 7), max_guesses=2),
]


@pytest.mark.parametrize("rules", RULES, ids=str)
def test_other_letters_substitute_every_answer_and_change_nothing_else(rules):
    rng, board = random.Random(1), rules.board
    plain = random_history(rules, 2 if board.size < 10**6 else 1, rng)
    advice = hint(plain, listed=20)
    answers = advice, grade(plain, advice.guess), review(plain), optimal_total(rules)
    for pool in SYMBOLS, board.letters:  # any symbols, and the same ones in another order
        check_substitution(plain, answers, "".join(rng.sample(pool, board.number_of_letters)))


def check_substitution(plain, answers, letters):
    rules, board = plain.rules, plain.rules.board
    advice, hint_s_grade, reviewed, total = answers

    def own(word):
        return word.translate(str.maketrans(board.letters, letters))

    def substituted(graded):
        reason = re.sub(r"\b[A-Z]+\b", lambda word: own(word[0]), graded.reason)
        guess, coach_guess = own(graded.guess), own(graded.coach_guess)
        return replace(graded, guess=guess, coach_guess=coach_guess, reason=reason)

    other = History(
        replace(rules, board=replace(board, letters=letters)),
        tuple(turn._replace(guess=own(turn.guess)) for turn in plain.turns),
    )
    listed = advice.remaining.patterns and tuple(map(own, advice.remaining.patterns))
    left = replace(advice.remaining, patterns=listed)
    assert remaining(other, listed=20) == left
    assert hint(other, listed=20) == replace(advice, guess=own(advice.guess), remaining=left)
    assert grade(other, own(advice.guess)) == substituted(hint_s_grade)
    assert review(other) == replace(reviewed, turns=tuple(map(substituted, reviewed.turns)))
    assert optimal_total(other.rules) == total


def test_patterns_are_listed_in_the_order_of_the_letters():
    assert remaining(on(Board(3, 2, letters="Z0A")), listed=4).patterns == ("ZZ", "Z0", "ZA", "0Z")
