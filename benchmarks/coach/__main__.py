"""`make bench-coach`, or `make bench-coach ONLY="exhaustive classic"`.

Times are processor time, on one thread. The parts `exhaustive` and `sampled` redraw docs/coach.svg.
"""

import os

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # read when NumPy loads

import platform
import resource
import sys
import time

import numpy as np

from benchmarks.coach import (
    estimates,
    explaining,
    library,
    plot,
    rewards,
    speed,
    strength,
    worst_cases,
)
from benchmarks.coach.report import report

PARTS = {
    part.__name__: part
    for part in (
        strength.exhaustive,
        strength.rules,
        strength.sampled,
        speed.classic,
        speed.reviews,
        speed.scoring,
        worst_cases.awkward,
        estimates.estimates,
        rewards.rewards,
        explaining.explaining,
        explaining.puzzles,
        library.library,
    )
}


def peak_megabytes() -> float:
    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e6


def main() -> None:
    chosen = sys.argv[1:] or list(PARTS)
    if unknown := set(chosen) - set(PARTS):
        sys.exit(f"There is no part {min(unknown)}; choose from {', '.join(PARTS)}.")
    print(f"Python {platform.python_version()}, NumPy {np.__version__}, {platform.machine()}")
    at_start = peak_megabytes()
    for part in chosen:
        print(f"{part}: {PARTS[part].__doc__}", flush=True)
        PARTS[part]()
    extra = peak_megabytes() - at_start
    report("peak memory above the start's", f"{extra:.0f} MB", extra <= 200, "200 MB")
    report("processor time", f"{time.process_time():.0f} s")
    if {"exhaustive", "sampled"} & set(chosen):
        plot.redraw([*strength.PLOTTED, *strength.GAMES_AND_MOST_TURNS])


if __name__ == "__main__":
    main()
