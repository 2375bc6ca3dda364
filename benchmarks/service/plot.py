"""The plot of docs/performance.md."""

from pathlib import Path

from matplotlib import rc_context
from matplotlib.figure import Figure

from benchmarks.service.load import Round


def plot(results: dict[str, Round], file: Path) -> None:
    floor = results["floor"].rate
    rates = {name: result.rate for name, result in results.items()}
    colours = ["#9aa3ad" if name in ("floor", "baseline") else "#2f6fd0" for name in rates]
    figure = Figure(figsize=(7.5, 3), layout="constrained")
    axes = figure.subplots()
    bars = axes.barh(list(rates), list(rates.values()), color=colours)
    axes.bar_label(
        bars, [f"{rate:,.0f} ({rate / floor:.0%})" for rate in rates.values()], padding=4
    )
    axes.invert_yaxis()
    axes.margins(x=0.2)
    axes.set_xlabel("replies a second (share of the floor): one worker, 64 connections")
    axes.spines[["top", "right"]].set_visible(False)
    with rc_context({"svg.fonttype": "none"}):
        figure.savefig(file, metadata={"Date": None, "Creator": None})
