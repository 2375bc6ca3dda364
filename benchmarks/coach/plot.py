"""The plot in docs/coach.md."""

from itertools import accumulate
from pathlib import Path

from matplotlib import rc_context
from matplotlib.figure import Figure

from benchmarks.coach.play import Record


def plot(records: dict[str, Record], file: Path) -> None:
    figure = Figure(figsize=(8.5, 3.8), layout="constrained")
    axes = figure.subplots()
    for board, record in records.items():
        turns = range(min(record.turns) - 1, max(record.turns) + 1)
        solved = accumulate(100 * record.turns[n] / record.turns.total() for n in turns)
        label = f"{board} ({record.turns.total():,} games)"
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
        figure.savefig(file, metadata={"Date": None, "Creator": None})
