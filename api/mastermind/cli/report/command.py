"""Fetching a match and its games, and handing them to the grader and the writers."""

from argparse import Namespace
from collections import defaultdict
from collections.abc import Iterator

from mastermind.cli.client.replies import ServedExportedGame, ServedExportPage, ServedMatch
from mastermind.cli.client.server import Server, read_id
from mastermind.cli.progress import progress_bar
from mastermind.cli.report.skill import Grader, Report, Skill
from mastermind.cli.report.spreadsheet import write_csv
from mastermind.cli.report.text import report_lines
from mastermind.cli.terminal.screen import say, tolerate_any_character
from mastermind.domain.refusals import Refusal
from mastermind.settings import SetupError


def run(flags: Namespace) -> None:
    tolerate_any_character()
    path = f"/matches/{read_id(flags.id, 'match')}"
    try:
        server = Server(flags.server)
        # Fetch the games first. The service refuses them until the match has ended, so the
        # standings that we fetch afterwards are final.
        games = list(exported_games(server, path))
        match = server.get(ServedMatch, path)
    except Refusal as refusal:
        raise SetupError(refusal.detail) from None
    report = make_report(match, games)
    try:
        say(*report_lines(report))
    finally:  # write the file even if the output's reader, such as `head`, stops early
        if flags.csv:
            write_csv(report, flags.csv)


def exported_games(server: Server, path: str) -> Iterator[ServedExportedGame]:
    page = server.get(ServedExportPage, f"{path}/games")
    yield from page.games
    while page.next is not None:
        page = server.get(ServedExportPage, f"{path}/games", {"after": str(page.next)})
        yield from page.games


def make_report(match: ServedMatch, games: list[ServedExportedGame]) -> Report:
    grader = Grader(match.rules)
    skills: defaultdict[str, Skill] = defaultdict(Skill)
    with progress_bar("games") as show_progress:
        for done, game in enumerate(games, 1):
            skills[game.player].add(grader.turns(game), grader.turns_lost(game))
            show_progress(done, len(games))
    lines = [(standing, skills[standing.player]) for standing in match.standings]
    return Report(match, lines, grader.optimum, grader.is_exact)
