"""`mastermind race`: set up a match for friends, invite them, and play it."""

from argparse import Namespace
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from mastermind.cli.client.seat import Seat
from mastermind.cli.client.server import Server
from mastermind.cli.play.match import MatchDialogue, ask_for_duel_pattern
from mastermind.cli.terminal.keyboard import Keyboard
from mastermind.cli.terminal.questions import TypedRules
from mastermind.cli.terminal.screen import say, tolerate_any_character
from mastermind.domain.match_settings import TIME_LIMIT
from mastermind.domain.reading import Bounds
from mastermind.setup_error import SetupError
from mastermind.web.schemas.matches import OwnedMatch

SHORTEST_IDLE_LIMIT_SECONDS = 90
IDLE_LIMITS_IN_THE_TIME_LIMIT = 40
MINUTES = Bounds("time limit in minutes", 1, TIME_LIMIT.most // 60)


def run(flags: Namespace) -> None:
    tolerate_any_character()
    with suppress(EOFError):
        race(Keyboard(), flags)


def race(keyboard: Keyboard, flags: Namespace) -> None:
    if flags.duel and (flags.seats or flags.rounds):
        raise SetupError("A duel has two seats and one round; leave out --seats and --rounds.")
    rules = TypedRules.from_flags(flags).or_classic()
    time_limit = 60 * MINUTES.read(flags.minutes)
    idle_limit = max(SHORTEST_IDLE_LIMIT_SECONDS, time_limit // IDLE_LIMITS_IN_THE_TIME_LIMIT)
    settings = {
        **rules.settings(),
        **{name: value for name in ("seats", "rounds") if (value := getattr(flags, name))},
        "duel": flags.duel,
        "same_patterns": flags.same_patterns,
        "show_replies": not flags.same_patterns,  # a rival's pegs would give a shared pattern away
        "wait_for_owner": flags.wait_for_owner,
        "idle_limit_seconds": idle_limit,
        "time_limit_seconds": time_limit,
    }
    server = Server.for_playing(flags.server)
    player = server.name_to_play_under(flags.player)
    pattern = ask_for_duel_pattern(keyboard, rules.board) if flags.duel else None
    match = server.post(OwnedMatch, "/matches", settings)
    # The host takes a seat before anyone is invited, so that friends cannot take every seat.
    seat = Seat.take(server, match.id, player, pattern)
    if flags.wait_for_owner:
        seat = replace(seat, is_host=True, owner_key=None if server.has_player else match.owner_key)
    say(
        f"You have a seat. To come back to it: {seat.command}",
        f"Your owner_key, with which the API can end or delete the race: {match.owner_key}",
        *invitation(server, match.id),
    )
    MatchDialogue(keyboard, seat).play(wait_for_company=keyboard.has_person and not flags.duel)


def invitation(server: Server, match_id: str) -> Iterator[str]:
    yield ""
    yield "Send a friend the link or the command:"
    yield f"  {server.name}/#race={match_id}"
    yield f"  {server.play_command('--match', match_id, '--player', 'NAME')}"
    if server.is_local:
        yield "A friend on another machine needs this machine's own address in it."
    yield ""
