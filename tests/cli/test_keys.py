"""MASTERMIND_PLAYER_KEY and MASTERMIND_API_KEY."""

import re
import shlex

import pytest

from mastermind.cli.terminal.keyboard import Keyboard
from tests.accounts import Player
from tests.calls import challenge, id_of
from tests.cli.relays import relay
from tests.races import Race
from tests.servers import serving

ONE_PATTERN = "--letters", "X", "--pattern-length", "2"


@pytest.fixture
def zoe(sqlite_api, monkeypatch, command):
    player = Player(sqlite_api, name="Zoë")
    monkeypatch.setenv("MASTERMIND_PLAYER_KEY", f" {player.key}\n")
    return player


@pytest.fixture
def play(typing, sqlite_api):
    return lambda lines, *flags: typing(lines, "play", "--server", sqlite_api.base_url, *flags)


def test_a_game_is_the_player_s_and_a_lost_response_makes_no_second(typing, sqlite_api, zoe):
    def is_the_first_creation(request):
        return request.path == "/games" and proxy.asked.count("/games") == 1

    with relay(sqlite_api, loses=is_the_first_creation) as proxy:
        typing(["XX"], "play", "--server", proxy.url, *ONE_PATTERN)
    assert proxy.asked.count("/games") == 2
    assert [game["status"] for game in zoe.games()] == ["solved"]


def test_a_challenge_gives_a_player_the_same_game_again(play, sqlite_api, zoe):
    flags = "--challenge", id_of(challenge(sqlite_api)[0])
    play(["AABN"], *flags)
    said = play([], *flags).out
    assert "> AABN\ncorrect\nResults: 1 played" in said
    assert said.endswith("  Zoë\n")


def test_a_host_needs_no_name_and_no_other_key(person, sqlite_api, zoe, monkeypatch):
    monkeypatch.setattr(Keyboard, "line_within", lambda *_: "quit")
    said = person([], "race", "--server", sqlite_api.base_url, "--wait-for-owner", *ONE_PATTERN).out
    resume = re.search(r"To resume: mastermind (.*)", said)[1]
    assert "key=" not in resume
    assert zoe.key not in said
    lines = iter(["", "quit"])
    monkeypatch.setattr(Keyboard, "line_within", lambda *_: next(lines))
    assert "finished  Zoë\n" in person(["XX"], *shlex.split(resume)).out
    assert zoe.figures("solved") == (1,)


def test_a_player_returns_to_a_duel_without_setting_a_pattern_again(play, sqlite_api, zoe):
    duel = Race(sqlite_api, duel=True).join("Kai", pattern="BEAD")
    play(["FACE", "AAAA"], "--match", duel.id)
    newer = {"number_of_letters": 6, "pattern_length": 4, "max_guesses": 10}
    for _ in range(200):  # the most that one page of a player's contests lists
        sqlite_api.post("/matches", json=newer, headers={"Player-Key": zoe.key}).raise_for_status()
    assert "Round 1 of 1\n> AAAA\n" in play(["BEAD"], "--match", duel.id).out
    assert ("Zoë", 1) in duel.standings("player", "solved")


@pytest.mark.parametrize(
    ("key", "advice"),
    [("k" * 22, "has no player with the key in MASTERMIND_PLAYER_KEY"), ("kéy", "copy it again")],
)
def test_a_wrong_player_key_is_never_ignored(play, monkeypatch, key, advice):
    monkeypatch.setenv("MASTERMIND_PLAYER_KEY", key)
    done = play(["XX"], *ONE_PATTERN)
    assert (done.out, advice in done.complaint, key in done.complaint) == ("", True, False)


def test_the_api_key_lets_the_terminal_create(typing, monkeypatch, tmp_path):
    key = "a-key-of-sixteen-or-more"
    with serving(tmp_path / "games.db", api_keys=(key,)) as api:
        for command in ["play"], ["race", "--player", "Zoë"]:
            arguments = *command, "--server", api.base_url, *ONE_PATTERN
            monkeypatch.setenv("MASTERMIND_API_KEY", "")
            assert "set MASTERMIND_API_KEY" in typing(["XX"], *arguments).complaint
            monkeypatch.setenv("MASTERMIND_API_KEY", key)
            assert "> correct\n" in typing(["XX"], *arguments).out
