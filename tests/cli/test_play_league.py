import re
import shlex

import pytest

from tests.accounts import Player
from tests.calls import created

# With one letter there is one pattern, so the test knows it.
ONE_PATTERN = {"letters": "X", "pattern_length": 2, "name": "Chess club"}


@pytest.fixture
def api(sqlite_api):
    sqlite_api.clock.set("2027-01-15T12:00:00Z")
    yield sqlite_api
    sqlite_api.clock.stopped_at = None


@pytest.fixture
def play(typing, api, monkeypatch):
    league = created(api.post("/leagues", json=ONE_PATTERN))["id"]

    def run(player, lines, *flags):
        monkeypatch.setenv("MASTERMIND_PLAYER_KEY", player.key if player else "")
        return typing(lines, "play", "--server", api.base_url, "--league", league, *flags)

    return run


def test_it_plays_today_s_game_once_and_prints_the_table(play, api):
    zoe = Player(api, name="Zoë")
    play(Player(api), ["resign"], "--player", "小明")
    table = [
        "Table from 2027-01-11 to 2027-01-17:",
        "rank  points  played  solved  mean turns  streak  today  player",
        "   1      10       1       1         1.0       1   done  Zoë",
        "   2       0       1       0           -       0   done  小明",
    ]
    first, *_, last = (said := play(zoe, ["xx"]).out).splitlines()
    assert (first, last) == ("Chess club: the game of 2027-01-15", table[-1])
    assert said.splitlines()[-5:] == ["> correct", *table]
    assert play(zoe, ["unread"]).out.splitlines()[-6:] == ["> XX", "correct", *table]
    assert zoe.delete(zoe.game_paths()[0]).status_code == 204
    assert play(zoe, ["unread"]).out.splitlines()[1:] == table


def test_leaving_keeps_the_day_s_attempt_and_shows_no_rival_s_result(play, typing, api):
    play(Player(api, name="Kai"), ["XX"])
    said = play(zoe := Player(api), ["quit"], "--player", "Zoë").out
    assert re.search(r" 0 +0 +0 +- +0 +done  Kai\n", said)
    assert said.endswith("The results of 2027-01-15 are not shown yet.\n")
    game = zoe.games()[0]["id"]
    assert "stays open" in typing([], "play", "--server", api.base_url, "--game", game).out
    resume = re.search(r"The game stays open\. To resume: mastermind (.*)", said)[1]
    assert "> correct\n" in typing(["XX"], *shlex.split(resume)).out


def test_who_cannot_join_is_told_what_to_do(play, api):
    assert "set MASTERMIND_PLAYER_KEY" in play(None, []).complaint
    assert "Add --player NAME" in play(Player(api), []).complaint
    assert "leave out --coach" in play(Player(api, name="Bo"), [], "--coach").complaint
