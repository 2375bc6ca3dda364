"""What the terminal game asks and says, whoever keeps the pattern."""

import io
import sys
from argparse import Namespace
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict, replace
from datetime import datetime
from typing import TYPE_CHECKING, Any, Protocol

from mastermind.cli.play import reports
from mastermind.cli.play.keyboard import Keyboard
from mastermind.cli.play.local import LocalGame
from mastermind.cli.play.reports import say
from mastermind.domain.board import NUMBER_OF_LETTERS, PATTERN_LENGTH, Board, widest_board_for
from mastermind.domain.challenge import read_player
from mastermind.domain.game import Puzzle, Status
from mastermind.domain.ids import could_be_id
from mastermind.domain.reading import read_letters
from mastermind.domain.refusals import ChallengeNotFound, GameOver, Refusal, Unavailable
from mastermind.settings import SetupError

if TYPE_CHECKING:
    from mastermind.cli.play.remote import Server

LETTERS_PROMPT = "Number of different letters: "
LENGTH_PROMPT = "Pattern length: "


class Opponent(Protocol):
    def play(self, guess: str) -> tuple[str, Status]: ...
    def give_up(self) -> str: ...
    def ask_coach(self, question: str) -> dict[str, Any]: ...


def run(flags: Namespace) -> None:
    for stream, errors in ((sys.stdin, "replace"), (sys.stdout, "backslashreplace")):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=errors)
    in_challenge = flags.daily or flags.challenge is not None
    if in_challenge and not flags.server:
        raise SetupError("--daily and --challenge are played on a service; add --server URL.")
    if flags.player is not None and not in_challenge:
        raise SetupError("--player names you on a challenge's scoreboard; add --challenge ID.")
    try:
        (play_challenge if in_challenge else play_alone)(Keyboard(), flags)
    except EOFError:
        print()  # before there was a pattern to show
    except Refusal as refusal:  # of a flag or by the service, so it cannot be asked for again
        raise SetupError(refusal.detail) from None


def connect(address: str) -> "Server":
    from mastermind.cli.play.remote import Server

    return Server(address)


def play_alone(keyboard: Keyboard, flags: Namespace) -> None:
    pattern = None if flags.pattern is None else read_letters(flags.pattern, "pattern")
    if pattern is not None:
        widest_board_for(pattern)  # or no answer to the two questions could fit it
    server = connect(flags.server) if flags.server else None
    board = ask_for_board(keyboard, pattern)
    if server is None:
        return take_turns(keyboard, LocalGame(Puzzle.make(board, pattern=pattern)), flags.coach)
    game = server.start("/games", asdict(board) | {"pattern": pattern})
    take_turns(keyboard, game, flags.coach)


def play_challenge(keyboard: Keyboard, flags: Namespace) -> None:
    player = None if flags.player is None else read_player(flags.player)
    server = connect(flags.server)
    if flags.daily:
        challenge = server.call("GET", f"/daily/{datetime.now().astimezone().date()}")
        say(f"Daily puzzle of {challenge['date']}")
    elif could_be_id(flags.challenge.strip()):
        challenge = server.call("GET", f"/challenges/{flags.challenge.strip()}")
    else:
        raise ChallengeNotFound
    path = f"/challenges/{challenge['id']}"
    game = server.start(f"{path}/games", {"player": player})
    say(f"{LETTERS_PROMPT}{challenge['number_of_letters']}")
    say(f"{LENGTH_PROMPT}{challenge['pattern_length']}")
    if not challenge["allow_repeats"]:
        say("Repeats: not allowed")
    if challenge["max_guesses"]:
        say(f"Guesses: {challenge['max_guesses']}")
    take_turns(keyboard, game, flags.coach)
    say(*reports.results_lines(server.call("GET", f"{path}/results")))


def ask_for_board(keyboard: Keyboard, pattern: str | None) -> Board:
    def ask(prompt: str, board_for: Callable[[str], Board]) -> Board:
        while True:
            try:
                board = board_for(keyboard.ask(prompt))
                if pattern:
                    board.check(pattern, "pattern")
                return board
            except Refusal as refusal:
                say(refusal.detail)

    first = ask(
        LETTERS_PROMPT, lambda typed: Board(NUMBER_OF_LETTERS.read(typed), len(pattern or "A"))
    )
    return ask(
        LENGTH_PROMPT, lambda typed: replace(first, pattern_length=PATTERN_LENGTH.read(typed))
    )


def take_turns(keyboard: Keyboard, game: Opponent, coached: bool) -> None:
    status = Status.IN_PROGRESS
    try:
        with suppress(GameOver):  # ended from somewhere else
            while status is Status.IN_PROGRESS:
                status = take_turn(keyboard.ask("> "), game, coached)
    except EOFError:
        print(flush=True)
    except KeyboardInterrupt:
        print(flush=True)
        say(f"The pattern was {game.give_up()}.")
        raise
    if status is not Status.SOLVED:
        lost = "No guesses are left. " if status is Status.LOST else ""
        say(f"{lost}The pattern was {game.give_up()}.")
    if coached:
        say(*reports.review_lines(game.ask_coach("review")))


def take_turn(line: str, game: Opponent, coached: bool) -> Status:
    try:
        if line in ("?", "\uff1f"):
            say(reports.hint_line(game.ask_coach("hint")))
            return Status.IN_PROGRESS
        message, status = game.play(read_letters(line))
    except GameOver:
        raise
    except Refusal as refusal:
        say(refusal.detail)
        return Status.IN_PROGRESS
    say(message)
    if coached and status is Status.IN_PROGRESS:
        with suppress(Unavailable):  # a busy coach must not end the game
            say(reports.remaining_line(game.ask_coach("remaining")))
    return status
