"""Timing the coach, and printing a figure beside its target."""

import time
from collections.abc import Callable
from statistics import median

from mastermind.coach.search import memo
from mastermind.domain.board import Board
from mastermind.domain.rules import Rules

SLOWEST_HINT_SECONDS, SLOWEST_REVIEW_SECONDS = 2, 5


def name(game: Board | Rules) -> str:
    rules = game if isinstance(game, Rules) else Rules(game)
    words = [f"{rules.board.number_of_letters} x {rules.board.pattern_length}"]
    if not rules.board.allow_repeats:
        words.append("no repeats")
    if rules.board.repeats_only_in_guesses:
        words[-1] += " but in guesses"
    if rules.hard_mode:
        words.append("hard mode")
    if rules.max_guesses:
        words.append(f"at most {rules.max_guesses}")
    return ", ".join(words)


def timed(call: Callable, *arguments):
    """Return the result and the seconds of processor time that it took, with nothing remembered."""
    memo.forget()
    start = time.process_time()
    return call(*arguments), time.process_time() - start


def report(what: str, figure: str, met: bool | None = None, target: str = "") -> None:
    verdict = {True: "met", False: "MISSED", None: ""}[met]
    print(
        f"  {verdict:6} {what}: {figure}" + (f" (target: {target})" if target else ""), flush=True
    )


def report_times(what: str, seconds: list[float], limit: float) -> None:
    figure = f"median {median(seconds) * 1e3:,.1f} ms, worst {max(seconds) * 1e3:,.0f} ms"
    report(what, figure, max(seconds) <= limit, f"{limit * 1e3:,.0f} ms")
