"""The coach, when many ask at once."""

import time
from concurrent.futures import ThreadPoolExecutor
from statistics import median

import httpx

from benchmarks.service.load import Load, compare, ratio, verdict
from benchmarks.service.stage import FIVE_TURNS, GAMES, Ours, Stage

PUPILS = 60
SCHOOL = {"X-Forwarded-For": "192.0.2.1"}  # so that the rate limit applies, as it would to a class
CLASSIC = {"number_of_letters": 6, "pattern_length": 4}
PAUSE_BETWEEN_HINTS_SECONDS = 0.2


def crowd(stage: Stage) -> None:
    """Hints answered a second, when twice as many connections ask for them."""
    ours = Ours(stage)
    paths = [f"/games/{id}/hint" for id in ours.fill(GAMES, FIVE_TURNS[:2])]
    loads: dict[str, Load] = {
        f"hints, {connections} connections": ours.reads(paths, connections=connections)
        for connections in (32, 64)
    }
    ours.service.api.get(paths[0]).raise_for_status()  # starts the coach's process
    fewer, more = compare(loads, rounds=5).values()
    verdict("hints at 64 connections over 32", ratio("rate", more, fewer), least=0.8)


def classroom(stage: Stage) -> None:
    """Each pupil behind one address asks for a hard puzzle at once, and one more asks for hints."""
    url, hint_seconds = Ours(stage).service.url, []
    with (
        httpx.Client(base_url=url, headers=SCHOOL, timeout=60, trust_env=False) as school,
        ThreadPoolExecutor(PUPILS) as pupils,
    ):
        school.post("/hints", json=CLASSIC).raise_for_status()  # starts the coach's process
        began = time.perf_counter()
        puzzles = [
            pupils.submit(school.post, "/puzzles", json=CLASSIC | {"difficulty": "hard", "seed": n})
            for n in range(PUPILS)
        ]
        while not all(puzzle.done() for puzzle in puzzles):
            hint = school.post("/hints", json=CLASSIC).raise_for_status()
            hint_seconds.append(hint.elapsed.total_seconds())
            time.sleep(PAUSE_BETWEEN_HINTS_SECONDS)
    print(
        f"  {PUPILS} hard puzzles: {time.perf_counter() - began:.1f} s; "
        f"{len(hint_seconds)} hints meanwhile: median {median(hint_seconds):.2f} s"
    )
    verdict("puzzles that failed", sum(puzzle.result().is_error for puzzle in puzzles), most=0)
    verdict("the slowest hint, in seconds", max(hint_seconds), most=1)
