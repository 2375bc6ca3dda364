"""The arena, with real programs: good ones, and those that would spoil a run."""

import csv
import json
import os
import shlex
import shutil
import signal
import subprocess
import sys
from contextlib import suppress
from random import Random
from statistics import fmean
from types import SimpleNamespace

import psutil
import pytest

from mastermind import Position
from mastermind.cli.arena import clock
from mastermind.cli.report.grading import GAMES_A_BATCH
from mastermind.cli.report.skill import Skill, lead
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
    coach = python(ROOT / "examples/arena/coach.py")
    node = shlex.join(["node", str(ROOT / "examples/arena/plain.mjs")])
    said, rows = arena("--games", 2, "--seed", 7, "--timeout", 30, PLAIN, node, coach)
    assert [row["solved"] for row in rows.values()] == ["2"] * 3
    assert float(rows[coach]["mean_turns_lost"]) == 0 < float(rows[PLAIN]["mean_turns_lost"])
    assert "Seed: 7\n" in said
    assert "failure" not in said


def test_all_meet_every_pattern_once_and_equal_scores_share_a_rank(arena):
    counts_down = COUNTS_UP.replace("AA AB AC BA BB BC CA CB CC", "CC CB CA BC BB BA AC AB AA")
    said, rows = arena(*SMALL, "--jobs", 9, "yes AA", COUNTS_UP, counts_down, PLAIN)
    table = [(command, row["rank"], row["score"], row["games"]) for command, row in rows.items()]
    assert table == [
        (PLAIN, "1", "24", "9"),
        (COUNTS_UP, "2", str(sum(range(1, 10))), "9"),
        (counts_down, "2", str(sum(range(1, 10))), "9"),
        ("yes AA", "4", str(1 + 8 * 11), "9"),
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
        None, 9, letters="0-9", allow_repeats=False, allow_repeats_in_guesses=True, max_guesses=10
    )

    arena(*ONE_PATTERN, shell("printf '> \\r\\n\\n> > a a\\r\\n'; cat > input"))
    dialogue = "Number of different letters: 1\nPattern length: 2\ncorrect\n"
    assert (tmp_path / "input").read_text() == dialogue


def test_no_program_spoils_the_run(arena):
    expected = {
        "sleep 1000": ("timed_out", "The usual cause is output that was not flushed"),
        python("-I", "-c", "import sys; print('AA'); sys.stdin.read()"): ("timed_out", "flush"),
        shell("printf AA; sleep 1000"): ("timed_out", "writes  AA (and no new line)"),
        shell("trap '' TERM INT; while :; do :; done"): ("timed_out", "within 0.3 s"),
        shell("yes flood >&2"): ("timed_out", "    flood\n"),
        "yes ''": ("illegal", "It printed over 256 KiB."),
        "cat /dev/zero": ("illegal", "It printed over 256 KiB."),
        shell(r"printf '\377\033[2J\n'"): ("illegal", "writes  \ufffd\\x1b[2J"),
        shell("echo A"): ("illegal", "The guess has 1 letter; the pattern has 2."),
        shell("echo oops >&2; exit 3"): ("crashed", "its standard error:\n    oops\n"),
        shell("kill -9 $$"): ("crashed", "stopped by signal 9"),
        shell("exec >&-; sleep 1000"): ("crashed", "It closed its output"),
        shell("sleep 1000 &"): ("crashed", "exited with status 0"),
        shell("printf AA"): (None, ""),
    }
    said, rows = arena(*ONE_PATTERN, "--timeout", 0.3, "--jobs", 6, *expected)
    failures = {part.partition("\n")[0]: part for part in said.split("First failure of ")}
    for command, (fault, sentence) in expected.items():
        assert [kind for kind in FAULTS if rows[command][kind] == "1"] == [fault] * bool(fault)
        assert rows[command]["score"] == ("11" if fault else "1")
        assert sentence in failures.get(command, "")
    assert "\x1b" not in said


LEAVES_CHILDREN = (
    "read line; echo $$ >> pids; sleep 1000 & echo $! >> pids; "
    "env -i sleep 1000 & echo $! >> pids; setsid sleep 1000 & echo $! >> pids; "
)


@pytest.mark.parametrize("then", ["echo AA", "exit 1", "wait"])
def test_a_program_s_children_are_gone_after_its_game(arena, tmp_path, then):
    arena(*ONE_PATTERN, "--timeout", 0.3, shell(LEAVES_CHILDREN + then))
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
    slow_to_grade = "--letters", "A-O", "--pattern-length", "60", "--games", str(GAMES_A_BATCH + 1)
    guesses = ("".join(Random(turn).choices("ABCDEFGHIJKLMNO", k=60)) for turn in range(10))
    entrant = shlex.join(["printf", r"%s\n", *guesses])

    def is_grading():
        with suppress(psutil.Error):  # one of its games has just ended
            children = psutil.Process(run.pid).children()
            return any("--multiprocessing-fork" in child.cmdline() for child in children)

    with subprocess.Popen(
        [*MASTERMIND, "arena", *slow_to_grade, entrant], stderr=subprocess.PIPE
    ) as run:
        until(is_grading)
        run.terminate()
        run.communicate(timeout=30)  # which waits for the graders too, since they share the pipe
    assert run.returncode == -signal.SIGTERM


def test_waiting_for_a_core_is_no_timeout(arena):
    """Eight programs share one core, so each takes well over the timeout by the wall clock."""
    thinks = (
        f"import os, time; input(); os.sched_setaffinity(0, [{min(os.sched_getaffinity(0))}])\n"
        "while time.process_time() < 0.15: pass\n"
        "print('AA')"
    )
    entrants = [python("-S", "-c", thinks, number) for number in range(8)]
    _, rows = arena(*ONE_PATTERN, "--timeout", 0.5, "--jobs", 8, *entrants)
    assert [row["solved"] for row in rows.values()] == ["1"] * 8
    assert fmean(float(row["duration_seconds"]) for row in rows.values()) > 0.5


@pytest.mark.parametrize(("share_of_a_core", "ticks"), [(0, 10), (0.02, 10), (0.5, 21), (1, 11)])
def test_a_program_that_wakes_up_now_and_then_is_waiting(monkeypatch, share_of_a_core, ticks):
    now = 0
    monkeypatch.setattr(clock, "monotonic", lambda: now)
    family = SimpleNamespace(usage=lambda: (now * share_of_a_core, share_of_a_core >= 0.5))
    guess_clock = clock.GuessClock(family, timeout=2.5)
    while not guess_clock.has_run_out():
        now += guess_clock.tick
    assert now == ticks * guess_clock.tick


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
