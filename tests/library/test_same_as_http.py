"""The same seeded games, bad input included, get the same answers in Python and over HTTP."""

import json
import random
from collections import Counter
from dataclasses import asdict
from itertools import product

import pytest

from mastermind import Game, GuessResult, Position, Refusal

BOARDS = [
    {"number_of_letters": "4", "pattern_length": 3.0},
    {"letters": "r g b y", "pattern_length": 3},
    {"letters": "0-4", "number_of_letters": 5, "pattern_length": 2},
]
REPEATS = [{}, {"allow_repeats": False}, {"allow_repeats": False, "allow_repeats_in_guesses": True}]
MODES = [{}, {"hard_mode": "true"}]
LIMITS = [{}, {"max_guesses": 3}]
EVERY_COMBINATION = [
    board | repeats | mode | limit
    for board, repeats, mode, limit in product(BOARDS, REPEATS, MODES, LIMITS)
]
BAD_SETTINGS = [
    *({"number_of_letters": value} for value in (0, 16, 4.5, True, "six", [6])),
    *({"pattern_length": value} for value in (0, 101, "")),
    *({"letters": value} for value in ("", "AAB", "AB?", "ABC", 123, "0123456789ABCDEF")),
    *({"max_guesses": value} for value in (0, 10_001, "many")),
    *({"seed": value} for value in (-1, 2**53, 1.5, "x", False)),
    *({"pattern": value} for value in ("ABC", "ABCZ", 1234, {})),
    {"seed": 1, "pattern": "ABCD"},
    {"allow_repeats": False, "pattern": "AABB"},
    {"allow_repeats": False, "pattern_length": 7},
    {"allow_repeats": 0},
    {"hard_mode": "yes"},
    {"allow_repeats_in_guesses": False},
    {"allow_repeats": False, "allow_repeats_in_guesses": True, "pattern": "AABB"},
    *({"letters": value} for value in ("F-A", "0-Z", "A-Z", "1-12", ["red", "blu"], "[1 2 11]")),
    {"hard_mode": True, "pattern_length": 10},
]
GAME_FIELDS = (
    *("number_of_letters", "pattern_length", "letters", "allow_repeats", "max_guesses"),
    *(
        "allow_repeats_in_guesses",
        "hard_mode",
        "custom_pattern",
        "status",
        "guesses_left",
        "pattern",
    ),
)


def as_json(value):
    return json.loads(json.dumps(value, default=asdict))


def game_fields(game):
    guesses = [
        turn._asdict() | {"message": turn.message, "letters_elsewhere": turn.letters_elsewhere}
        for turn in game.guesses
    ]
    return {name: getattr(game, name) for name in GAME_FIELDS} | {"guesses": guesses}


def agree(reply, call, *arguments):
    """Assert that a call ends as the reply did. Return the refusal's code, or "ok"."""
    body = reply.json()
    try:
        answer = call(*arguments)
    except Refusal as raised:
        answer = raised
    if isinstance(refusal := answer, Refusal):
        theirs = body.get("code"), body.get("detail"), body.get("turn"), body.get("suspects")
        suspects = as_json(getattr(refusal, "suspects", None))
        ours = refusal.code, refusal.detail, refusal.turn, suspects
        field = refusal.field and body["errors"][0]["field"]
        assert (*ours, refusal.field) == (*theirs, field)
        return refusal.code
    assert reply.is_success, body
    if isinstance(answer, GuessResult):
        answer = answer._asdict()
    ours = as_json(game_fields(answer) if isinstance(answer, Game) else answer)
    assert ours == {name: body[name] for name in ours}
    return "ok"


def typed_guess(game, rng):
    letters = rng.choices(game.letters, k=game.pattern_length)
    text = "".join(letters)
    good = [text, text.lower(), letters, f"[{' '.join(letters)}]", str(letters)]
    bad = [text[1:], text + text, text[1:] + "!", "\x1b", 123, None, True, [[text]], [1, 2, 30]]
    bad += [[text], "[1 2 11]"]
    return rng.choice(good if rng.random() < 0.7 else bad)


def check_invariants(game):
    """What holds for an ended game, whatever its settings."""
    assert game.pattern in game.position.patterns()
    assert game.allow_repeats or len(set(game.pattern)) == game.pattern_length
    assert (game.status == "solved") == (game.pattern in [turn.guess for turn in game.guesses])
    assert len(game.guesses) <= (game.max_guesses or len(game.guesses))
    for turn in game.guesses:
        assert game.allow_repeats_in_guesses or len(set(turn.guess)) == game.pattern_length
        assert turn.correct_letters == (Counter(turn.guess) & Counter(game.pattern)).total()
        assert turn.letters_in_correct_place == sum(map(str.__eq__, turn.guess, game.pattern))


def test_random_games_under_every_combination_of_settings(sqlite_api):
    api, rng, seen = sqlite_api, random.Random("differential"), Counter()
    for settings in [*EVERY_COMBINATION, {"letters": [7], "pattern_length": 1}]:
        settings = settings | {"seed": rng.randrange(2**53)}
        game, created = Game(**settings), api.post("/games", json=settings)
        assert agree(created, lambda game=game: game) == "ok"
        path = f"/games/{created.json()['id']}"
        for _ in range(rng.randint(1, 10)):
            if not game.is_over and rng.random() < 0.3:
                agree(api.get(f"{path}/hint"), game.position.hint)
                agree(api.get(f"{path}/remaining"), game.position.remaining)
                listed = api.get(f"{path}/remaining", params={"list": 7}).json()["patterns"]
                assert game.position.patterns(7) == listed
            guess = typed_guess(game, rng)
            seen[agree(api.post(f"{path}/guesses", json={"guess": guess}), game.guess, guess)] += 1
        agree(api.post(f"{path}/resign"), game.resign)
        agree(api.get(path), lambda game=game: game)
        agree(api.get(f"{path}/review"), game.position.review)
        agree(api.get(f"{path}/explanation"), game.position.explain)
        check_invariants(game)
        seen[game.status] += 1
    assert set(seen) == {
        *("ok", "solved", "lost", "resigned", "game_over", "invalid_request"),
        *("wrong_length", "unknown_letter", "repeated_letter", "inconsistent_guess"),
    }


@pytest.mark.parametrize("bad", BAD_SETTINGS, ids=str)
def test_bad_settings(sqlite_api, bad):
    settings = {"number_of_letters": 6, "pattern_length": 4} | bad
    assert agree(sqlite_api.post("/games", json=settings), lambda: Game(**settings)) != "ok"


@pytest.mark.parametrize("settings", [{"pattern_length": 4}, {"number_of_letters": 6}], ids=str)
def test_a_missing_setting(sqlite_api, settings):
    assert agree(sqlite_api.post("/games", json=settings), lambda: Game(**settings)) != "ok"


def test_positions_with_made_up_replies(sqlite_api):
    rng, seen = random.Random("positions"), Counter()

    def ask(question, settings, guesses):
        position = Position(**settings)
        for turn in guesses:
            position = position.after(**turn)
        return question(position)

    for settings in EVERY_COMBINATION:
        start = Position(**settings)
        guesses = [
            {
                "guess": "".join(rng.choices(start.letters, k=start.pattern_length)),
                "correct_letters": rng.choice([1, 1, 2, 2, 2, 2, 3, "2"]),
                "letters_in_correct_place": rng.choice([0, 0, 0, 1, 1, 1, 1, 2, 9]),
            }
            for _ in range(rng.randint(1, 2))
        ]
        for path, question in ("/hints", Position.hint), ("/reviews", Position.review):
            reply = sqlite_api.post(path, json=settings | {"guesses": guesses})
            seen[agree(reply, ask, question, settings, guesses)] += 1
    assert set(seen) >= {"ok", "contradictory_feedback", "invalid_request", "inconsistent_guess"}
