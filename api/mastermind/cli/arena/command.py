"""Running the arena, and reporting what came of it."""

from argparse import Namespace
from collections.abc import Iterator, Sequence

from mastermind.cli.arena.program import Fault
from mastermind.cli.arena.referee import PlayedGame, play_all
from mastermind.cli.arena.tournament import Tournament
from mastermind.cli.progress import progress_bar
from mastermind.cli.report.contest import Contest, Placing
from mastermind.cli.report.grading import is_solved
from mastermind.cli.report.output import publish
from mastermind.cli.report.skill import measure_skills, optimum
from mastermind.cli.report.spreadsheet import check_writable
from mastermind.cli.terminal.screen import say, tolerate_any_character
from mastermind.domain.refusals import Refusal
from mastermind.setup_error import SetupError

SHOWN_DIALOGUE_LINES = 24
SHOWN_ERROR_LINES = 8


def run(flags: Namespace) -> None:
    tolerate_any_character()
    try:
        tournament = Tournament.from_flags(flags)
    except Refusal as refusal:
        raise SetupError(refusal.detail) from None
    if flags.csv:
        check_writable(flags.csv)  # now, rather than after a long run
    say(f"Seed: {tournament.seed}")
    with progress_bar("games") as show_progress:
        results = play_all(tournament, show_progress)
    failures = [
        line
        for competitor, games in zip(tournament.competitors, results, strict=True)
        for line in first_failure_lines(competitor.command, games, tournament.patterns)
    ]
    publish(contest_of(tournament, results), flags.csv, preface=[*failures, ""])


def contest_of(tournament: Tournament, results: Sequence[Sequence[PlayedGame]]) -> Contest:
    skills = measure_skills(tournament.rules, [[game.turns for game in games] for games in results])
    scores = [sum(skill.turns) for skill in skills]
    placings = []
    for competitor, games, skill in zip(tournament.competitors, results, skills, strict=True):
        solved = [game for game in games if is_solved(game.turns)]
        faults = [game.failure.fault for game in games if game.failure]
        placing = Placing(
            competitor.command,
            rank=1 + sum(score < sum(skill.turns) for score in scores),
            score=sum(skill.turns),
            solved=len(solved),
            duration_seconds=sum(game.seconds for game in solved),
            skill=skill,
            failures={fault: faults.count(fault) for fault in Fault},
        )
        placings.append(placing)
    placings.sort(key=lambda placing: placing.rank)
    return Contest(
        tournament.rules, len(tournament.patterns), True, placings, optimum(tournament.rules)
    )


def first_failure_lines(
    command: str, games: Sequence[PlayedGame], patterns: Sequence[str]
) -> Iterator[str]:
    for number, (game, pattern) in enumerate(zip(games, patterns, strict=True), 1):
        if failure := game.failure:
            yield ""
            yield f"First failure of {command}"
            yield f"  Game {number}, with the pattern {pattern}: {failure.fault}. {failure.cause}"
            yield from (f"    {line}" for line in failure.dialogue[-SHOWN_DIALOGUE_LINES:])
            if errors := failure.errors.expandtabs().splitlines()[-SHOWN_ERROR_LINES:]:
                yield "  The end of its standard error:"
                yield from (f"    {line}" for line in errors)
            return
