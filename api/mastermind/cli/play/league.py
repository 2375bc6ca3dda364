"""Playing today's game in a league, and showing the league's table."""

from collections.abc import Iterator
from contextlib import suppress

from mastermind.cli.client.server import PLAYER_KEY, Server, ServiceRefusal, read_id
from mastermind.cli.client.tables import table_lines
from mastermind.cli.play.dialogue import OneAttemptDialogue
from mastermind.cli.play.online import earlier_turns
from mastermind.cli.play.remote import RemoteGame
from mastermind.cli.terminal.keyboard import Keyboard
from mastermind.cli.terminal.screen import say
from mastermind.cli.terminal.wording import rules_lines
from mastermind.domain.refusals import AlreadyPlayed
from mastermind.setup_error import SetupError
from mastermind.web.schemas.games import Game
from mastermind.web.schemas.leagues import League, LeagueStanding

HEADINGS = ["rank", "points", "played", "solved", "mean turns", "streak", "today", "player"]


def play_league(keyboard: Keyboard, server: Server, league_id: str, typed_name: str | None) -> None:
    if not server.has_player:
        raise SetupError(
            f"A league is for players; set {PLAYER_KEY} to your key. "
            f"To get one: curl -X POST {server.name}/players"
        )
    path = f"/leagues/{read_id(league_id, 'league')}"
    league = server.get(League, path)
    player = league.player or server.name_to_play_under(typed_name)
    try:
        game = server.post(Game, f"{path}/games", {"player": player})
    except ServiceRefusal as refusal:
        if refusal.reason != AlreadyPlayed.code:
            raise
        say(refusal.detail)
    else:
        say(f"{league.name or 'League'}: the game of {league.today}")
        say(*rules_lines(game.rules()), *earlier_turns(game))
        remote = RemoteGame(server, game, server.play_command("--league", league.id))
        with suppress(EOFError):
            OneAttemptDialogue(keyboard, remote).play_to_the_end()
    say(*league_lines(server.get(League, path)))


def league_lines(league: League) -> Iterator[str]:
    yield f"Table from {league.first_day} to {league.last_day}:"
    yield from table_lines([HEADINGS, *map(row, league.standings)])
    if league.sealed_days:
        yield f"The results of {' and '.join(map(str, league.sealed_days))} are not shown yet."


def row(standing: LeagueStanding) -> list[str]:
    return [
        *(f"{n:,}" for n in (standing.rank, standing.points, standing.played, standing.solved)),
        "-" if standing.mean_turns is None else f"{standing.mean_turns:.1f}",
        f"{standing.streak_days:,}",
        "left" if standing.left else standing.today,
        standing.player,
    ]
