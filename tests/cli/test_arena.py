"""The arena, with real programs: good ones, and those that would spoil a run."""

import asyncio
import csv
import json
import shlex
import shutil
import signal
import subprocess
import sys
from contextlib import suppress
from itertools import product
from math import comb
from random import Random

import psutil
import pytest

from mastermind import Position
from mastermind.cli.arena import program, referee
from mastermind.cli.report.skill import Skill, chance_by_luck, lead
from tests.needs import missing
from tests.servers import MASTERMIND, ROOT, until

SMALL = "--number-of-letters", 3, "--pattern-length", 2
ONE_PATTERN = "--number-of-letters", 1, "--pattern-length", 2
FAULTS = "crashed", "timed_out", "illegal"


def python(*arguments):
    return shlex.join([sys.executable, *map(str, arguments)])


def shell(script):
    return shlex.join(["sh", "-c", script])


PLAIN = python("-S", ROOT / "examples/arena/plain.py")
COUNTS_UP = shell("for guess in AA AB AC BA BB BC CA CB CC; do echo $guess; done")


@pytest.fixture
def arena(command, tmp_path, monkeypatch):
    """Return what is printed, and the file's rows by command."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        done = command("arena", "--csv", "table.csv", *arguments)
        assert done.complaint is None
        with (tmp_path / "table.csv").open(encoding="utf-8-sig", newline="") as rows:
            return done.out, {row["player"].lstrip("'"): row for row in csv.DictReader(rows)}

    return run


def is_gone(pid):
    try:
        return psutil.Process(int(pid)).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_the_examples_solve_every_game(arena):
    if not shutil.which("node"):
        missing("node")
    coach = str(ROOT / "examples/arena/coach.py")
    node = shlex.join(["node", str(ROOT / "examples/arena/plain.mjs")])
    said, rows = arena("--games", 2, "--seed", 7, "--timeout", 30, PLAIN, node, coach)
    assert [row["solved"] for row in rows.values()] == ["2"] * 3
    assert float(rows[coach]["mean_turns_lost"]) == 0 < float(rows[PLAIN]["mean_turns_lost"])
    assert "Seed: 7\n" in said
    assert "Guess limit: 10, the default for this board\n" in said
    assert "First" not in said


def test_a_python_file_runs_on_our_python_unless_it_is_executable(arena, tmp_path):
    (tmp_path / "Zoë's bot.py").write_text("import mastermind; print('AA')")
    (tmp_path / "told.py").write_text("import sys; print(sys.argv[1])")
    (tmp_path / "own.py").write_text("#!/bin/sh\necho AA")
    (tmp_path / "own.py").chmod(0o755)
    _, rows = arena(*ONE_PATTERN, "--timeout", 30, "Zoë's bot.py", "told.py AA", "./own.py")
    assert [row["solved"] for row in rows.values()] == ["1"] * 3


@pytest.mark.parametrize(
    ("letters", "length", "limit"), [(3, 2, 10), (15, 1, 15), (15, 15, 58), (15, 100, 200)]
)
def test_the_default_guess_limit_follows_the_board(arena, letters, length, limit):
    board = "--number-of-letters", letters, "--pattern-length", length
    said, rows = arena(*board, "--games", 1, "--no-grading", "true")
    assert f"Guess limit: {limit}, the default" in said
    assert rows["true"]["score"] == str(limit + 1)


def test_grading_can_be_turned_off(arena, monkeypatch):
    monkeypatch.setattr("mastermind.cli.report.grading.grade", None)
    said, rows = arena(*SMALL, "--max-guesses", 9, "--no-grading", COUNTS_UP)
    assert [rows[COUNTS_UP][column] for column in ("mean_turns", "mean_turns_lost")] == ["5.0", ""]
    assert not any(words in said.lower() for words in ("turns lost", "default"))


def test_the_first_lost_game_is_shown_from_its_start(arena):
    for_a_contest = shell('while :; do echo AA; read a b || exit; echo "got $a" >&2; done')
    said, rows = arena(*SMALL, "--seed", 1, "--max-guesses", 20, for_a_contest)
    assert [rows[for_a_contest][column] for column in ("solved", *FAULTS)] == ["1", "0", "0", "0"]
    (shown,) = said.split(f"First lost game of {for_a_contest}\n")[1:]
    assert "lost. It ran out of guesses.\n    reads   Number of different letters: 3\n" in shown
    assert "    ...\n  The end of its standard error:\n    got correct\n" in shown


def test_all_meet_every_pattern_once_and_equal_scores_share_a_rank(arena):
    repeats = shell("while read line; do echo AA; done")
    counts_down = COUNTS_UP.replace("AA AB AC BA BB BC CA CB CC", "CC CB CA BC BB BA AC AB AA")
    said, rows = arena(*SMALL, "--timeout", 30, "--jobs", 9, repeats, COUNTS_UP, counts_down, PLAIN)
    table = [(command, row["rank"], row["score"], row["games"]) for command, row in rows.items()]
    assert table == [
        (PLAIN, "1", "24", "9"),
        (COUNTS_UP, "2", str(sum(range(1, 10))), "9"),
        (counts_down, "2", str(sum(range(1, 10))), "9"),
        (repeats, "4", str(1 + 8 * 11), "9"),
    ]
    verdicts = [line.split(":")[0].strip() for line in said.splitlines()[-3:]]
    assert verdicts == ["a real lead", "level", "a real lead"]


def test_the_printed_seed_repeats_the_run_however_many_games_run_at_once(arena):
    from_a_set = python("-S", "-c", "print(*{a + b for a in 'ABC' for b in 'ABC'}, sep='\\n')")
    entrants = *SMALL, "--games", 5, from_a_set, shell("echo AA; echo BB; exit 3")
    said, rows = arena("--jobs", 1, *entrants)
    seed = said.splitlines()[0].removeprefix("Seed: ")
    said_again, rows_again = arena("--jobs", 7, "--seed", seed, *entrants)
    for row in *rows.values(), *rows_again.values():
        del row["duration_seconds"]
    assert rows == rows_again
    assert said.split("rank")[0] == said_again.split("rank")[0]


def test_a_program_gets_the_dialogue_and_the_settings_but_no_secret(arena, tmp_path):
    settings = "--letters", "0-9", "--pattern-length", 9, "--no-repeats", "--repeats-in-guesses"
    spy = shell('env > env; echo "$MASTERMIND_GAME" > game; echo 000000000; echo x')
    said, _ = arena(*settings, "--games", 1, "--seed", 123456789012, spy)
    pattern = said.partition("with the pattern ")[2][:9]
    assert pattern.isdigit()
    assert not any(secret in (tmp_path / "env").read_text() for secret in (pattern, "123456789012"))
    assert Position(**json.loads((tmp_path / "game").read_text())) == Position(
        None, 9, letters="0-9", allow_repeats=False, allow_repeats_in_guesses=True, max_guesses=21
    )

    arena(*ONE_PATTERN, shell("printf '> \\r\\n\\n> > a a\\r\\n'; cat > input"))
    dialogue = "Number of different letters: 1\nPattern length: 2\ncorrect\n"
    assert (tmp_path / "input").read_text() == dialogue


def check_faults(arena, expected, *flags):
    said, rows = arena(*ONE_PATTERN, *flags, *expected)
    failures = {part.partition("\n")[0]: part for part in said.split("First failure of ")}
    for command, (fault, *sentences) in expected.items():
        assert [kind for kind in FAULTS if rows[command][kind] == "1"] == [fault] * bool(fault)
        assert rows[command]["score"] == ("11" if fault else "1")
        assert all(sentence in failures[command] for sentence in sentences)
    assert "\x1b" not in said


def test_no_program_spoils_the_run(arena):
    expected = {
        "yes ''": ("illegal", "It printed over 256 KiB."),
        "cat /dev/zero": ("illegal", "It printed over 256 KiB."),
        shell(r"printf '\377\033[2J\n'"): ("illegal", "writes  \ufffd\\x1b[2J"),
        shell("echo A"): ("illegal", "The guess has 1 letter; the pattern has 2."),
        shell("echo oops >&2; exit 3"): ("crashed", "its standard error:\n    oops\n"),
        shell("kill -9 $$"): ("crashed", "stopped by signal 9"),
        shell("sleep 1000 &"): ("crashed", "exited with status 0"),
        shell("printf AA"): (None,),
    }
    check_faults(arena, expected, "--timeout", 30, "--jobs", 6)


def test_a_program_that_closes_its_output_has_crashed(arena, monkeypatch):
    monkeypatch.setattr(program, "LONGEST_STOP_SECONDS", 0.2)
    expected = {shell("exec >&-; sleep 1000"): ("crashed", "It closed its output")}
    check_faults(arena, expected, "--timeout", 30)


def test_a_program_that_gives_no_guess_times_out(arena):
    expected = {
        "sleep 1000": ("timed_out", "The usual cause is output that was not flushed"),
        python("-I", "-c", "import sys; print('AA'); sys.stdin.read()"): ("timed_out", "flush"),
        shell("trap '' TERM INT; while :; do :; done"): ("timed_out", "within 0.05 s"),
    }
    check_faults(arena, expected, "--timeout", 0.05, "--jobs", 3)
    chatters = shell("printf AA; echo flood >&2; yes flood >&2")
    expected = {chatters: ("timed_out", "writes  AA (and no new line)", "    flood\n")}
    check_faults(arena, expected, "--timeout", 1, "--jobs", 1)


@pytest.mark.parametrize("jobs", [1, 2, 5])
def test_a_timeout_counts_only_in_a_game_that_runs_alone(arena, monkeypatch, jobs):
    running, play_one = [], referee.play_one
    needs_every_core, too_slow = f"{COUNTS_UP} greedy", f"{COUNTS_UP} slow"

    async def play(tournament, competitor, pattern):
        running.append(competitor)
        await asyncio.sleep(0)
        is_late = {needs_every_core: len(running) > 1, too_slow: pattern.startswith("A")}
        game = await play_one(tournament, competitor, pattern)
        running.remove(competitor)
        timed_out = referee.PlayedGame((), 5, referee.Loss(program.Fault.TIMED_OUT, ""))
        return timed_out if is_late.get(competitor.command) else game

    monkeypatch.setattr(referee, "play_one", play)
    entrants = COUNTS_UP, needs_every_core, too_slow
    _, rows = arena(*SMALL, "--timeout", 30, "--jobs", jobs, "--no-grading", *entrants)
    verdicts = [(rows[command]["solved"], rows[command]["timed_out"]) for command in entrants]
    assert verdicts == [("9", "0"), ("9", "0"), ("6", "3")]


@pytest.mark.parametrize("jobs", [1, 4])
def test_a_program_that_never_guesses_is_not_waited_for_in_every_game(arena, monkeypatch, jobs):
    played, play_one = [], referee.play_one
    monkeypatch.setattr(referee, "play_one", lambda *game: played.append(game) or play_one(*game))
    _, rows = arena("--timeout", 0.01, "--jobs", jobs, "--no-grading", "sleep 1000")
    assert rows["sleep 1000"]["timed_out"] == "100"
    assert len(played) == referee.MOST_SILENT_GAMES + (jobs if jobs > 1 else 0)


# macOS has no setsid command, and there the arena may not find a child in a session of its own.
DETACHED = "setsid" if sys.platform == "linux" else ""
LEAVES_CHILDREN = (
    "read line; echo $$ >> pids; sleep 1000 & echo $! >> pids; "
    f"env -i sleep 1000 & echo $! >> pids; {DETACHED} sleep 1000 & echo $! >> pids; "
)


@pytest.mark.parametrize("then", ["echo AA", "exit 1", "echo illegal; wait"])
def test_a_program_s_children_are_gone_after_its_game(arena, tmp_path, then):
    arena(*ONE_PATTERN, "--timeout", 30, shell(LEAVES_CHILDREN + then))
    pids = (tmp_path / "pids").read_text().split()
    assert len(pids) == 4
    until(lambda: all(map(is_gone, pids)))


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_they_are_gone_after_an_interrupted_run(tmp_path, stop):
    (pids := tmp_path / "pids").touch()
    flags = "--jobs", "2", "--timeout", "100", shell(LEAVES_CHILDREN + "wait")
    with subprocess.Popen(
        [*MASTERMIND, "arena", *flags],
        cwd=tmp_path,
        stderr=subprocess.PIPE,
    ) as run:
        until(lambda: len(pids.read_text().split()) == 8)
        run.send_signal(stop)
        assert (run.communicate(timeout=30)[1], run.returncode) == (b"", 130)
    until(lambda: all(map(is_gone, pids.read_text().split())))


def test_a_run_that_is_killed_while_it_grades_leaves_no_grader():
    flags = "--letters", "A-O", "--pattern-length", "60", "--max-guesses", "10", "--games", "2"
    guesses = ("".join(Random(turn).choices("ABCDEFGHIJKLMNO", k=60)) for turn in range(10))
    entrant = shlex.join(["printf", r"%s\n", *guesses])
    # With batches of one, two games are enough to start the graders.
    script = (
        "from mastermind.cli import main; from mastermind.cli.report import grading; "
        "grading.GAMES_A_BATCH = 1; grading.usable_cores = lambda: 2; main.main()"
    )

    def is_grading():
        with suppress(psutil.Error):  # one of its games has just ended
            children = psutil.Process(run.pid).children()
            return any("--multiprocessing-fork" in child.cmdline() for child in children)

    command = sys.executable, "-c", script, "arena", *flags, entrant
    with subprocess.Popen(command, stderr=subprocess.PIPE) as run:
        until(is_grading)
        run.terminate()
        run.communicate(timeout=30)  # which waits for the graders too, since they share the pipe
    assert run.returncode == -signal.SIGTERM


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["no-such-program x"], 'Cannot start "no-such-program x"'),
        (["./played"], "Cannot start"),
        (["sh -c 'open"], "No closing quotation"),
        ([" "], "empty"),
        (["--games", 1297], "from 1 to 1,296, not 1297"),
        (["--games", "all", "--pattern-length", 7], "over 100,000 patterns"),
        (["--timeout", "nan"], "from 0.01 to 3,600 seconds"),
        (["--max-guesses", 201], "from 1 to 200"),
        (["--csv", "no/such/folder.csv"], "Cannot write"),
        (["--csv", "./played"], "does not end in .csv"),
        (["missing.py"], "Cannot start"),
    ],
)
def test_a_mistake_is_reported_before_any_game(command, tmp_path, monkeypatch, arguments, cause):
    monkeypatch.chdir(tmp_path)
    (played := tmp_path / "played").touch()
    first = shell("read line && echo $line > played")
    assert cause in command("arena", first, *arguments).complaint
    assert played.read_text() == ""


def test_a_lead_is_judged_by_paired_differences():
    luck = [2, 9, 3, 8, 4, 7, 5, 6]
    ahead = Skill(turns=luck)
    assert lead(ahead, Skill([turns + 1 for turns in luck])) == (1, 0, True)
    assert not lead(ahead, Skill([turns + 1 for turns in reversed(luck)])).is_real
    assert not lead(Skill([4, 4]), Skill([5, 5])).is_real
    assert not lead(Skill([4] * 100), Skill([5] * 4 + [4] * 96)).is_real


def test_the_chance_of_a_lead_by_luck_is_exact():
    rng = Random(1)
    for games in [*range(1, 10)] * 3:
        differences = [rng.randint(-2, 4) for _ in range(games)]
        sums = [abs(sum(signed)) for signed in product(*((d, -d) for d in differences))]
        as_large = sum(total >= abs(sum(differences)) for total in sums)
        assert chance_by_luck(differences) == pytest.approx(as_large / len(sums))
    binomial_tail = sum(comb(1000, wins) for wins in range(471)) / 2**1000
    assert chance_by_luck([1] * 530 + [-1] * 470) == pytest.approx(2 * binomial_tail)
    assert chance_by_luck([0, 0]) == pytest.approx(1)
