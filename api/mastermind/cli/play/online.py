"""Games that a service already holds: one to resume, a challenge, or the rounds of a match."""

import re
from collections.abc import Iterator
from datetime import datetime

from mastermind.cli.client import replies, tables
from mastermind.cli.client.server import Server, ServiceRefusal, read_id
from mastermind.cli.play.dialogue import Dialogue, RoundDialogue
from mastermind.cli.play.remote import RemoteGame
from mastermind.cli.terminal.keyboard import Keyboard
from mastermind.cli.terminal.screen import say
from mastermind.cli.terminal.wording import rules_lines
from mastermind.domain.game import KEY_HEADER
from mastermind.domain.ids import new_id
from mastermind.domain.names import read_player
from mastermind.domain.refusals import MatchFull, MatchOver, NameTaken, NoRoundsLeft, NotEntrant
from mastermind.settings import SetupError


def resume_game(keyboard: Keyboard, server: Server, game_id: str, coached: bool) -> None:
    game = server.get(replies.ServedGame, f"/games/{read_id(game_id, 'game')}")
    say(*rules_lines(game.rules), *earlier_turns(game))
    if game.round is None:
        Dialogue(keyboard, RemoteGame(server, game), coached).play_to_the_end()
    else:
        RoundDialogue(keyboard, RemoteGame(server, game)).play_to_the_end()


def earlier_turns(game: replies.ServedGame) -> Iterator[str]:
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
        challenge_id = server.get(replies.ServedChallenge, f"/daily/{today}").id
        say(f"Daily puzzle of {today}")
    path = f"/challenges/{read_id(challenge_id, 'challenge')}"
    game = server.post(replies.ServedGame, f"{path}/games", {"player": name})
    say(*rules_lines(game.rules))
    Dialogue(keyboard, RemoteGame(server, game), coached).play_to_the_end()
    say(*tables.results_lines(server.get(replies.ServedResults, f"{path}/results")))


def play_match(
    keyboard: Keyboard, server: Server, match_id: str, player: str | None, key: str | None
) -> None:
    """Join as `player`, or take the seat of `key`, and play the rounds that are left."""
    match_id = read_id(match_id, "match")
    path = f"/matches/{match_id}"
    match = server.get(replies.ServedMatch, path)
    entrant_key = join(server, path, player) if key is None else read_key(key)
    resume_flags = f"--match {match_id} --key={entrant_key}"  # with =, in case it starts with -
    if key is None:
        say(f"You have a seat. To come back to it, use {resume_flags}")
    game = take_round(server, path, entrant_key)
    if game is None:
        return say(*tables.standings_lines(match))
    say(*rules_lines(match.rules))
    while game:
        say(f"Round {game.round} of {match.rounds}", *earlier_turns(game))
        RoundDialogue(
            keyboard, RemoteGame(server, game, server.play_command(*resume_flags.split()))
        ).play_to_the_end()
        say(*tables.standings_lines(server.get(replies.ServedMatch, path)))
        game = take_round(server, path, entrant_key)


def join(server: Server, path: str, player: str | None) -> str:
    """Take a seat and return its key. The idempotency key makes a retry get the same seat."""
    body, retry_key = {"player": read_player(player)}, {KEY_HEADER: new_id()}
    try:
        return server.post(replies.ServedSeat, f"{path}/entrants", body, retry_key).entrant_key
    except ServiceRefusal as refusal:
        if refusal.reason in (NameTaken.code, MatchFull.code):
            raise SetupError(f"{refusal.detail} If you have a seat, use --key KEY.") from None
        raise


def read_key(typed: str) -> str:
    if not re.fullmatch(r"[!-~]+", typed.strip()):  # anything else cannot go in a header
        raise SetupError("The key has a space or an odd character; copy it again.")
    return typed.strip()


def take_round(server: Server, path: str, key: str) -> replies.ServedGame | None:
    """Return the round that is open, or the next one, or None if there are no more."""
    try:
        return server.post(
            replies.ServedGame, f"{path}/games", {}, {"Authorization": f"Bearer {key}"}
        )
    except ServiceRefusal as refusal:
        if refusal.reason in (NoRoundsLeft.code, MatchOver.code):
            return None
        if refusal.reason == NotEntrant.code:
            raise SetupError("This key has no seat in this match; check --key.") from None
        raise
