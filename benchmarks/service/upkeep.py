"""Pruning and copying a million games, or UPKEEP_GAMES of them.

The commands are compared with those of release 2.0.0, if git has its commit.
"""

import os
import random
import shutil
import sqlite3
import subprocess
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from statistics import median, quantiles

from benchmarks.service.load import verdict
from benchmarks.service.stage import Stage
from mastermind.storage.connections.database import Database
from mastermind.storage.schema import upgrade
from tests.calls import created, guess, sql, start
from tests.postgres import Postgres, find_binaries
from tests.servers import MASTERMIND, ROOT, Service, environment

GAMES = int(os.environ.get("UPKEEP_GAMES", "1000000"))
RELEASE, RELEASED_SCHEMA = "4021c58", "0006"
SAMPLE_SECONDS = 20
FILL = f"""
    PRAGMA journal_mode = OFF;
    PRAGMA cache_size = -200000;
    INSERT INTO games (id, number_of_letters, pattern_length, allow_repeats, custom_pattern,
        pattern, salt, created_at, changed_at, first_guess_at, status, turns)
    WITH RECURSIVE numbers(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < {GAMES})
    SELECT hex(randomblob(11)), 6, 4, 1, 1, 'FACE', hex(randomblob(16)), n + 0.5, n + 0.5, n + 0.5,
        'in_progress', 3 FROM numbers;
    INSERT INTO guesses (game, turn, guess, correct_letters, letters_in_correct_place)
    SELECT number, column1, 'AABB', 1, 1 FROM games CROSS JOIN (VALUES (1), (2), (3));
    PRAGMA journal_mode = WAL;
"""


def old_games(stage: Stage) -> Path:
    """Return a database in the release's schema, whose games have three guesses each."""
    file = stage.new_file()
    with (database := Database(str(file))).explained():
        upgrade(database, RELEASED_SCHEMA)
    with closing(sqlite3.connect(file)) as connection:
        connection.executescript(FILL)
    return file


def versions(stage: Stage) -> dict[str, dict[str, str]]:
    """Return the variables that make Python run each version of the code."""
    (folder := stage.new_file()).mkdir()
    archive = ["git", "archive", RELEASE, "api", "migrations"]
    if (source := subprocess.run(archive, cwd=ROOT, capture_output=True)).returncode:
        print(f"  git does not have commit {RELEASE}, so there is no release to compare with")
        return {"today": {}}
    subprocess.run(["tar", "-xf", "-"], input=source.stdout, cwd=folder, check=True)
    return {"release": {"PYTHONPATH": str(folder / "api")}, "today": {}}


def launch(variables: dict[str, str], *arguments: object) -> subprocess.Popen[str]:
    command = [*MASTERMIND, *map(str, arguments)]
    return subprocess.Popen(
        command, env=environment(**variables), stdout=subprocess.PIPE, text=True
    )


def migrated_copy(stage: Stage, original: Path, variables: dict[str, str]) -> Path:
    file = shutil.copy(original, stage.new_file())
    launch(variables, "migrate", "--database", file).communicate()
    os.sync()
    return file


def time_guesses(name: str, service: Service, goes_on: Callable[[], bool]) -> float:
    """Guess at random moments, as a player does, and return the median wait in milliseconds.

    Guessing without a pause would hide a held lock, because few guesses would meet it.
    """
    waits = []
    while goes_on() or len(waits) < 2:
        if len(waits) % 1000 == 0:
            game = start(service.api)
        time.sleep(random.uniform(0, 0.04))
        began = time.perf_counter()
        created(guess(service.api, game, "AAAA"))
        waits.append(1000 * (time.perf_counter() - began))
    p99 = quantiles(waits, n=100, method="inclusive")[-1]
    print(f"  {len(waits):,} guesses {name}: median {median(waits):.1f} ms, p99 {p99:.0f} ms")
    return median(waits)


def report(command: str, seconds: dict[str, float], least: float) -> None:
    for version, took in seconds.items():
        print(f"  {command} of {GAMES:,} games, {version}: {took:.1f} s")
    if "release" in seconds:
        verdict("speed over the release's", seconds["release"] / seconds["today"], least=least)


def prune(stage: Stage) -> None:
    original, seconds = old_games(stage), {}
    for version, variables in versions(stage).items():
        file = migrated_copy(stage, original, variables)
        with Service(file, **variables) as service:
            began = time.perf_counter()
            with launch(variables, "prune", "--older-than", 1, "--database", file) as run:
                time_guesses(f"beside it, {version}", service, lambda: run.poll() is None)
                assert run.stdout.read().startswith(f"Removed {GAMES:,} games")
            seconds[version] = time.perf_counter() - began
    report("prune", seconds, least=4)


def copy(stage: Stage) -> None:
    if not find_binaries():
        return print("  skipped, since PostgreSQL is not installed")
    original, seconds = old_games(stage), {}
    postgres = stage.enter_context(Postgres(durable=True))
    for version, variables in versions(stage).items():
        file, target = migrated_copy(stage, original, variables), postgres.new_database()
        began = time.perf_counter()
        launch(variables, "copy", target, "--database", file).communicate()
        seconds[version] = time.perf_counter() - began
        assert sql(target, "SELECT count(*) FROM guesses") == [(3 * GAMES,)]
    report("copy", seconds, least=3)


def keeping(stage: Stage) -> None:
    file = migrated_copy(stage, old_games(stage), {})

    def for_seconds(seconds: float) -> Callable[[], bool]:
        deadline = time.monotonic() + seconds
        return lambda: time.monotonic() < deadline

    with Service(file) as service:
        quiet = time_guesses("when quiet", service, for_seconds(SAMPLE_SECONDS / 2))
    with Service(file, MASTERMIND_KEEP_DAYS="1") as service:
        # A small database gets a short sample, which must end before the pruning does.
        seconds = SAMPLE_SECONDS * min(1, GAMES / 1_000_000)
        pruning = time_guesses("while it prunes", service, for_seconds(seconds))
    ((left,),) = sql(file, "SELECT count(*) FROM games WHERE number <= :last", last=GAMES)
    assert 0 < left < GAMES, "it must prune for as long as we measure"
    print(f"  it pruned {GAMES - left:,} of {GAMES:,} games in about {seconds:.0f} s")
    verdict("a guess's median over its quiet value", pruning / quiet, most=3)
