"""The settings, the words and `--game`, in this process and on a service."""

import re

import pytest

from mastermind import Game
from mastermind.cli.client import server as client
from mastermind.cli.terminal import keyboard
from mastermind.service.coach_pool import queue as coach_queue
from tests.calls import challenge, id_of, played, start
from tests.servers import serving

CLASSIC = "--number-of-letters 6 --pattern-length 4"


@pytest.fixture(params=["alone", "on a server"])
def play(request, typing, sqlite_api):
    server = ["--server", sqlite_api.base_url] if request.param == "on a server" else []
    return lambda flags, *lines: typing(lines, "play", *flags.split(), *server)


def test_flags_replace_the_questions(play):
    assert play(f"{CLASSIC} --pattern FACE", "face").out == "> correct\n"
    assert play("--letters rgbyop --pattern RRGG", "4", "RRGG").out == "Pattern length: > correct\n"
    assert play("--pattern-length 2 --pattern BA", "2", "BA").out == (
        "Number of different letters: > correct\n"
    )


def test_a_seed_gives_the_library_s_pattern(play):
    pattern = Game(letters="0123456789", pattern_length=5, seed=0).resign().pattern
    said = play("--letters 0123456789 --pattern-length 5 --seed 0").out
    assert said == f"> \nThe pattern was {pattern}.\n"


def test_the_rules_hold(play):
    flags = f"{CLASSIC} --pattern FACE --no-repeats --hard-mode --max-guesses 2"
    said = play(flags, "AABB", "ABCD", "ABCE", "EACF").out
    repeated, _, inconsistent, _, lost = said.splitlines()
    assert repeated.startswith('> The guess repeats "A"')
    assert inconsistent.startswith("> In hard mode a guess must fit every reply")
    assert lost == "No guesses are left. The pattern was FACE."


def test_guesses_may_repeat_letters_where_the_pattern_may_not(play):
    flags = "--letters 0123456789 --pattern-length 3 --no-repeats --repeats-in-guesses"
    said = play(f"{flags} --pattern 092", "112", "092").out
    assert said == "> correct letters: 1, letters in correct place: 1\n> correct\n"
    assert 'The pattern repeats "1"' in play(f"{flags} --pattern 112").complaint


def test_an_answer_that_the_flags_rule_out_is_asked_for_again(play):
    said = play("--hard-mode --pattern-length 20", "3", "2", "quit").out.splitlines()
    assert said[0].startswith("Number of different letters: Hard mode is for boards of up to")
    assert said[1].startswith("Number of different letters: > The pattern was ")


@pytest.mark.parametrize(
    ("flags", "advice"),
    [
        ("--number-of-letters 16", "from 1 to 15, not 16"),
        ("--pattern-length four", 'not "four"'),
        ("--letters RGB --number-of-letters 4", "give only the letters"),
        ("--letters RGB --pattern RGA", 'The pattern has "A"'),
        ("--no-repeats --pattern AABB", 'The pattern repeats "A"'),
        ("--no-repeats --pattern-length 16", "can be at most 15"),
        ("--letters 9-0", "runs backwards"),
        ("--letters 0-9 --pattern 1,2,11", 'The pattern has "11"'),
        ("--max-guesses 0", "from 1 to 10,000"),
        ("--seed -1", "The seed must be"),
        ("--pattern ,", "pattern length must be"),
    ],
)
def test_a_bad_setting_is_refused_before_any_question(play, flags, advice):
    done = play(flags, "6", "4")
    assert done.out == ""
    assert advice in done.complaint


def test_why_explains_the_replies_so_far(play):
    game = Game(letters="0123456789", pattern_length=3, pattern="042")
    game.guess("738"), game.guess("780")
    said = play("--letters 0-9 --pattern-length 3 --pattern 042", "why", "738", "780", "Why?").out
    assert said.startswith("> Nothing is certain yet.\n")
    first, second = (step.text for step in game.position.explain().steps)
    assert said.split("> ")[4].splitlines() == [
        f'- ("Right" means in place or elsewhere.) {first}',
        f"- {second}",
        "Still possible in each position: [0124569] [0124569] [124569]",
        "Nothing more is certain yet.",
    ]


def test_why_works_on_a_board_too_large_to_list(play):
    said = play(f"--letters A-O --pattern-length 20 --pattern {'FACE' * 5}", "B" * 20, "why").out
    assert "has nothing right, so B is out." in said
    assert "Nothing more is certain" not in said


def test_why_says_when_the_steps_stop_short_of_what_is_certain(play):
    said = play(
        "--letters A-F --pattern-length 4 --pattern ADFD", "DFFB", "BFBA", "ADDB", "why"
    ).out
    assert "which is not shown, leaves only: [A" in said
    assert "Nothing more is certain" not in said


def test_a_list_is_read_as_the_api_reads_it(play):
    flags = "--letters 0-9 --pattern-length 6 --pattern 1,2,1,1,1,2"
    said = play(flags, "[1 2 11 12]", "1;2;1;1;1;2").out
    assert said == '> The guess has "11"; this game uses only 0 to 9.\n> correct\n'


def test_help_and_quit_cost_no_turn(play):
    said = play("--pattern FACE --max-guesses 1", "help", "6", "4", "Help", "QUIT", "FACE").out
    assert "The classic game has 6 and 4." in said
    assert "> Guess the pattern: 4 letters from ABCDEF.\n" in said
    assert said.endswith("> The pattern was FACE.\n")
    assert play("", "quit").out == "Number of different letters: "


def test_help_and_quit_are_guesses_where_they_are_legal(play):
    assert play("--letters HELPQUIT --pattern-length 4 --pattern QUIT", "help", "quit").out == (
        "> correct letters: 0, letters in correct place: 0\n> correct\n"
    )


@pytest.mark.parametrize("word", ["exit", "Q", "give up", "I give up!", ":q", "/quit", "resign"])
def test_each_way_to_give_up(typing, word):
    said = typing([word, "FACE"], "play", *CLASSIC.split(), "--pattern", "FACE").out
    assert said == "> The pattern was FACE.\n"


@pytest.mark.parametrize(
    ("letters", "word", "answer"),
    [
        ("ABCD", "hint", "hint: "),
        ("ABCD", "??", "hint: "),
        ("ABCD", "undo", "There is no undo in this game."),
        ("HINT", "hint", "correct"),
        ("HINT", "/hint", "hint: "),
        ("HINT", "help", "\n/hint "),
        ("EXIT", "exit", "correct"),
        ("QWER", "q", "The guess has 1 letter"),
        ("GIVEUP", "give up", "correct"),
    ],
)
def test_a_word_gives_way_to_a_board_that_can_spell_it(typing, letters, word, answer):
    flags = ["--letters", letters, "--pattern-length", len(letters), "--pattern", letters]
    assert answer in typing([word], "play", *flags).out


def resume(typing, api, game, *lines):
    return typing(lines, "play", "--server", api.base_url, "--game", id_of(game))


def test_a_game_resumes_with_its_rules_and_turns(typing, sqlite_api):
    game = start(sqlite_api, "RRGG", letters="RGBY", number_of_letters=4, pattern="RGBY")
    earlier = (
        "Number of different letters: 4\nPattern length: 4\nLetters: RGBY\n"
        "> RRGG\ncorrect letters: 2, letters in correct place: 1\n"
    )
    assert resume(typing, sqlite_api, game, "RGBY").out == f"{earlier}> correct\n"
    assert resume(typing, sqlite_api, game, "RRRR").out == f"{earlier}> RGBY\ncorrect\n"
    assert played(sqlite_api, game) == ["RRGG", "RGBY"]


@pytest.mark.parametrize("line", ["AAAA", "?", "quit"])
def test_a_game_that_ends_elsewhere_shows_its_pattern(command, monkeypatch, sqlite_api, line):
    game = start(sqlite_api)

    def lines():
        sqlite_api.post(f"{game}/resign")
        yield line

    monkeypatch.setattr(keyboard, "piped_lines", lines)
    said = command("play", "--server", sqlite_api.base_url, "--game", id_of(game)).out
    assert said.endswith("The pattern was AABN.\n")


def test_a_deleted_game_gets_one_line(command, monkeypatch, sqlite_api):
    game = start(sqlite_api)

    def lines():
        sqlite_api.delete(game)
        yield "AAAA"

    monkeypatch.setattr(keyboard, "piped_lines", lines)
    for _when_playing_and_when_starting in range(2):
        done = command("play", "--server", sqlite_api.base_url, "--game", id_of(game))
        assert "No game has this id" in done.complaint


def test_when_the_service_goes_away_the_last_line_resumes_the_game(
    command, typing, monkeypatch, tmp_path
):
    monkeypatch.setattr(client, "RETRY_PAUSES_SECONDS", ())
    service = serving(tmp_path / "games.db")

    def lines():
        yield "AAAA"
        service.__exit__(None, None, None)
        yield from ("?", "FACE")

    monkeypatch.setattr(keyboard, "piped_lines", lines)
    flags = [*CLASSIC.split(), "--pattern", "FACE", "--server", service.__enter__().base_url]
    done = command("play", *flags)
    assert "> Cannot reach the service" in done.out  # the hint, which does not end the game
    with serving(tmp_path / "games.db") as api:
        game = re.fullmatch(r".* To resume: mastermind play .* --game (\S+)", done.complaint)[1]
        assert resume(typing, api, game, "FACE").out.endswith("place: 1\n> correct\n")


def test_a_busy_coach_does_not_swallow_a_challenge_s_results(typing, sqlite_api, monkeypatch):
    monkeypatch.setattr(coach_queue, "QUEUE_LIMIT", 0)
    monkeypatch.setattr(client, "RETRY_PAUSES_SECONDS", ())
    path, _ = challenge(sqlite_api)
    flags = ["--server", sqlite_api.base_url, "--challenge", id_of(path), "--coach"]
    assert typing(["AAAA", "AABN"], "play", *flags).out.splitlines()[2:6] == [
        "> correct letters: 2, letters in correct place: 2",
        "> correct",
        "There is no review. The coach is busy; ask again in a moment.",
        "Results: 1 played, 1 solved, 0 lost, 0 resigned",
    ]


@pytest.mark.parametrize(
    ("flags", "advice"),
    [
        ("--game ID", "add --server URL"),
        ("--server URL --daily --hard-mode", "already has its settings"),
        ("--server URL --match ID --key KEY --coach", "leave out --coach"),
        ("--server URL --challenge ID --key KEY", "add --match ID"),
    ],
)
def test_flags_that_do_not_go_together(typing, flags, advice):
    assert advice in typing([], "play", *flags.split()).complaint
