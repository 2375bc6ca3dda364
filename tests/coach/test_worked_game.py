"""The game that opens docs/coach.md must be what the coach really says."""

import re
from pathlib import Path

from mastermind.coach.advice import hint, optimal_total, review
from mastermind.domain.board import Board
from mastermind.domain.rules import Rules
from tests.coach.games import on, played

BOARD = Board(6, 4)
PAGE = (Path(__file__).parents[2] / "docs" / "coach.md").read_text(encoding="utf-8")
SECTION = PAGE.split("\n## ")[1]
PROSE = " ".join(SECTION.replace("\n>", "").split())
ROWS = [line for line in SECTION.splitlines() if re.match(r"\| \d", line)]
GAME = played(re.search(r"secret is `(\w+)`", PROSE)[1], [row.split("`")[1] for row in ROWS])


def test_the_table():
    rows = [
        f"| {turn.turn} | `{turn.guess}` | {turn.correct_letters}, {turn.letters_in_correct_place} "
        f"| {graded.remaining_after.count} "
        f"| {graded.expected_bits:.1f} | `{graded.coach_guess}` | {graded.coach_expected_bits:.1f} "
        f"| {graded.turns_lost:.2f} | {graded.grade} |"
        for turn, graded in zip(GAME, review(on(BOARD, GAME)).turns, strict=True)
    ]
    assert rows == ROWS
    assert GAME[-1].solves


def test_the_figures_in_the_prose():
    reviewed, perfect = review(on(BOARD, GAME)), optimal_total(Rules(BOARD)) / BOARD.size
    first = reviewed.turns[0]
    assert f"starts at {first.remaining_before.bits:.1f} bits" in PROSE
    assert f"from the start takes {perfect:.2f} turns" in PROSE
    assert f"it takes {perfect + first.turns_lost:.2f}, so" in PROSE
    assert f"lost {reviewed.turns_lost:.2f} turns in all" in PROSE
    assert reviewed.costliest_turn == 3
    assert reviewed.turns[2].reason in PROSE

    chance_lost = review(on(BOARD, GAME, limit=5)).turns[2].chance_lost
    assert hint(on(BOARD, GAME[:2], limit=5)).win_chance == 1
    assert f"cut that chance to {1 - chance_lost:.0%}" in PROSE
    assert f"would be {chance_lost:.2f}" in PROSE
