import multiprocessing
from collections import Counter
from functools import partial

import pytest

from mastermind.service.coach_pool import queue as coach_queue
from tests.calls import at_once, created, guess, refused, start
from tests.servers import serving

CLASSIC = {"number_of_letters": 6, "pattern_length": 4}


def scored(letters, total, in_place):
    return {"guess": letters, "correct_letters": total, "letters_in_correct_place": in_place}


def exactly(count, bits):
    return {"count": count, "bits": bits, "exact": True, "estimated_bits": bits, "patterns": None}


def test_hints_win_and_the_review_agrees(api):
    game = start(api, "AABB", **CLASSIC, pattern="CDEF")
    assert api.get(f"{game}/remaining").json() == exactly(256, 8.0)
    refused(api.get(f"{game}/review"), 409, "game_in_progress")
    while (state := api.get(game).json())["status"] == "in_progress":
        hint = api.get(f"{game}/hint").json()
        assert hint["optimal"]
        assert api.post("/hints", json=state).json() == hint
        assert created(guess(api, game, hint["guess"]))["turn"] <= 6
    refused(api.get(f"{game}/hint"), 409, "game_over")
    assert api.post("/hints", json=state).json()["guess"] == "CDEF"
    first, *coached = api.get(f"{game}/review").json()["turns"]
    assert first["turns_lost"] > 0
    assert first["remaining_before"]["count"] == 1296
    assert {turn["turns_lost"] for turn in coached} == {0}


def test_a_count_too_large_for_javascript_is_null(sqlite_api):
    game = start(sqlite_api, number_of_letters=2, pattern_length=100, pattern=None)
    assert sqlite_api.get(f"{game}/remaining").json() == exactly(None, 100)


def test_a_turn_may_give_its_white_pegs_instead_of_the_total(sqlite_api):
    pegs = {"guess": "AABB", "letters_in_correct_place": 1, "letters_elsewhere": 2}
    by_pegs, by_total = (
        sqlite_api.post("/hints", json=CLASSIC | {"guesses": [turn]}).json()
        for turn in (pegs, scored("AABB", 3, 1))
    )
    assert by_pegs == by_total
    assert by_pegs["remaining"]["count"] == 36


def test_contradictory_feedback_names_the_first_impossible_turn(sqlite_api):
    guesses = [scored("AABB", 0, 0), scored("a,b,a,b", "1", 1.0), scored("CCCC", 1, 1)]
    reply = sqlite_api.post("/hints", json=CLASSIC | {"guesses": guesses})
    assert "turn 2" in refused(reply, 422, "contradictory_feedback", "guesses.1")
    assert reply.json()["turn"] == 2


@pytest.mark.parametrize(
    ("second", "code", "field"),
    [
        (scored("AAB", 0, 0), "wrong_length", "guesses.1.guess"),
        (scored("AABG", 0, 0), "unknown_letter", "guesses.1.guess"),
        (scored("CCCC", 5, 0), "invalid_request", "guesses.1.correct_letters"),
        (scored("CCCC", 0, -1), "invalid_request", "guesses.1.letters_in_correct_place"),
        ({"guess": "CCCC"}, "invalid_request", "guesses.1.letters_in_correct_place"),
        (scored("CCCC", None, 0), "invalid_request", "guesses.1.correct_letters"),
        (scored("CCDD", 1, 2), "contradictory_feedback", "guesses.1"),
        (
            scored("CCDD", 2, 2) | {"letters_elsewhere": 1},
            "invalid_request",
            "guesses.1.letters_elsewhere",
        ),
        (scored("CCCC", 0, 0) | {"black": 1}, "invalid_request", "guesses.1.black"),
        ("CCCC", "invalid_request", "guesses.1"),
    ],
)
def test_a_bad_history_is_refused_by_its_path(sqlite_api, second, code, field):
    reply = sqlite_api.post("/hints", json=CLASSIC | {"guesses": [scored("AABB", 0, 0), second]})
    refused(reply, 422, code, field)


@pytest.mark.slow
def test_a_busy_coach_sheds_and_a_killed_one_is_replaced(tmp_path, monkeypatch):
    monkeypatch.setattr(coach_queue, "QUEUE_LIMIT", 2)
    others = set(multiprocessing.active_children())
    with serving(tmp_path / "games.db") as api:
        ask = partial(api.post, "/hints", json=CLASSIC)
        replies = at_once([ask] * 12)  # while its process starts
        assert Counter(reply.status_code for reply in replies).keys() == {200, 503}
        refused(max(replies, key=lambda reply: reply.status_code), 503, "unavailable")

        (coach,) = set(multiprocessing.active_children()) - others
        coach.kill()
        refused(ask(), 503, "unavailable")
        assert ask().status_code == 200
