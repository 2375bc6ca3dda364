import re

import pytest

from mastermind.cli.terminal import keyboard
from tests.calls import id_of
from tests.races import Race

# With one letter there is one pattern, so the test knows it.
ONE_PATTERN = {"letters": "X", "number_of_letters": 1, "pattern_length": 2, "max_guesses": 3}
NEVER_GUESSED = {"number_of_letters": 15, "pattern_length": 20, "max_guesses": 2}
WRONG = "A" * 20


@pytest.fixture
def play(typing, sqlite_api):
    def run(match, flags, *lines):
        server = ["--server", sqlite_api.base_url, "--match", match.id]
        return typing(lines, "play", *server, *flags.split())

    return run


def test_it_plays_the_rounds_and_shows_the_standings(play, sqlite_api):
    match = Race(sqlite_api, **ONE_PATTERN, rounds=2)
    play(match, "--player 小明", "resign", "XX")
    seat, *said = play(match, "--player Zoë", "xx", "XX").out.splitlines()
    assert re.fullmatch(
        f"You have a seat. .*: mastermind play .* --match {match.id} --key=.*", seat
    )
    del said[9:11]  # the two are level after round 1, so their order depends on the clock
    assert [re.sub(r" +\d+\.\d ", " TIME ", line) for line in said] == [
        "Seated, 2 of 2: 小明 (finished), Zoë (playing)",
        *("Number of different letters: 1", "Pattern length: 2", "Letters: X", "Guesses: 3"),
        "Round 1 of 2",
        "> correct",
        "Standings so far:",
        "rank  score  solved  rounds  turns  seconds     state  player",
        "Round 2 of 2",
        "> correct",
        "Final standings:",
        "rank  score  solved  rounds  turns  seconds     state  player",
        "   1      2       2       2      2 TIME  finished  Zoë",
        "   2      5       1       2      1 TIME  finished  小明",
        "The match ended because everyone finished or withdrew.",
        "Winner: Zoë",
    ]


@pytest.mark.parametrize("leaving", [[], ["quit"]])
def test_leaving_keeps_the_round_and_the_key_resumes_it(play, sqlite_api, leaving):
    match = Race(sqlite_api, **NEVER_GUESSED)
    said = play(match, "--player Zoë", WRONG, *leaving).out
    key = re.search(r"The game stays open\. To resume: .* (--key\S+)\n$", said)[1]
    assert match.standings("rounds_ended") == [(0,)]
    said = play(match, key, "?", "B" * 20).out
    assert f"Round 1 of 1\n> {WRONG}\ncorrect letters: " in said
    assert "hint:" not in said
    assert "No guesses are left. The pattern stays hidden until the match ends.\n" in said
    assert play(match, key).out.startswith("Standings so far:\n")


@pytest.mark.parametrize("leaving", [[], ["quit"]])
def test_leaving_a_round_that_was_opened_as_a_game_keeps_it(typing, sqlite_api, leaving):
    game = Race(sqlite_api).join("Zoë").play("Zoë")
    said = typing(leaving, "play", "--server", sqlite_api.base_url, "--game", id_of(game)).out
    assert "The game stays open. To resume: " in said
    assert sqlite_api.get(game).json()["status"] == "in_progress"


def test_a_match_that_ends_in_mid_round(command, monkeypatch, sqlite_api):
    match = Race(sqlite_api, **NEVER_GUESSED, rounds=3, players=["Zoë"])

    def lines():
        match.end()
        yield WRONG

    monkeypatch.setattr(keyboard, "piped_lines", lines)
    flags = ["--match", match.id, "--key", match.keys["Zoë"]]
    said = command("play", "--server", sqlite_api.base_url, *flags).out
    assert re.search(r"\nThe pattern was [A-O]{20}\.\nFinal standings:\n", said)
    assert "Round 2" not in said


def test_who_gets_no_seat_is_told_why(play, sqlite_api):
    match = Race(sqlite_api, **ONE_PATTERN)
    play(match, "--player Zoë")
    assert "use --key KEY" in play(match, "--player ZOË").complaint
    assert "This key has no seat" in play(match, "--key wrong").complaint
    assert "Add --player NAME" in play(match, "").complaint
    assert "copy it again" in play(match, "--key wröng").complaint
    assert match.standings("player") == [("Zoë",)]
    match.id = "../games"
    assert "No match has this id" in play(match, "--player Zoë").complaint
