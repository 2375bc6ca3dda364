"""A game's own letters, hard mode, seeds and the expected turn."""

from functools import partial
from hashlib import sha256

import pytest

from tests.calls import at_once, challenge, created, guess, join, played, refused, start

COLOURS = {"number_of_letters": None, "letters": "RGBYOP", "pattern": "RGYP"}
DIGITS = {"number_of_letters": 10, "letters": "0123456789", "pattern": "0429"}
HARD = {"number_of_letters": 6, "pattern": "FACE", "hard_mode": True}


def pattern_of(api, **settings):
    return api.post(f"{start(api, pattern=None, **settings)}/resign").json()["pattern"]


def test_a_game_uses_its_own_letters_throughout(api):
    game = start(api, **COLOURS | {"letters": "r, g, b, y, o, p"})
    sentence = refused(guess(api, game, "RGBA"), 422, "unknown_letter", "guess")
    assert sentence == 'The guess has "A"; this game uses only R, G, B, Y, O, P.'
    assert created(guess(api, game, "rrgg"))["correct_letters"] == 2
    assert set(api.get(f"{game}/hint").json()["guess"]) <= set("RGBYOP")
    assert created(guess(api, game, "RGYP"))["status"] == "solved"
    state = api.get(game).json()
    assert (state["letters"], state["number_of_letters"]) == ("RGBYOP", 6)
    assert sha256(f"{state['salt']}:RGYP".encode()).hexdigest() == state["commitment"]
    assert api.post("/reviews", json=state).json() == api.get(f"{game}/review").json()


def test_a_challenge_passes_its_rules_on(api):
    path, _ = challenge(api, **DIGITS, hard_mode=True)
    shown, game = api.get(path).json(), join(api, path, "0123")
    assert (shown["letters"], shown["hard_mode"]) == ("0123456789", True)
    refused(guess(api, game, "4567"), 422, "inconsistent_guess")


@pytest.mark.parametrize(
    "typed", ["0429", "[0 4 2 9]", "['0','4','2','9']", [0, 4, 2, 9], '"0429"', "\uff10429"]
)
def test_digits_in_any_spelling(sqlite_api, typed):
    game = start(sqlite_api, **DIGITS | {"pattern": typed})
    assert created(guess(sqlite_api, game, typed))["pattern"] == "0429"


@pytest.mark.parametrize(("typed", "cause"), [(1429, "leading zero"), ([10, 2, 9], "not 10")])
def test_numbers_that_are_no_digits(sqlite_api, typed, cause):
    reply = guess(sqlite_api, start(sqlite_api, **DIGITS), typed)
    assert cause in refused(reply, 422, "invalid_request", "guess")


@pytest.mark.parametrize(
    ("settings", "field", "cause"),
    [
        ({"letters": "RGBR"}, "letters", '"R" twice'),
        ({"letters": "RG?"}, "letters", 'have "?"'),
        ({"letters": ""}, "letters", "not 0"),
        ({"letters": "ABCDEFGHIJKLMNOP"}, "letters", "not 16"),
        ({"letters": 123}, "letters", "leading zero"),
        ({"letters": "RGB", "number_of_letters": 4}, "number_of_letters", '"RGB" has 3'),
        ({"letters": "RGB", "hard_mode": "yes"}, "hard_mode", "true or false"),
        ({"letters": "AB", "pattern_length": 24, "hard_mode": True}, "hard_mode", "10,000,000"),
        ({"letters": "AB", "seed": -1}, "seed", "not -1"),
        ({"letters": "AB", "seed": 2**53}, "seed", "to 9,007,199,254,740,991"),
        ({"letters": "AB", "seed": 1, "pattern": "AAAA"}, "seed", "not both"),
    ],
)
def test_bad_rules(sqlite_api, settings, field, cause):
    reply = sqlite_api.post("/games", json={"pattern_length": 4} | settings)
    assert cause in refused(reply, 422, "invalid_request", field)
    assert len(reply.json()["errors"]) == 1


def test_a_seed_picks_places_in_the_letters_and_is_never_shown(api):
    seed = 8_675_309_123
    plain = pattern_of(api, number_of_letters=6, seed=seed)
    coloured = pattern_of(api, number_of_letters=6, letters="RGBYOP", seed=seed)
    assert coloured == plain.translate(str.maketrans("ABCDEF", "RGBYOP"))
    reply = api.get(start(api, pattern=None, seed=seed))
    assert reply.json()["custom_pattern"]
    assert str(seed) not in reply.text


def test_hard_mode_refuses_a_guess_that_contradicts_a_reply(api):
    game = start(api, "AABB", "ACCD", **HARD)
    reply = guess(api, game, "ADDD", key="k")
    assert refused(reply, 422, "inconsistent_guess", "guess") == (
        'In hard mode a guess must fit every reply: turn 2 ("ACCD") scored 1 in place, 1 '
        "elsewhere, but against this guess it would have scored 2 in place, 0 elsewhere."
    )
    assert (reply.json()["turn"], guess(api, game, "CCCC").json()["turn"]) == (2, 1)
    assert created(guess(api, game, "FACE", key="k"))["turn"] == 3


def test_hard_mode_sees_the_guesses_of_its_own_batch(api):
    game = start(api, **HARD)
    replies = at_once([partial(guess, api, game, "AABB")] * 8)
    assert sorted(reply.status_code for reply in replies) == [201] + [422] * 7


def test_a_history_from_elsewhere_must_keep_hard_mode_too(sqlite_api):
    state = sqlite_api.get(start(sqlite_api, "AABB", "CCCC", **HARD | {"hard_mode": False})).json()
    reply = sqlite_api.post("/hints", json=state | {"hard_mode": True})
    refused(reply, 422, "inconsistent_guess", "guesses.1.guess")


def test_a_guess_for_another_turn_is_not_played(api):
    game = start(api, "AAAA")

    def send(letters, turn, key="new"):
        body, headers = {"guess": letters, "turn": turn}, {"Idempotency-Key": key}
        return api.post(f"{game}/guesses", json=body, headers=headers)

    assert "at turn 2, not 1" in refused(send("BBBB", 1), 409, "wrong_turn")
    refused(send("B", 3), 409, "wrong_turn")
    refused(send("BBBB", 0), 422, "invalid_request", "turn")
    won = created(send("AABN", "2", key="won"))
    assert created(send("AABN", 2, key="won")) == won
    refused(send("BBBB", 1), 409, "game_over")
    assert played(api, game) == ["AAAA", "AABN"]


def test_the_patterns_that_remain_are_listed_in_the_order_of_the_letters(sqlite_api):
    api, game = sqlite_api, start(sqlite_api, "RRRR", **COLOURS)
    first = ["RGGG", "RGGB", "RGGY"]
    assert api.get(f"{game}/remaining?list=3").json()["patterns"] == first
    assert api.get(f"{game}/hint?list=3").json()["remaining"]["patterns"] == first
    hint = api.post("/hints?list=1000", json=api.get(game).json()).json()
    assert len(hint["remaining"]["patterns"]) == hint["remaining"]["count"] == 500
    refused(api.get(f"{game}/remaining?list=1001"), 422, "invalid_request", "list")


def test_the_earliest_mistake_in_a_history_is_the_one_named(sqlite_api):
    state = sqlite_api.get(start(sqlite_api, "AAAA", "BBBB")).json()
    state["guesses"][0]["guess"], state["guesses"][1]["correct_letters"] = "ZZZZ", 5
    refused(sqlite_api.post("/hints", json=state), 422, "unknown_letter", "guesses.0.guess")
