"""`make bench`, or `make bench ONLY="speed growth"`. Every figure is a ratio within one run."""

import platform
import shutil
import sys

from benchmarks.service.allowance import pupils, storing
from benchmarks.service.arena import arena
from benchmarks.service.calls import calls
from benchmarks.service.crowds import classroom, crowd
from benchmarks.service.growth import growth, long_game, memory, results
from benchmarks.service.hints import hints
from benchmarks.service.leagues import league_guesses, league_table
from benchmarks.service.matches import matches, standings, streams, tournament
from benchmarks.service.neighbours import neighbours
from benchmarks.service.page import page
from benchmarks.service.players import large_player, players
from benchmarks.service.speed import api_key, speed
from benchmarks.service.stage import Stage
from benchmarks.service.upkeep import copy, keeping, prune

PARTS = {
    part.__name__: part
    for part in (
        speed,
        calls,
        api_key,
        long_game,
        growth,
        memory,
        results,
        players,
        large_player,
        hints,
        crowd,
        classroom,
        matches,
        streams,
        standings,
        tournament,
        league_table,
        league_guesses,
        arena,
        page,
        neighbours,
        storing,
        pupils,
        prune,
        keeping,
        copy,
    )
}

if __name__ == "__main__":
    if not shutil.which("wrk"):
        sys.exit("The benchmark needs wrk; on Debian, apt-get install wrk.")
    if unknown := set(sys.argv[1:]) - set(PARTS):
        sys.exit(f"There is no part {unknown.pop()}; choose from {', '.join(PARTS)}.")
    print(f"Python {platform.python_version()} on {platform.platform()}")
    for name in sys.argv[1:] or PARTS:
        print(name, flush=True)
        with Stage() as stage:
            PARTS[name](stage)
