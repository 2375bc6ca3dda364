"""A class's bots in the arena, beside starting the same processes and nothing else."""

import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from benchmarks.service.load import verdict
from benchmarks.service.stage import Stage
from mastermind.cli.cores import usable_cores
from tests.servers import MASTERMIND, ROOT

BOTS, GAMES = 30, 100
# Each bot tries the letters in its own order, so that the grader meets 30 different strategies.
OWN_ORDER = """
orders = islice(permutations("ABCDEF"), int(sys.argv[1]) * 23, None)
letters = "".join(next(orders))
"""


def bot_source() -> str:
    """The plain example, changed to play in its own order, and to exit if it gets no input."""
    source = (ROOT / "examples/arena/plain.py").read_text()
    for old, new in {
        "import product": "import islice, permutations, product\nimport sys",
        'number_of_letters = int(input().split(":")[1])': "sys.stdin.readline() or sys.exit()",
        'letters = "ABCDEFGHIJKLMNO"[:number_of_letters]': OWN_ORDER,
    }.items():
        assert old in source
        source = source.replace(old, new)
    return source


def seconds_to_start(commands: list[list[str]]) -> float:
    def start(command: list[str]) -> None:
        subprocess.run(command, stdin=subprocess.DEVNULL, check=True)

    began = perf_counter()
    with ThreadPoolExecutor(usable_cores()) as pool:
        list(pool.map(start, commands))
    return perf_counter() - began


def arena(_: Stage) -> None:
    with TemporaryDirectory() as folder:
        (bot := Path(folder, "bot.py")).write_text(bot_source())
        commands = [[sys.executable, str(bot), str(number)] for number in range(BOTS)]
        # Half of the starts come before the run and half after, since a machine's speed drifts.
        alone = seconds_to_start(commands * (GAMES // 2))
        began = perf_counter()
        flags = "--games", str(GAMES), "--seed", "1", *map(shlex.join, commands)
        table = subprocess.check_output([*MASTERMIND, "arena", *flags], text=True)
        played = perf_counter() - began
        alone += seconds_to_start(commands * (GAMES // 2))
    assert "failure" not in table, table
    print(f"  {BOTS * GAMES:,} games, graded: {played:.1f} s; the starts alone: {alone:.1f} s")
    verdict("the arena over the starts alone", played / alone, most=1.5)
