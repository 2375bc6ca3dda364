"""The report as the terminal shows it."""

from collections.abc import Iterator

from mastermind.cli.client.replies import ServedStanding
from mastermind.cli.client.tables import table_lines
from mastermind.cli.report.skill import Report, Skill
from mastermind.cli.terminal.wording import rules_lines
from mastermind.domain.refusals import plural

HEADINGS = [
    *("rank", "score", "solved", "seconds", "games"),
    *("mean turns", "std. error", "turns lost", "graded", "player"),
]


def report_lines(report: Report) -> Iterator[str]:
    match = report.match
    yield from rules_lines(match.rules)
    patterns = "the same patterns for all" if match.same_patterns else "different patterns for each"
    yield f"{plural(len(report.lines), 'entrant')}, {plural(match.rounds, 'round')}, {patterns}"
    yield ""
    yield from table_lines([HEADINGS, *(row(standing, skill) for standing, skill in report.lines)])
    yield ""
    yield from notes(report)


def row(standing: ServedStanding, skill: Skill) -> list[str]:
    return [
        str(standing.rank),
        f"{standing.score:,}",
        f"{standing.solved:,}",
        f"{standing.duration_seconds:,.1f}",
        f"{len(skill.turns):,}",
        figure(skill.mean_turns),
        figure(skill.standard_error),
        figure(skill.mean_turns_lost),
        f"{len(skill.turns_lost):,}",
        standing.player,
    ]


def figure(value: float | None) -> str:
    return "-" if value is None else f"{value:.3f}"


def notes(report: Report) -> Iterator[str]:
    yield "Mean turns is partly luck. It counts an unsolved game as the limit plus one."
    if report.optimum is None:
        yield "The optimum for these rules is not known."
    else:
        yield f"The optimum, over all patterns, is {report.optimum:.3f} turns."
    if not report.is_exact:
        yield "This board cannot be graded exactly, so turns lost is left out."
        return
    yield "Turns lost is what a game's guesses cost against best play, whatever the luck."
    ungraded = sum(len(skill.turns) - len(skill.turns_lost) for _, skill in report.lines)
    if ungraded:
        yield f"It leaves out {plural(ungraded, 'game')}: cut short, or not graded exactly."
