"""Checking the flags of `play`, and starting the kind of game that they ask for."""

from argparse import Namespace
from contextlib import suppress

from mastermind.cli.imports import quick_imports
from mastermind.cli.play.dialogue import Dialogue
from mastermind.cli.play.local import LocalGame
from mastermind.cli.terminal.keyboard import Keyboard
from mastermind.cli.terminal.questions import TypedRules, ask_for_rules
from mastermind.cli.terminal.screen import tolerate_any_character
from mastermind.domain.letters import read_letters
from mastermind.domain.secret import SEED
from mastermind.library.game import Game
from mastermind.setup_error import SetupError


def run(flags: Namespace) -> None:
    tolerate_any_character()
    check_flags(flags)
    with suppress(EOFError):  # the player left before there was a game
        play(Keyboard(), flags)


def joins_a_game(flags: Namespace) -> bool:
    """Whether the game's rules and pattern are already on a service."""
    return any((flags.daily, flags.challenge, flags.match, flags.league, flags.game))


def check_flags(flags: Namespace) -> None:
    if joins_a_game(flags) and not flags.server:
        raise SetupError("This game is played on a service; add --server URL.")
    if joins_a_game(flags) and TypedRules.from_flags(flags):
        raise SetupError("This game already has its settings; leave out the flags that set them.")
    if flags.player and not (flags.daily or flags.challenge or flags.match or flags.league):
        raise SetupError("--player names you to the others; add --challenge, --match or --league.")
    if (flags.key or flags.owner_key) and not flags.match:
        raise SetupError("--key and --owner-key are for a match; add --match ID.")
    if (flags.match or flags.league) and flags.coach:
        raise SetupError("The coach stays out of matches and leagues; leave out --coach.")


def play(keyboard: Keyboard, flags: Namespace) -> None:
    if not joins_a_game(flags):
        return play_new_game(keyboard, flags)

    with quick_imports():
        from mastermind.cli.client.server import Server
        from mastermind.cli.play import online
        from mastermind.cli.play.league import play_league
        from mastermind.cli.play.match import play_match

    server = Server.for_playing(flags.server)
    if flags.match:
        play_match(keyboard, server, flags)
    elif flags.league:
        play_league(keyboard, server, flags.league, flags.player)
    elif flags.game:
        online.resume_game(keyboard, server, flags.game, flags.coach)
    else:
        online.play_challenge(keyboard, server, flags.challenge, flags.player, flags.coach)


def play_new_game(keyboard: Keyboard, flags: Namespace) -> None:
    typed = TypedRules.from_flags(flags)
    pattern = None if flags.pattern is None else read_letters(flags.pattern, "pattern")
    seed = None if flags.seed is None else SEED.read(flags.seed)
    if not flags.server:
        rules = ask_for_rules(keyboard, typed, pattern)
        game = Game(**rules.settings(), pattern=pattern, seed=seed)
        return Dialogue(keyboard, LocalGame(game, rules), flags.coach).play_to_the_end()

    with quick_imports():
        from mastermind.cli.client.server import Server
        from mastermind.cli.play.remote import RemoteGame

    server = Server.for_playing(flags.server)  # report a wrong address before any question
    remote = RemoteGame.start(server, ask_for_rules(keyboard, typed, pattern), pattern, seed)
    Dialogue(keyboard, remote, flags.coach).play_to_the_end()
