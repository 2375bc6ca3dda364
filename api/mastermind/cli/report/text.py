"""The report as lines of text for the terminal."""

from collections.abc import Iterator
from itertools import pairwise

from mastermind.cli.client.tables import table_lines
from mastermind.cli.report.contest import FINISHED, Contest, Placing
from mastermind.cli.report.skill import lead
from mastermind.cli.terminal.wording import rules_lines
from mastermind.domain.wording import plural


def report_lines(contest: Contest) -> Iterator[str]:
    yield from rules_lines(contest.rules)
    entrants, rounds = plural(len(contest.placings), "entrant"), plural(contest.rounds, "round")
    patterns = (
        "the same patterns for all" if contest.same_patterns else "different patterns for each"
    )
    yield f"{entrants}, {rounds}, {patterns}"
    if contest.placings:
        shows_state = any(placing.state != FINISHED for placing in contest.placings)
        rows = [row(placing, contest.graded, shows_state) for placing in contest.placings]
        yield ""
        yield from table_lines([list(rows[0]), *(list(cells.values()) for cells in rows)])
    yield ""
    yield from notes(contest)
    if contest.same_patterns and (leads := list(lead_lines(contest))):
        yield from ["", "Neighbours, compared pattern by pattern:", *leads]


def row(placing: Placing, graded: bool, shows_state: bool) -> dict[str, str]:
    """Return the cells of a row, by their headings."""
    skill = placing.skill
    grades = {
        "turns lost": ("~" if skill.estimated else "") + figure(skill.mean_turns_lost),
        "graded": f"{len(skill.turns_lost):,}",
    }
    return {
        "rank": str(placing.rank),
        "score": f"{placing.score:,}",
        "solved": f"{placing.solved:,}",
        "seconds": f"{placing.duration_seconds:,.1f}",
        "games": f"{len(skill.turns):,}",
        "mean turns": figure(skill.mean_turns),
        "std. error": figure(skill.standard_error),
        **(grades if graded else {}),
        **({"state": placing.state.replace("_", " ")} if shows_state else {}),
        **{kind: f"{games:,}" for kind, games in placing.failures.items()},
        "player": placing.player,
    }


def figure(value: float | None) -> str:
    return "-" if value is None else f"{value:.3f}"


def notes(contest: Contest) -> Iterator[str]:
    skills = [placing.skill for placing in contest.placings]
    yield "Mean turns is partly luck. It counts an unsolved game as the limit plus one."
    if contest.optimum is None:
        yield "The optimum for these rules is not known."
    else:
        yield f"The optimum, over all patterns, is {contest.optimum:.3f} turns."
    if not contest.graded:
        return
    yield "Turns lost is what a game's guesses cost against best play, whatever the luck."
    if any(skill.estimated for skill in skills):
        yield "A ~ marks an estimate: the coach could not prove the cost of every guess."
    if ungraded := sum(len(skill.turns) - len(skill.turns_lost) for skill in skills):
        yield f"Turns lost leaves out {plural(ungraded, 'game')} that did not run to the end."


def lead_lines(contest: Contest) -> Iterator[str]:
    for ahead, behind in pairwise(contest.placings):
        if not 1 < len(ahead.skill.turns) == len(behind.skill.turns) == contest.rounds:
            continue  # a comparison needs several games, and both must have played every round
        turns, error, is_real = lead(ahead.skill, behind.skill)
        verdict = "a real lead" if is_real else "could be luck" if turns else "level"
        yield (
            f"{verdict:>15}: {turns:.3f} turns a game, std. error {figure(error)}: "
            f"{ahead.player} {'over' if turns else 'and'} {behind.player}"
        )
