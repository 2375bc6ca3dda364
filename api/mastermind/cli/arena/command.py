"""Running the arena, and reporting the results."""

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

SHOWN_ERROR_LINES = 8


def run(flags: Namespace) -> None:
    tolerate_any_character()
    tournament = Tournament.from_flags(flags)
    if flags.csv:
        check_writable(flags.csv)  # now, rather than after a long run
    say(f"Seed: {tournament.seed}")
    if flags.max_guesses is None:
        say(f"Guess limit: {tournament.rules.max_guesses}, the default for this board")
    with progress_bar("games") as show_progress:
        results = play_all(tournament, show_progress)
    losses = [
        line
        for competitor, games in zip(tournament.competitors, results, strict=True)
        for line in first_losses(competitor.command, games, tournament.patterns)
    ]
    publish(contest_of(tournament, results, not flags.no_grading), flags.csv, [*losses, ""])


def contest_of(
    tournament: Tournament, results: Sequence[Sequence[PlayedGame]], graded: bool
) -> Contest:
    turns = [[game.turns for game in games] for games in results]
    skills = measure_skills(tournament.rules, turns, graded)
    scores = [sum(skill.turns) for skill in skills]
    placings = []
    for competitor, games, skill in zip(tournament.competitors, results, skills, strict=True):
        solved = [game for game in games if is_solved(game.turns)]
        faults = [game.fault for game in games]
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
    rules = tournament.rules
    return Contest(rules, len(tournament.patterns), True, placings, optimum(rules), graded)


def first_losses(
    command: str, games: Sequence[PlayedGame], patterns: Sequence[str]
) -> Iterator[str]:
    """Describe a program's first failure, and its first game that ran out of guesses."""
    shown = set()
    for number, (game, pattern) in enumerate(zip(games, patterns, strict=True), 1):
        kind = "failure" if game.fault else "lost game"
        if (loss := game.loss) and kind not in shown:
            shown.add(kind)
            yield ""
            yield f"First {kind} of {command}"
            outcome = loss.fault or "lost"
            yield f"  Game {number}, with the pattern {pattern}: {outcome}. {loss.cause}"
            yield from (f"    {line}" for line in loss.dialogue)
            if errors := loss.errors.expandtabs().splitlines()[-SHOWN_ERROR_LINES:]:
                yield "  The end of its standard error:"
                yield from (f"    {line}" for line in errors)
