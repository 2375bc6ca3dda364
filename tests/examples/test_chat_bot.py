import io
import sys

import pytest

from examples import chat_bot
from mastermind.domain.ids import new_id
from tests.servers import free_port


@pytest.fixture
def chat(sqlite_api, monkeypatch, capsys):
    """Each call starts the bot anew, so whatever it remembers has survived a restart."""
    monkeypatch.setenv("CHAT_BOT_SECRET", new_id())
    sqlite_api.clock.set("2027-01-15T12:00:00Z")  # a Friday, so the next day is in the same week

    def run(*lines, url=sqlite_api.base_url):
        monkeypatch.setattr(sys, "argv", ["chat_bot.py", str(url)])
        typed = "\n".join(lines).encode(errors="surrogateescape")
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(typed), "utf-8"))
        chat_bot.main()
        return capsys.readouterr().out.splitlines()

    yield run
    sqlite_api.clock.stopped_at = None


def test_each_channel_has_one_game_which_all_its_users_play(chat, monkeypatch):
    monkeypatch.setitem(chat_bot.RULES, "pattern", "RGBY")
    assert chat("club games ann !guess r r g g", "club games bo hello all", "", "\udcff") == [
        "1 in place, 1 elsewhere. Guesses left: 9."
    ]
    assert chat("club fun bo !guess OOOO", "work games bo !resign", "club games bo !GUESS RG") == [
        "0 in place, 0 elsewhere. Guesses left: 9.",
        "The pattern was RGBY.",
        "The guess has 2 letters; the pattern has 4.",
    ]
    assert chat("club games bo !guess RGBY", "club games ann !guess RGBY") == [
        "Solved on turn 2!",
        "Solved on turn 1!",
    ]


def test_each_server_has_a_league_and_each_user_their_statistics(chat, sqlite_api, monkeypatch):
    monkeypatch.setitem(chat_bot.RULES, "letters", "R")  # so the test knows the pattern
    assert chat("club dm ann !daily RRRR", "club dm ann !daily RRRR", "club games bo !table") == [
        "Solved on turn 1!",
        "You have played today's game; the next one comes tomorrow.",
        "1. ann: 0 points (done today)",  # her result would tell the others something
    ]
    sqlite_api.clock.advance(24 * 3600)
    chat("club dm ann !daily RRRR", "work dm bo !daily RRRR")
    assert chat("club games ann !stats", "club games bo !stats", "work games bo !table") == [
        "Solved 2 of 2; streak 2.",
        "Solved 1 of 1; streak 1.",
        "1. bo: 0 points (done today)",
    ]
    assert chat("club games bo !table") == ["1. ann: 10 points (done today)"]


def test_it_carries_on_while_the_service_is_away(chat):
    said = chat(
        "club games ann !stats", "club games ann !help", url=f"http://127.0.0.1:{free_port()}"
    )
    assert said == ["The game service does not answer; try again later.", chat_bot.HELP]


def test_it_needs_a_secret(chat, monkeypatch):
    monkeypatch.setenv("CHAT_BOT_SECRET", "short")
    with pytest.raises(SystemExit, match="Set CHAT_BOT_SECRET"):
        chat()
