import json

import pytest

from mastermind import Game, make_puzzle
from mastermind.cli.puzzle import batch

LOCK = "--letters 0-9 --pattern-length 3 --no-repeats --repeats-in-guesses --seed 7"


@pytest.fixture(scope="module")
def lock():
    rules = {"allow_repeats": False, "allow_repeats_in_guesses": True}
    return make_puzzle(letters="0-9", pattern_length=3, seed=7, **rules)


@pytest.fixture
def puzzle(typing):
    return lambda flags, *lines: typing(lines, "puzzle", *flags.split())


def in_words(reply):
    in_place = reply.letters_in_correct_place
    return f"{in_place} in place, {reply.correct_letters - in_place} elsewhere"


def test_it_poses_the_library_s_puzzle_and_takes_its_solution(puzzle, lock):
    title, _, *clues, _, verdict = puzzle(LOCK, " ".join(lock.solution)).out.splitlines()
    assert title.startswith("Puzzle 7 (medium): 3 letters from 0123456789, each at most once")
    assert clues == [f"  {clue.guess}  {in_words(clue)}" for clue in lock.guesses]
    assert verdict == "> correct"


def test_a_wrong_answer_is_shown_a_clue_that_it_does_not_fit(puzzle, lock):
    wrong = lock.solution[::-1]
    game = Game(letters="0-9", pattern_length=3, pattern=wrong)
    replies = ((clue, game.guess(clue.guess)) for clue in lock.guesses)
    clue, reply = next(pair for pair in replies if pair[0].message != pair[1].message)
    assert puzzle(LOCK, wrong, "112", "give up").out.splitlines()[-3:] == [
        f"> Not {wrong}: then {clue.guess} would have {in_words(reply)}, "
        f"but it has {in_words(clue)}.",
        '> The answer repeats "1"; this game allows each digit only once.',
        f"> The solution was {lock.solution}.",
    ]


def test_each_why_gives_one_step(puzzle, lock):
    steps = [step.text for step in lock.position.explain().steps]
    said = puzzle(LOCK, *["why"] * (len(steps) + 1)).out
    before, after = said.split('("Right" means in place or elsewhere.) ')
    _, *answers, _ = (before + after).split("\n> ")
    assert answers == [*steps, f"That leaves only {lock.solution}."]


def test_it_writes_different_puzzles_that_the_api_agrees_with(puzzle, sqlite_api):
    lines = puzzle("--count 5 --json --difficulty easy --seed 1").out.splitlines()
    written = [json.loads(line) for line in lines]
    assert len({frozenset(clue["guess"] for clue in one["guesses"]) for one in written}) == 5
    assert written[0]["seed"] == 1
    last = written[-1]
    assert sqlite_api.post("/explanations", json=last).json()["steps"] == last.pop("steps")
    asked = {"letters": "A-F", "pattern_length": 4, "difficulty": "easy", "seed": last["seed"]}
    assert sqlite_api.post("/puzzles", json=asked).json() == last
    assert puzzle("--count 2 --json --difficulty easy --seed 1").out.splitlines() == lines[:2]
    assert puzzle("--json --difficulty easy --seed 2").out.strip() not in lines


def test_many_puzzles_are_the_same_on_several_cores_as_on_one(puzzle, monkeypatch):
    flags, written = "--count 12 --json --difficulty easy --seed 1", []
    for cores in 1, 2:
        monkeypatch.setattr(batch, "usable_cores", lambda cores=cores: cores)
        written.append(puzzle(flags).out.splitlines())
    assert written[0] == written[1]
    assert len(set(written[0])) == 12


def test_a_board_with_too_few_puzzles_gives_those_that_it_has(puzzle):
    done = puzzle("--letters AB --pattern-length 1 --difficulty easy --count 3 --json --seed 0")
    assert sorted(json.loads(line)["solution"] for line in done.out.splitlines()) == ["A", "B"]
    assert "Found only 2 different puzzles of the 3" in done.complaint


@pytest.mark.parametrize(
    ("flags", "advice"),
    [
        ("--count 2", "add --json"),
        ("--count 0 --json", "number of puzzles must be"),
        ("--difficulty fiendish", "easy, medium or hard"),
        ("--pattern-length 9", "up to 100,000 patterns"),
    ],
)
def test_what_cannot_be_made_gets_one_line(puzzle, flags, advice):
    done = puzzle(flags)
    assert done.out == ""
    assert advice in done.complaint
