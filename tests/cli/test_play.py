import os
import signal
import subprocess
import time
from datetime import datetime, timedelta, timezone

import pytest

from mastermind import Position
from mastermind.cli.client import server as client
from mastermind.cli.terminal import keyboard
from mastermind.cli.terminal.screen import say
from mastermind.service.coach_pool import queue as coach_queue
from tests.calls import challenge, guess, id_of, join, start
from tests.cli.relays import relay
from tests.cli.terminals import Terminal
from tests.servers import MASTERMIND, free_port, mastermind

TYPED = "14\n4\nAAAA\nDCBA\nAABN\n"
PROMPTS = "Number of different letters: Pattern length: "
DIALOGUE = (
    f"{PROMPTS}> correct letters: 2, letters in correct place: 2\n"
    "> correct letters: 2, letters in correct place: 1\n"
    "> correct\n"
)


@pytest.fixture(params=["alone", "on a server"])
def flags(request, sqlite_api):
    server = ["--server", str(sqlite_api.base_url)] if request.param == "on a server" else []
    return ["play", "--pattern", "aabn", *server]


def output(done):
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def test_the_dialogue_writes_no_file(flags, tmp_path):
    assert output(mastermind(*flags, typed=TYPED, cwd=tmp_path)) == DIALOGUE
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    "typed",
    [
        TYPED.replace("\n", "\r\n").encode("utf-8-sig"),
        TYPED.replace("\n", "\r\n").encode("utf-16"),
        f"\ufeff{TYPED}".encode("utf-16-be"),
        TYPED.replace("\n", "\r"),
        "\n 14 \n\n \t\n4.0\na a a a\n,,\nd,c,b,a\n\uff21-\uff21-b-n",
    ],
)
def test_piped_input_as_it_is_saved(typed):
    assert output(mastermind("play", "--pattern", "AABN", typed=typed)) == DIALOGUE


def test_nothing_is_read_after_correct():
    read, write = os.pipe()
    os.write(write, f"{TYPED}for the next program".encode())
    subprocess.run([*MASTERMIND, "play", "--pattern", "AABN"], stdin=read, check=True, timeout=30)
    os.close(write)
    with os.fdopen(read) as rest:
        assert rest.read() == "for the next program"


def test_a_line_without_end_stops_the_game():
    done = mastermind("play", "--pattern", "AABN", typed="14\n4\nAABN" + " " * 70_000)
    assert (done.returncode, done.stderr) == (1, "mastermind: Line 3 has over 65,536 characters.\n")


def test_a_mistake_gets_the_api_s_sentence_and_is_asked_again(flags, sqlite_api):
    def sentence(**settings):
        body = {"number_of_letters": 14, "pattern_length": 4, "pattern": "AABN"} | settings
        return sqlite_api.post("/games", json=body).json()["detail"]

    game = start(sqlite_api)
    short, odd = (guess(sqlite_api, game, x).json()["detail"] for x in ("AAB", "AAB\ufffd"))
    typed = b"16\n6\n14\nfour\n5\n4\nAAB\nAAB\xff\nAABN\n"
    assert output(mastermind(*flags, typed=typed)).splitlines() == [
        f"Number of different letters: {sentence(number_of_letters=16)}",
        f"Number of different letters: {sentence(number_of_letters=6)}",
        f"{PROMPTS}{sentence(pattern_length='four')}",
        f"Pattern length: {sentence(pattern_length=5)}",
        f"Pattern length: > {short}",
        f"> {odd}",
        "> correct",
    ]


def test_the_end_of_input_gives_up(typing, flags):
    assert typing(["14", "4"], *flags).out == f"{PROMPTS}> \nThe pattern was AABN.\n"
    assert typing([], *flags).out == "Number of different letters: \n"


@pytest.mark.parametrize(("key", "status"), [("Ctrl-D", 0), ("Ctrl-C", 130)])
def test_at_a_real_terminal(flags, key, status):
    with Terminal(*flags) as terminal:
        for prompt, line in (("letters: ", "14"), ("length: ", "4"), ("> ", "AAAA")):
            terminal.answer(prompt, line)
        terminal.wait_for("place: 2\n> ")
        for _ in range(3):  # readline can miss a signal just as it starts
            if key == "Ctrl-D":
                terminal.press("\x04")
            else:
                terminal.program.send_signal(signal.SIGINT)
            if terminal.has_output(5):
                break
        terminal.wait_for("AABN.\n")
        assert terminal.program.wait(30) == status
    assert terminal.screen == (
        "Number of different letters: 14\nPattern length: 4\n> AAAA\n"
        "correct letters: 2, letters in correct place: 2\n> \nThe pattern was AABN.\n"
    )


def test_the_coach_says_the_same_alone_and_on_a_server(typing, sqlite_api):
    flags, typed = ["play", "--pattern", "CDEF", "--coach"], ["6", "4", "?", "AABB", "AAAA", "CDEF"]
    alone = typing(typed, *flags).out
    assert typing(typed, *flags, "--server", sqlite_api.base_url).out == alone
    assert "> hint: AABC, optimal (patterns that fit: 1,296)\n" in alone
    assert f"1,296)\n{Position(6, 4).hint().reason}\n" in alone
    assert f"\n     {Position(6, 4).grade('AABB').reason}\n  2. " in alone
    assert "place: 0\npatterns that fit: 256\n" in alone
    assert "> correct\nReview:\n  1. AABB  left 256 of 1,296; cost " in alone
    assert "  2. AAAA  left 256 of 256; cost 1.000 turns on average; " in alone
    assert "ruled out by turn 1\n" in alone


def test_a_lost_response_is_retried_with_the_same_key(typing, sqlite_api):
    keys = []

    def is_a_first_attempt(request):
        if key := request.headers["Idempotency-Key"] if "/guesses" in request.path else None:
            keys.append(key)
        return keys.count(key) == 1

    with relay(sqlite_api, loses=is_a_first_attempt) as proxy:
        server = proxy.url.removeprefix("http://")
        done = typing(TYPED.split(), "play", "--pattern", "AABN", "--server", server)
    assert done.out == DIALOGUE
    assert (len(keys), len(set(keys))) == (6, 3)
    assert len(sqlite_api.get(proxy.asked[-1]).json()["guesses"]) == 3


def test_a_busy_coach_does_not_end_the_game(sqlite_api, monkeypatch, command):
    monkeypatch.setattr(coach_queue, "QUEUE_LIMIT", 0)
    monkeypatch.setattr(client, "RETRY_PAUSES_SECONDS", ())
    monkeypatch.setattr(keyboard, "piped_lines", lambda: iter(["14", "4", "?", "AABN"]))
    said = command("play", "--pattern", "AABN", "--server", sqlite_api.base_url).out
    assert said == f"{PROMPTS}> The coach is busy; ask again in a moment.\n> correct\n"


def test_a_challenge_ends_with_its_results(typing, sqlite_api):
    path, _ = challenge(sqlite_api, max_guesses=1)
    join(sqlite_api, path, "AABN", player="小明 🎯")
    flags = ["play", "--server", sqlite_api.base_url, "--challenge", id_of(path), "--player", "Zoë"]
    assert typing(["AAAA"], *flags).out.splitlines()[:6] == [
        "Number of different letters: 14",
        "Pattern length: 4",
        "Guesses: 1",
        "> correct letters: 2, letters in correct place: 2",
        "No guesses are left. The pattern was AABN.",
        "Results: 2 played, 1 solved, 1 lost, 0 resigned",
    ]
    assert typing(["AABN"], *flags).out.endswith(
        "Scoreboard:\n  1. 1 turn        0.0 s  小明 🎯\n  2. 1 turn        0.0 s  Zoë\n"
    )


@pytest.mark.parametrize("hours", [-12, 14])
def test_the_daily_puzzle_goes_by_the_local_date(typing, sqlite_api, monkeypatch, hours):
    def today():
        return f"Daily puzzle of {datetime.now(timezone(timedelta(hours=hours))).date()}"

    before = today()
    with monkeypatch.context() as patch:
        patch.setenv("TZ", f"XXX{-hours:+}")
        time.tzset()
        done = typing([], "play", "--server", sqlite_api.base_url, "--daily")
    time.tzset()
    first, *_, last = done.out.splitlines()
    assert first in (before, today())
    assert last.startswith("Results: ")


def test_others_text_cannot_command_the_terminal(capsys):
    say("a\x1b[2J\u202e👩\u200d👧")
    assert capsys.readouterr().out == "a\\x1b[2J\\u202e👩\u200d👧\n"


@pytest.mark.parametrize(
    ("flags", "advice"),
    [
        ("--server 127.0.0.1:{closed}", "start one with mastermind serve"),
        ("--server {url}/docs", "is not a Mastermind service"),
        ("--server http://127.0.0.1:x", "Write --server as a URL"),
        ("--server {url} --challenge ../health", "No challenge has this id"),
        ("--server {url} --challenge AAAAAAAAAAAAAAAAAAAAAA", "No challenge has this id"),
        ("--server {url} --daily --player a\x1bb", "control"),
        ("--server http://127.0.0.1:99999", "Write --server as a URL"),
        ("--daily", "add --server URL"),
        ("--player Zoë", "add --challenge"),
        ("--pattern XYZ", 'The pattern has "X"'),
    ],
)
def test_what_cannot_start_gets_one_line(typing, sqlite_api, flags, advice):
    done = typing([], "play", *flags.format(url=sqlite_api.base_url, closed=free_port()).split())
    assert done.out == ""
    assert advice in done.complaint
