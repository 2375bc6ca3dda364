"""The plot in docs/coach.md."""

import json
from collections import Counter
from itertools import accumulate
from pathlib import Path

from benchmarks.coach.play import Record
from benchmarks.coach.report import name
from mastermind.domain.board import Board

ROOT = Path(__file__).parents[2]
KEPT = ROOT / "build" / "coach-turns"  # so that parts which were run apart can share one plot


def keep_for_plot(board: Board, record: Record) -> None:
    KEPT.mkdir(parents=True, exist_ok=True)
    (KEPT / f"{name(board)}.json").write_text(json.dumps(list(record.turns.items())))


def redraw(boards: list[Board]) -> None:
    """Redraw the plot from the latest games on these boards, if all have been played."""
    files = [KEPT / f"{name(board)}.json" for board in boards]
    if not all(file.exists() for file in files):
        return
    # Imported late, so that Matplotlib does not count towards the coach's memory.
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    figure = Figure(figsize=(8.5, 3.8), layout="constrained")
    axes = figure.subplots()
    for file in files:
        games = Counter(dict(json.loads(file.read_text())))
        turns = range(min(games) - 1, max(games) + 1)
        solved = accumulate(100 * games[n] / games.total() for n in turns)
        label = f"{file.stem} ({games.total():,} games)"
        axes.step([max(n, 0.9) for n in turns], list(solved), where="post", label=label)
    ticks = [1, 2, 3, 5, 7, 10, 15, 20, 30, 50, 100, 200]
    axes.set(xscale="log", xlabel="turns (log scale)", ylabel="games solved, %", xlim=(1, 220))
    axes.set_xticks(ticks, map(str, ticks))
    axes.minorticks_off()
    axes.set_title("How soon the hints find the pattern", loc="left")
    axes.grid(alpha=0.25)
    axes.spines[["top", "right"]].set_visible(False)
    figure.legend(title="letters x length", loc="outside right center", frameon=False)
    with rc_context({"svg.fonttype": "none", "svg.hashsalt": "coach"}):
        figure.savefig(ROOT / "docs" / "coach.svg", metadata={"Date": None, "Creator": None})
