"""Puzzles against brute force, and the list of the boards that have none."""

from dataclasses import asdict
from unittest.mock import patch

import pytest

from mastermind import Difficulty, Refusal, make_puzzle
from mastermind.coach.explaining.pattern_sets import pattern_sets
from mastermind.coach.puzzles import making
from mastermind.coach.puzzles.small_boards import RARE
from mastermind.domain.board import Board
from mastermind.domain.scoring import Turn
from tests.coach.explaining.notes import DIGITS, RULES, Table, reply, words
from tests.coach.explaining.reader import check_steps

TURNS_IN_A_STEP = {"easy": 1, "medium": 2, "hard": 3}
WITH_EACH_RULE = pytest.mark.parametrize(
    "rule", RULES, ids=["repeats", "no repeats", "repeats in guesses"]
)


@pytest.fixture
def first_found(monkeypatch):
    """Pose the first puzzle that is found, which is quicker than choosing among a few."""
    monkeypatch.setattr(making, "CHOICES", 1)


def check(puzzle):
    table = Table(puzzle)
    turns = set(table.guesses)
    assert table.fitting(turns) == {puzzle.solution}
    assert all(len(table.fitting(turns - {turn})) > 1 for turn in turns)
    assert puzzle.solution not in table.replies
    assert table.most_turns_in_a_step() == TURNS_IN_A_STEP[puzzle.difficulty]
    steps = puzzle.position.explain().steps  # the clues must be legal, too
    assert min(3, max(len(step.turns) for step in steps)) == TURNS_IN_A_STEP[puzzle.difficulty]
    check_steps(table, steps)
    assert "".join(steps[-1].places) == puzzle.solution


@WITH_EACH_RULE
@pytest.mark.parametrize("difficulty", Difficulty)
@pytest.mark.usefixtures("first_found")
def test_one_solution_no_spare_clue_and_the_stated_difficulty(rule, difficulty):
    for seed, (letters, length) in enumerate([(DIGITS, 3), ("RGBYOP", 4)]):
        puzzle = make_puzzle(
            None, length, letters=letters, **rule, difficulty=difficulty, seed=seed
        )
        assert (puzzle.difficulty, puzzle.seed) == (difficulty, seed)
        assert asdict(puzzle).items() >= rule.items()
        check(puzzle)


def test_a_seed_gives_the_same_puzzle_everywhere():
    """This runs on each supported Python. A release may change these puzzles."""
    puzzles = [make_puzzle(6, 4, difficulty=difficulty, seed=7) for difficulty in Difficulty]
    for puzzle in puzzles:
        check(puzzle)
    assert [" ".join(clue.guess for clue in puzzle.guesses) for puzzle in puzzles] == [
        "BAAC DBBC CAEF",
        "CBBE ABDE CBAB",
        "BAAA EFDA EDBE",
    ]


def test_without_a_seed_one_is_drawn_and_shown():
    puzzle = make_puzzle(4, 3)
    assert puzzle.difficulty == "medium"
    assert puzzle == make_puzzle(4, 3, seed=puzzle.seed)
    assert len({make_puzzle(2, 2, difficulty="easy").seed for _ in range(5)}) > 1


@pytest.mark.parametrize(
    ("settings", "code", "field"),
    [
        ({"difficulty": "tricky"}, "invalid_request", "difficulty"),
        ({"difficulty": 2}, "invalid_request", "difficulty"),
        ({"seed": -1}, "invalid_request", "seed"),
        ({"pattern_length": 7}, "board_too_large", None),
        ({"pattern_length": 2, "difficulty": " Hard "}, "no_such_puzzle", None),
    ],
)
def test_refusals(settings, code, field):
    with pytest.raises(Refusal) as refusal:
        make_puzzle(**{"number_of_letters": 6, "pattern_length": 4} | settings)
    assert (refusal.value.code, refusal.value.field) == (code, field)


def every_puzzle(clues, fits, goal, without_each=(), chosen=()):
    """Yield each set of clues that leaves only `goal` and has none to spare. Sets are bits."""
    if fits == goal:
        yield chosen
        return
    wrong = (fits ^ goal) & -(fits ^ goal)
    others = [clue for clue in clues if clue & wrong]
    for clue in (clue for clue in clues if not clue & wrong):
        without = [each & clue for each in without_each]
        if fits & clue not in without:
            yield from every_puzzle(others, fits & clue, goal, [*without, fits], (*chosen, clue))
        others = [*others, clue]


def has_one(board, difficulty):
    sets, length = pattern_sets(board), board.pattern_length
    patterns = words(board.letters, length, board.allow_repeats)
    # Solutions that differ only in the names of their letters, or in their order, are alike.
    for solution in {tuple(sorted(map(p.count, set(p)))): p for p in sorted(patterns)}.values():
        fitting = {
            guess: sets.fitting(sets.marks.of_turn(Turn(1, guess, *reply(solution, guess))))
            for guess in words(board.letters, length, board.allow_repeats_in_guesses)
        }
        goal = fitting.pop(solution)
        for clues in filter(None, every_puzzle(set(fitting.values()), sets.everything, goal)):
            notes = sets.worked_through(sets.marks.first_notes, clues, 1)
            in_pairs = sets.is_solved(sets.worked_through(notes, clues, 2))
            if difficulty == (
                "easy" if sets.is_solved(notes) else "medium" if in_pairs else "hard"
            ):
                return True
    return False


@WITH_EACH_RULE
@pytest.mark.usefixtures("first_found")
def test_a_small_board_is_refused_only_if_it_has_no_such_puzzle(rule):
    shapes = [(1, 1), (1, 9), (2, 1), (15, 1), (2, 2), (3, 2), (4, 2), (6, 2)]
    shapes += [(2, 3), (3, 3), (4, 3), (5, 3), (2, 4), (4, 4), (2, 5)]
    for count, length in shapes:
        for difficulty in Difficulty if rule["allow_repeats"] or length <= count else ():
            try:
                check(make_puzzle(count, length, **rule, difficulty=difficulty, seed=0))
            except Refusal as refusal:
                board = Board.read(number_of_letters=count, pattern_length=length, **rule)
                assert (refusal.code, has_one(board, difficulty)) == ("no_such_puzzle", False)  # noqa: PT017


@pytest.mark.parametrize("board", RARE, ids=["3 x 4", "5 x 3", "4 x 4"])
@pytest.mark.usefixtures("first_found")
def test_rare_puzzles_are_hard_however_they_are_shuffled(board):
    rule = RULES[0] if board.allow_repeats else RULES[2]
    for puzzle in RARE[board]:
        with patch.dict(RARE, {board: [puzzle]}):
            letters = DIGITS[: board.number_of_letters]
            check(
                make_puzzle(
                    None, board.pattern_length, letters=letters, **rule, difficulty="hard", seed=1
                )
            )


def test_grading_every_puzzle_finds_a_rare_one():
    assert has_one(Board(2, 3), "medium")
