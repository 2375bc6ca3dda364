"""`race`, duels, withdrawal and the idle limit."""

import re
import shlex
import sys
from types import SimpleNamespace

import httpx
import pytest

from mastermind import Position
from mastermind.cli.client import server as client
from mastermind.cli.play.match import DUEL_PROMPT
from mastermind.cli.play.standings import News
from mastermind.cli.terminal import keyboard
from mastermind.cli.terminal.keyboard import Keyboard
from mastermind.web.schemas.matches import Match
from tests.calls import created, guess
from tests.cli.terminals import Terminal
from tests.races import Race

COUNTS = "correct_letters", "letters_in_correct_place"


@pytest.fixture
def api(sqlite_api):
    sqlite_api.clock.advance(0)
    yield sqlite_api
    sqlite_api.clock.stopped_at = None


def seat_flags(match, player):
    seat = [f"--key={match.keys[player]}"] if player in match.keys else ["--player", player]
    return ["play", "--server", match.api.base_url, "--match", match.id, *seat]


@pytest.fixture
def while_waiting(monkeypatch):
    """Instead of each pause, a line is typed, a function is called, or nothing happens."""

    def plan(*events):
        events = iter(events)

        def line_within(*_):
            if not callable(event := next(events)):
                return event
            event()

        monkeypatch.setattr(Keyboard, "line_within", line_within)

    return plan


def test_a_friend_joins_a_race_with_the_command_that_it_prints(typing, api):
    flags = ["--server", api.base_url, "--player", "$(Zoë)", "--letters", "X"]
    said = typing(["XXXX"], "race", *flags).out
    link, id, command = re.search(r"\n  (\S+#race=(\S+))\n  (.*)\n", said).groups()
    assert link == f"{str(api.base_url).rstrip('/')}/#race={id}"
    assert "key" not in command
    match = api.get(f"/matches/{id}").json()
    defaults = "seats", "max_guesses", "show_replies", "idle_limit_seconds", "time_limit_seconds"
    assert [match[name] for name in defaults] == [2, 10, True, 90, 3600]
    said = typing(["give up"], *shlex.split(command)[1:]).out
    assert re.search(
        r"The pattern was XXXX\.\nFinal standings:\n.*\n.* finished  \$\(Zoë\)\n.* finished  NAME\n"
        r"The match ended because everyone finished or withdrew\.\nWinner: \$\(Zoë\)\n$",
        said,
    )


@pytest.mark.parametrize(
    ("flags", "advice"),
    [
        ("--duel --seats 3", "A duel has two seats"),
        ("--seats 201", "number of seats must be"),
        ("--minutes soon", "time limit in minutes must be"),
        ("--player a\x1bb", "control"),
    ],
)
def test_a_race_that_cannot_be_set_up_invites_nobody(typing, api, flags, advice):
    done = typing([], "race", "--server", api.base_url, "--player", "Zoë", *flags.split())
    assert done.out == ""
    assert advice in done.complaint


def test_the_host_s_clock_does_not_start_while_they_invite(person, api, while_waiting):
    flags = ["race", "--server", api.base_url, "--player", "Zoë"]
    while_waiting(None, "quit")
    said = person([], *flags).out
    match = api.get("/matches/" + re.search(r"#race=(\S+)", said)[1]).json()
    assert match["standings"][0]["state"] == "waiting"
    assert "You keep your seat. To resume: " in said
    while_waiting("")
    assert "Round 1 of 1" in person([], *flags).out


def host(run, api, flags="", lines=()):
    """Set up a race. Return it, what the host was told, and the flags that resume their seat."""
    said = run(lines, "race", "--server", api.base_url, "--player", "Zoë", *flags.split()).out
    owner_key = re.search(r"Your owner_key.*: (\S+)", said)[1]
    match = Race.stored(api, re.search(r"#race=(\S+)", said)[1], owner_key, {})
    return match, said, shlex.split(re.search(r"come back to it: mastermind (.*)", said)[1])


def follow_the_coach(match, player):
    game, position = match.join(player).play(player), Position(6, 4)
    while not (position.guesses and position.guesses[-1].solves):
        turn = created(guess(match.api, game, position.hint().guess))
        position = position.after(turn["guess"], *map(turn.get, COUNTS))
    return position.guesses[-1].guess


def test_reading_a_rival_s_pegs_gains_nothing(typing, api):
    """The pegs of a rival who follows the coach give away the rival's pattern, but no other."""
    wins = 0
    for _ in range(5):
        match, _, resume = host(typing, api)
        rival_s_pattern, position = follow_the_coach(match, "Kai"), Position(6, 4)
        for reply in dict(match.standings("player", "replies"))["Kai"]:
            position = position.after(position.hint().guess, *map(reply.get, COUNTS))
        assert position.patterns() == [rival_s_pattern]
        wins += "> correct\n" in typing([rival_s_pattern], *resume).out
    assert wins <= 2  # more by luck: once in 200 million runs


def test_one_pattern_for_all_hides_the_pegs(typing, api):
    match, _, resume = host(typing, api, "--same-patterns")
    pattern = follow_the_coach(match, "Kai")
    assert match.standings("replies") == [(None,), (None,)]
    assert "> correct\n" in typing([pattern], *resume).out


@pytest.mark.parametrize(("minutes", "seconds"), [(1, 90), (120, 180), (24 * 60, 36 * 60)])
def test_the_idle_limit_suits_the_length_of_the_race(typing, api, minutes, seconds):
    match, *_ = host(typing, api, f"--minutes {minutes}")
    assert match.state()["idle_limit_seconds"] == seconds


def test_a_host_holds_the_start_until_they_press_enter(person, typing, api, while_waiting):
    while_waiting("quit")
    match, said, resume = host(person, api, "--wait-for-owner")
    assert "Nobody can play until you press Enter." in said
    while_waiting(None, "quit")
    said = person([], *seat_flags(match, "Kai")).out
    assert "Waiting for the host to start" in said
    while_waiting(None, None, "quit")  # although every seat is taken
    assert "Round 1" not in person([], *resume).out
    assert not match.state()["started"]
    while_waiting("")
    assert "Round 1 of 1" in person([], *resume).out
    assert match.state()["started"]


def test_a_guest_plays_once_the_owner_starts(typing, api, while_waiting):
    match = Race(api, wait_for_owner=True)
    while_waiting("", lambda: match.post("start"))
    assert "Round 1 of 1" in typing([], *seat_flags(match, "Kai")).out


@pytest.mark.parametrize("last_event", ["withdraws", "the seats fill"])
def test_a_held_race_is_never_left_without_a_start(person, typing, api, while_waiting, last_event):
    while_waiting("quit")
    match, _, resume = host(person, api, "--wait-for-owner")
    while_waiting(None, "withdraw" if last_event == "withdraws" else lambda: match.join("Kai"))
    typing([], *resume)
    assert match.state()["started"]


def test_a_rematch_shows_the_series(typing, api):
    first = Race(api, number_of_letters=1).join("Zoë", "Kai")
    first.solve("Zoë")
    assert "series" not in typing(["resign"], *seat_flags(first, "Kai")).out
    second = first.rematch()
    second.solve("Zoë")
    said = typing(["resign"], *seat_flags(second, "Kai")).out
    assert said.endswith("Winner: Zoë\nWins in the series: Zoë 2, Kai 0\n")


def test_on_windows_a_line_is_read_while_waiting(monkeypatch):
    keys = list("quix\b")
    console = SimpleNamespace(kbhit=lambda: bool(keys), getwche=lambda: keys.pop(0))
    monkeypatch.setattr(keyboard, "sys", SimpleNamespace(platform="win32", stdin=None))
    monkeypatch.setitem(sys.modules, "msvcrt", console)
    waiting = Keyboard()
    waiting.has_person = True
    assert waiting.line_within(0.01) is None
    keys += "t\r\r"
    assert [waiting.line_within(30), waiting.line_within(30)] == ["quit", ""]


def test_a_duel_waits_for_the_rival_and_shows_no_pattern(typing, api, while_waiting):
    duel = Race(api, duel=True)
    while_waiting(None, lambda: duel.join("Kai", pattern="BEAD"))
    said = typing(["face", "BEAD"], *seat_flags(duel, "Zoë")).out
    assert "Kai has joined.\n" in said
    assert "> correct\n" in said
    assert "FACE" not in said.upper().split()
    assert "> correct\nFinal standings:" in typing(["FACE"], *seat_flags(duel, "Kai")).out
    late = typing(["AAAA"], *seat_flags(duel, "Bo"))
    assert (late.out, "The match has ended." in late.complaint) == ("", True)


def test_a_piped_guess_never_becomes_the_duel_s_pattern(typing, api):
    duel = Race(api, duel=True)
    assert (
        "Line 1: The pattern has 3" in typing(["FAC", "AABB"], *seat_flags(duel, "Zoë")).complaint
    )
    assert duel.standings("player") == []


def test_withdrawing_while_waiting_frees_the_seat(typing, api, while_waiting):
    duel = Race(api, duel=True)
    while_waiting("withdraw")
    assert "You have withdrawn.\n" in typing(["FACE"], *seat_flags(duel, "Zoë")).out
    assert duel.standings("player") == []


def test_an_outage_while_waiting_gives_the_command_that_resumes(
    typing, api, while_waiting, monkeypatch
):
    def refuse_connection(*_, **__):
        raise httpx.ConnectError("refused")

    monkeypatch.setattr(client, "RETRY_PAUSES_SECONDS", ())
    while_waiting(lambda: monkeypatch.setattr(httpx.Client, "send", refuse_connection))
    complaint = typing(["FACE"], *seat_flags(Race(api, duel=True), "Zoë")).complaint
    assert re.search(r"Cannot reach .* To resume: mastermind play .* --key=\w+$", complaint)


def test_withdrawing_skips_the_other_rounds(typing, api):
    match = Race(api, rounds=3).join("Zoë", "Kai")
    said = typing(["withdraw"], *seat_flags(match, "Zoë")).out
    assert re.search(r"> You have withdrawn\.\n.*\n.*\n.* withdrew  Zoë\n.* waiting  Kai\n$", said)


def test_waiting_restarts_the_idle_limit_until_the_player_stops(typing, api):
    match = Race(api, idle_limit_seconds=90).join("Zoë", "Kai")
    match.solve("Kai")

    def thinking():
        for seconds in (80, 80, 91):
            api.clock.advance(seconds)
            yield "wait"

    said = typing(thinking(), *seat_flags(match, "Zoë")).out
    assert said.count("> Standings so far:") == 2
    assert said.count("The pattern was ") == 1
    assert " cut off  Zoë\nThe match ended because nobody moved for 90 seconds.\n" in said


def test_who_finishes_first_stays_for_the_end_and_the_pattern(person, api, while_waiting):
    match = Race(api, idle_limit_seconds=90).join("Zoë", "Kai")
    pattern = match.pattern(match.play("Zoë"))
    while_waiting(lambda: match.play("Kai"), match.end)
    said = person(["resign"], *seat_flags(match, "Zoë")).out
    assert "The pattern stays hidden" in said
    assert "\nKai is playing.\nFinal standings:\n" in said
    assert said.endswith(f"ended because its owner stopped it.\nThe pattern was {pattern}.\n")


def test_the_idle_limit_is_announced_once_and_each_last_call_once(api):
    match = Race(api, idle_limit_seconds=90).join("Zoë", "Kai")

    def warnings(now):
        return " ".join(news.of_idle_limit(look(), now))

    def look():
        return Match.model_validate(match.state())

    news = News(look())
    assert warnings(0) == ""
    match.solve("Kai")
    assert warnings(0).startswith("The match now ends if nobody moves for 90 seconds.")
    assert [bool(warnings(now)) for now in (69, 70, 71)] == [False, True, False]
    api.clock.advance(75)
    match.play("Zoë")
    assert [bool(warnings(now)) for now in (75, 144, 145)] == [False, False, True]


def test_a_duel_at_a_real_terminal(api):
    duel = Race(api, duel=True)
    duel.join("Kai", pattern="BEAD")
    with Terminal(*seat_flags(duel, "Zoe")) as terminal:
        terminal.answer(DUEL_PROMPT, "FAC")
        terminal.wait_for("is 4.\n")
        terminal.answer(DUEL_PROMPT, "FACE")
        terminal.wait_for("> ")
        terminal.press("BE")
        assert duel.post("withdraw", "Kai").status_code == 200
        kept = "" if sys.platform == "darwin" else "BE"  # its libedit may not tell what was typed
        terminal.answer(f"Kai withdrew.\n> {kept}", "AD")
        terminal.wait_for("Winner: Zoe\n")
        assert terminal.program.wait(30) == 0
    assert "\ncorrect\n" in terminal.screen
    assert f"{DUEL_PROMPT}\nThe pattern has 3" in terminal.screen
    assert f"{DUEL_PROMPT}\nYou have a seat." in terminal.screen
