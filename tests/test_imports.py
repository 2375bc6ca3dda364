"""What each way of starting loads, what it leaves alone, and what the classes are called."""

import subprocess
import sys

import pytest

PROBE = """
import sys
before = set(sys.modules)
{}
print()
print(*{{name.split(".")[0] for name in set(sys.modules) - before}} - sys.stdlib_module_names)
"""
HOST_PROCESS = """
import decimal, gc, logging, os, random, signal, sys, threading, warnings
import numpy

def state():
    return (
        dict(os.environ), os.listdir(), sys.path[:], sys.getrecursionlimit(), sys.stdout,
        gc.isenabled(), gc.get_threshold(), gc.get_freeze_count(), threading.active_count(),
        [signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)],
        logging.root.handlers[:], warnings.filters[:], decimal.getcontext().prec,
        random.getstate(), numpy.random.get_state()[1].tolist(), numpy.random.get_state()[2],
        numpy.geterr(), numpy.get_printoptions(),
    )

before = state()
from mastermind import Game
for game in Game(6, 4), Game(12, 8, seed=1):
    game.guess(game.position.hint().guess)
    game.position.review()
assert state() == before
"""


def loaded_by(code):
    command = [sys.executable, "-c", PROBE.format(code)]
    return set(subprocess.check_output(command, input="6\n4\n", text=True).splitlines()[-1].split())


@pytest.mark.parametrize(
    "code",
    [
        "import mastermind; game = mastermind.Game(6, 4); game.guess('AABB'); print(game.position)",
        "sys.argv[1:] = ['play']; from mastermind.cli.main import main; main()",
    ],
)
def test_the_library_and_the_terminal_game_load_only_the_standard_library(code):
    assert loaded_by(code) == {"mastermind"}


def test_the_coach_adds_only_numpy():
    loaded = loaded_by("import mastermind; mastermind.Position(6, 4).hint()")
    assert {name for name in loaded if "cython" not in name} == {"mastermind", "numpy"}


def test_playing_on_a_server_loads_no_part_of_one():
    loaded = loaded_by("import mastermind.cli.race, mastermind.cli.play.league")
    assert loaded & {"httpx", "fastapi", "starlette", "sqlalchemy"} == {"httpx"}


def test_a_worker_does_not_load_numpy():
    assert loaded_by("import mastermind.asgi") & {"fastapi", "numpy"} == {"fastapi"}


def test_a_coach_process_loads_no_part_of_the_server():
    loaded = loaded_by("import mastermind.service.coach_pool.jobs")
    assert loaded - {"__mp_main__"} == {"mastermind"}  # multiprocessing adds that name


def test_the_library_changes_nothing_in_its_host_process(tmp_path):
    done = subprocess.run([sys.executable, "-c", HOST_PROCESS], cwd=tmp_path, capture_output=True)
    assert (done.returncode, done.stdout, done.stderr) == (0, b"", b"")
