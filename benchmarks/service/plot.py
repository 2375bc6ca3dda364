"""The plot of docs/performance.md."""

from pathlib import Path

from matplotlib import rc_context
from matplotlib.figure import Figure


def plot(shares: dict[str, float], file: Path) -> None:
    colours = [
        "#9aa3ad" if name in ("bare app", "floor", "baseline") else "#2f6fd0" for name in shares
    ]
    figure = Figure(figsize=(7.5, 3.4), layout="constrained")
    axes = figure.subplots()
    bars = axes.barh(list(shares), [100 * share for share in shares.values()], color=colours)
    axes.bar_label(bars, fmt="%.0f%%", padding=4)
    axes.invert_yaxis()
    axes.margins(x=0.08)
    axes.set_xlabel("responses a second, in % of the floor's: one worker, 64 connections")
    axes.spines[["top", "right"]].set_visible(False)
    with rc_context({"svg.fonttype": "none"}):
        figure.savefig(file, metadata={"Date": None, "Creator": None})
