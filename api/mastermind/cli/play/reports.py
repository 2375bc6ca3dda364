"""The coach's answers and a challenge's results, as lines of text."""

from collections.abc import Iterator
from typing import Any

from mastermind.domain.challenge import is_control
from mastermind.domain.refusals import plural

SCOREBOARD_LINES = 10
LONGEST_BAR = 30


def as_text(line: str) -> str:
    """Whatever a service or another player wrote stays text, and cannot command the terminal."""
    return "".join(ascii(c)[1:-1] if is_control(c) else c for c in line)


def say(*lines: str) -> None:
    for line in lines:
        print(as_text(line), flush=True)


def amount(remaining: dict[str, Any]) -> str:
    if remaining["count"] is not None:
        return f"{remaining['count']:,}"
    return f"{'' if remaining['exact'] else 'at most '}2^{remaining['bits']:.1f}"


def remaining_line(remaining: dict[str, Any]) -> str:
    return f"patterns that fit: {amount(remaining)}"


def hint_line(hint: dict[str, Any]) -> str:
    proven = ", optimal" if hint["optimal"] else ""
    return f"hint: {hint['guess']}{proven} ({remaining_line(hint['remaining'])})"


def review_lines(review: dict[str, Any]) -> Iterator[str]:
    if review["turns"]:
        yield "Review:"
    for turn in review["turns"]:
        notes = [f"left {amount(turn['remaining_after'])} of {amount(turn['remaining_before'])}"]
        if turn["turns_lost"] == 0:
            notes.append("optimal")
        elif turn["turns_lost"] is not None:
            notes.append(f"cost {turn['turns_lost']:.3f} turns on average")
        elif None not in (turn["expected_bits"], turn["coach_expected_bits"]):
            notes.append(
                f"worth {turn['expected_bits']:.2f} bits "
                f"to the coach's {turn['coach_expected_bits']:.2f}"
            )
        if turn["turns_lost"] != 0 and turn["coach_guess"] not in (None, turn["guess"]):
            notes.append(f"the coach plays {turn['coach_guess']}")
        if turn["contradicts_turn"]:
            notes.append(f"ruled out by turn {turn['contradicts_turn']}")
        yield f"{turn['turn']:>3}. {turn['guess']}  {'; '.join(notes)}"


def results_lines(results: dict[str, Any]) -> Iterator[str]:
    counts = (f"{results[what]:,} {what}" for what in ("played", "solved", "lost", "resigned"))
    yield f"Results: {', '.join(counts)}"
    most = max(results["distribution"].values(), default=0)
    for turns, games in results["distribution"].items():
        bar = "#" * max(1, round(LONGEST_BAR * games / most))
        yield f"{plural(int(turns), 'turn'):>10}  {bar} {games:,}"
    if results["scoreboard"]:
        yield "Scoreboard:"
    for line in results["scoreboard"][:SCOREBOARD_LINES]:
        # The name comes last, where its width and direction disturb nothing.
        turns, seconds = plural(line["turns"], "turn"), line["duration_seconds"]
        yield f"{line['rank']:>3}. {turns:<9}{seconds:>8.1f} s  {line['player']}"
