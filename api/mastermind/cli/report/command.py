"""Fetching a match and its games, and handing them to the grader and the writers."""

from argparse import Namespace
from collections import defaultdict
from collections.abc import Iterator

from mastermind.cli.client.server import Server, read_id
from mastermind.cli.report.contest import Contest, Placing
from mastermind.cli.report.output import publish
from mastermind.cli.report.skill import measure_skills, optimum
from mastermind.cli.report.spreadsheet import check_writable
from mastermind.cli.terminal.screen import tolerate_any_character
from mastermind.domain.scoring import Turn
from mastermind.web.schemas.matches import ExportedGame, ExportedGames, Match


def run(flags: Namespace) -> None:
    tolerate_any_character()
    path = f"/matches/{read_id(flags.id, 'match')}"
    if flags.csv:
        check_writable(flags.csv)
    server = Server(flags.server)
    # Fetch the games first. The service refuses them until the match has ended, so the
    # standings that we fetch afterwards are final.
    games = list(exported_games(server, path))
    match = server.get(Match, path)
    publish(contest_of(match, games, not flags.no_grading), flags.csv)


def exported_games(server: Server, path: str) -> Iterator[ExportedGame]:
    page = server.get(ExportedGames, f"{path}/games")
    yield from page.games
    while page.next is not None:
        page = server.get(ExportedGames, f"{path}/games", {"after": str(page.next)})
        yield from page.games


def contest_of(match: Match, games: list[ExportedGame], graded: bool) -> Contest:
    played: defaultdict[str, list[list[Turn]]] = defaultdict(list)
    for game in games:  # they come by round
        turns = [
            Turn(number, turn.guess, turn.correct_letters, turn.letters_in_correct_place)
            for number, turn in enumerate(game.guesses, 1)
        ]
        played[game.player].append(turns)
    rules = match.rules()
    skills = measure_skills(rules, [played[line.player] for line in match.standings], graded)
    placings = [
        Placing(
            line.player,
            line.rank,
            line.score,
            line.solved,
            line.duration_seconds,
            skill,
            line.state,
        )
        for line, skill in zip(match.standings, skills, strict=True)
    ]
    return Contest(rules, match.rounds, match.same_patterns, placings, optimum(rules), graded)
