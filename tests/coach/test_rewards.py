"""The recipe for rewards in docs/python.md, on every kind of board and limit."""

import copy
import random
import re

import pytest

from mastermind import Game
from tests.servers import ROOT

DIGITS = {"letters": "0-9", "pattern_length": 4, "allow_repeats": False}
BOARDS = {
    "one position": {"number_of_letters": 15, "pattern_length": 1},
    "all proven": {"number_of_letters": 6, "pattern_length": 4},
    "hard mode": {"number_of_letters": 6, "pattern_length": 4, "hard_mode": True},
    "no repeats": DIGITS,
    "repeats only in guesses": DIGITS | {"allow_repeats_in_guesses": True},
    "listed": {"number_of_letters": 8, "pattern_length": 5},
    "sampled": {"number_of_letters": 10, "pattern_length": 6},
    "estimated": {"number_of_letters": 15, "pattern_length": 12},
}


@pytest.fixture(scope="module")
def step():
    programs = re.findall(r"(?s)```python\n(.*?)```", (ROOT / "docs/python.md").read_text("utf-8"))
    (program,) = [program for program in programs if "def step" in program]
    exec(program, recipe := {})
    return lambda game, text: recipe["step"](copy.copy(game), text)


@pytest.mark.parametrize("guesses_left", [None, 1, 2, 3])
@pytest.mark.parametrize("board", BOARDS)
def test_the_coach_s_guess_earns_the_most_and_a_repeat_clearly_less(step, board, guesses_left):
    game = Game(**BOARDS[board], max_guesses=guesses_left and 1 + guesses_left, seed=1)
    first = game.guess(game.letters[: game.pattern_length]).guess
    assert step(game, game.position.hint().guess)[1] == 0
    assert step(game, first)[1] <= -0.5
    other = random.Random(1).sample(game.letters, len(first))
    assert -3 <= step(game, "".join(other))[1] <= 0


@pytest.mark.parametrize(
    "text",
    [
        *("1234", "[1 2 3 4]", r"\boxed{1 2 3 4}", "<answer>1234</answer>", "GUESS: 1234"),
        *("**1234**", "**GUESS:** 1234.", "**Guess**: 1234", "Guess: **1234**", "**Guess: 1234**"),
        *(r"$\boxed{\text{1234}}$", r"\[\boxed{1\,2\,3\,4}\]", "Answer: `1234`"),
        "<answer>\n[1, 2, 3, 4]\n</answer>",
        "Not **1122**.\nGUESS: 1234\nIt is **good**.",
        "Last guess: 1122\nNow I try [1 2 3 4]",
        r"\boxed{1122} is out, so \boxed{1234}",
    ],
)
def test_the_answers_that_models_write_are_read(step, text):
    assert step(Game(letters="1-6", pattern_length=4, pattern="1234"), text)[0] == "correct"
