import json
from dataclasses import asdict

import pytest

from mastermind import Position, make_puzzle
from mastermind.web.description.examples.explanations import explanation_calls
from tests.calls import play, refused, start
from tests.races import Race

CLASSIC = {"number_of_letters": 6, "pattern_length": 4}


def as_json(answer):
    return json.loads(json.dumps(asdict(answer)))


def test_a_game_is_explained_during_and_after_it_as_in_the_library(api):
    game, position = start(api, **CLASSIC, pattern="FACE"), Position(6, 4)
    assert api.get(f"{game}/explanation").json()["steps"] == []
    for turn in ("AABB", 1, 1), ("DDDD", 0, 0), ("FACE", 4, 4):
        play(api, game, turn[0])
        position = position.after(*turn)
        explanation = api.get(f"{game}/explanation").json()
        assert explanation == as_json(position.explain())
        assert explanation == api.post("/explanations", json=api.get(game).json()).json()
    assert explanation["solution"] == "FACE"


def test_a_round_is_explained_only_after_its_match(sqlite_api):
    race = Race(sqlite_api, players=["Zoë", "Ada"])
    game = race.play("Zoë", "AABB")
    refused(sqlite_api.get(f"{game}/explanation"), 409, "match_in_progress")
    race.end()
    assert sqlite_api.get(f"{game}/explanation").json()["remaining"]["count"] < 6**4


def test_the_largest_board_is_explained(sqlite_api):
    game = start(sqlite_api, number_of_letters=15, pattern_length=100, pattern="BC" * 50)
    play(sqlite_api, game, "A" * 100)
    explanation = sqlite_api.get(f"{game}/explanation").json()
    assert [step["text"] for step in explanation["steps"]] == [
        "Guess 1 has nothing right, so A is out."
    ]
    assert (explanation["counts"]["A"], explanation["exact"]) == ([0, 0], False)


def test_explanations_that_are_refused(sqlite_api):
    refused(sqlite_api.get(f"/games/{'x' * 22}/explanation"), 404, "game_not_found")
    lie = {"guess": "AABB", "correct_letters": 4, "letters_in_correct_place": 3}
    reply = sqlite_api.post("/explanations", json=CLASSIC | {"guesses": [lie]})
    refused(reply, 422, "contradictory_feedback", "guesses.0")


def test_a_puzzle_is_a_body_for_explanations_and_hints(sqlite_api):
    settings = {"letters": "0123456789", "pattern_length": 3, "allow_repeats": False}
    settings |= {"allow_repeats_in_guesses": True}
    puzzle = sqlite_api.post("/puzzles", data=settings).json()
    assert puzzle == as_json(make_puzzle(**settings, seed=puzzle["seed"]))
    explanation = sqlite_api.post("/explanations", json=puzzle).json()
    assert explanation["solution"] == puzzle["solution"]
    with_steps = puzzle | {"steps": explanation["steps"]}
    assert sqlite_api.post("/hints", json=with_steps).json()["guess"] == puzzle["solution"]


@pytest.mark.parametrize(
    ("settings", "code", "field"),
    [
        ({"difficulty": "tricky"}, "invalid_request", "difficulty"),
        ({"hard_mode": True}, "invalid_request", "hard_mode"),
        ({"pattern_length": 7}, "board_too_large", None),
        ({"pattern_length": 1}, "no_such_puzzle", None),
    ],
)
def test_puzzles_that_are_refused(sqlite_api, settings, code, field):
    refused(sqlite_api.post("/puzzles", json=CLASSIC | settings), 422, code, field)


@pytest.mark.parametrize(
    ("path", "call"), [("/explanations", "explain_position"), ("/puzzles", "create_puzzle")]
)
def test_the_examples_are_the_coach_s_answers(sqlite_api, path, call):
    body, answer = explanation_calls()[call]
    assert sqlite_api.post(path, json=body).json() == as_json(answer)
