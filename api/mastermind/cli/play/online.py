"""Games that a service already holds: one to resume, or a challenge."""

from collections.abc import Iterator
from datetime import datetime

from mastermind.cli.client import tables
from mastermind.cli.client.server import Server, read_id
from mastermind.cli.play.dialogue import Dialogue, OneAttemptDialogue
from mastermind.cli.play.remote import RemoteGame
from mastermind.cli.terminal.keyboard import Keyboard
from mastermind.cli.terminal.screen import say
from mastermind.cli.terminal.wording import rules_lines
from mastermind.domain.names import read_player
from mastermind.web.schemas.challenges import Challenge, Results
from mastermind.web.schemas.games import Game


def resume_game(keyboard: Keyboard, server: Server, game_id: str, coached: bool) -> None:
    game = server.get(Game, f"/games/{read_id(game_id, 'game')}")
    say(*rules_lines(game.rules()), *earlier_turns(game))
    if game.round is None and game.league_id is None:
        Dialogue(keyboard, RemoteGame(server, game), coached).play_to_the_end()
    else:
        OneAttemptDialogue(keyboard, RemoteGame(server, game)).play_to_the_end()


def earlier_turns(game: Game) -> Iterator[str]:
    for turn in game.guesses:
        yield f"> {turn.guess}"
        yield turn.message


def play_challenge(
    keyboard: Keyboard, server: Server, challenge_id: str | None, player: str | None, coached: bool
) -> None:
    """Play a friend's challenge or, without an id, the daily puzzle. Then show its results."""
    name = None if player is None else read_player(player)
    if challenge_id is None:
        today = datetime.now().astimezone().date()
        challenge_id = server.get(Challenge, f"/daily/{today}").id
        say(f"Daily puzzle of {today}")
    path = f"/challenges/{read_id(challenge_id, 'challenge')}"
    game = server.post(Game, f"{path}/games", {"player": name})
    say(*rules_lines(game.rules()), *earlier_turns(game))  # a player gets the same game again
    Dialogue(keyboard, RemoteGame(server, game), coached).play_to_the_end()
    say(*tables.results_lines(server.get(Results, f"{path}/results")))
