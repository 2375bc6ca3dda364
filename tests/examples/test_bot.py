import subprocess
import sys
from itertools import count
from types import SimpleNamespace

import httpx
import pytest

from examples import bot
from tests.races import Race
from tests.servers import ROOT

RULES = {"letters": "RGBYOP", "pattern_length": 2, "max_guesses": 10, "hard_mode": True}


class Crash(Exception):
    pass


@pytest.fixture
def run_bot(sqlite_api, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)

    def run(*flags):
        monkeypatch.setattr(sys, "argv", ["bot.py", str(sqlite_api.base_url), *flags])
        bot.main()

    return run


def test_the_bot_wins(sqlite_api):
    command = [sys.executable, ROOT / "examples/bot.py", str(sqlite_api.base_url)]
    assert subprocess.check_output(command, text=True).endswith(" correct\n")


def test_it_plays_the_rounds_of_a_seat_on_a_roster(sqlite_api, run_bot):
    match = Race(sqlite_api, **RULES, rounds=3, players=["bot"])
    run_bot("--match", match.id, "--key", match.keys["bot"])
    (standing,) = match.state()["standings"]
    assert standing["solved"] == 3


def test_it_waits_for_the_owner_s_start(sqlite_api, run_bot, monkeypatch):
    match = Race(sqlite_api, **RULES, players=["bot"], wait_for_owner=True)
    monkeypatch.setattr(bot, "time", SimpleNamespace(sleep=lambda _: match.post("start")))
    run_bot("--match", match.id, "--key", match.keys["bot"])
    assert match.standings("solved") == [(1,)]


def test_it_resumes_after_a_crash_at_any_call(sqlite_api, run_bot, monkeypatch):
    """Each run dies just after a call that changed something, before it has used the reply."""
    match, post, seen = Race(sqlite_api, **RULES, rounds=2, seats=1), bot.post, set()

    def post_and_crash(api, path, body, headers=None):
        reply = post(api, path, body, headers)
        if (call := (path, reply.get("round"), reply.get("turn"))) not in seen:
            seen.add(call)
            raise Crash
        return reply

    monkeypatch.setattr(bot, "post", post_and_crash)
    for crashes in count():
        try:
            run_bot("--match", match.id, "--player", "bot")
            break
        except Crash:
            assert crashes < 30
    (standing,) = match.state()["standings"]
    assert standing["solved"] == 2
    assert crashes == 1 + 2 + standing["turns"]  # the join, the rounds and the guesses
    for game in next(match.pages()):
        assert len({turn["guess"] for turn in game["guesses"]}) == len(game["guesses"])


def test_a_refusal_ends_it_with_the_service_s_sentence(sqlite_api, run_bot):
    with pytest.raises(SystemExit, match="No match has this id"):
        run_bot("--match", "A" * 22, "--key", "wrong")


def test_it_waits_as_long_as_it_is_told_and_repeats_the_same_request(monkeypatch):
    replies = [httpx.Response(429, headers={"Retry-After": "7"})] * 6
    replies += [httpx.Response(502), httpx.Response(502), httpx.Response(201, json={"turn": 1})]
    keys, pauses = [], []

    def service(request):
        keys.append(request.headers["Idempotency-Key"])
        return replies[len(keys) - 1]

    monkeypatch.setattr(bot.time, "sleep", pauses.append)
    with httpx.Client(base_url="http://test", transport=httpx.MockTransport(service)) as api:
        assert bot.post(api, "/", {}, {"Idempotency-Key": "turn-1"}) == {"turn": 1}
    assert (pauses, set(keys)) == ([7] * 6 + [1, 2], {"turn-1"})
