"""Playing a match: taking a seat, waiting for the others, the rounds, and the end."""

from argparse import Namespace
from collections.abc import Callable, Iterator
from dataclasses import replace

from mastermind.cli.client.seat import IF_SEATED, Seat
from mastermind.cli.client.server import Server, ServiceRefusal, Unreachable, read_id, read_key
from mastermind.cli.play.match_round import POLL_SECONDS, PlayerWithdraws, SeatedRoundDialogue
from mastermind.cli.play.online import earlier_turns
from mastermind.cli.play.standings import (
    News,
    duration,
    is_full,
    racers_lines,
    standings_lines,
    states,
)
from mastermind.cli.terminal.keyboard import Keyboard
from mastermind.cli.terminal.screen import say
from mastermind.cli.terminal.wording import board_in_words, rules_lines
from mastermind.cli.terminal.words import Word, word_in
from mastermind.domain.board import Board
from mastermind.domain.game import Status
from mastermind.domain.letters import read_letters
from mastermind.domain.match_standings import EntrantState
from mastermind.domain.refusals import MatchFull, MatchOver, Refusal, Unavailable, WaitingForRival
from mastermind.setup_error import SetupError
from mastermind.web.schemas.games import Game
from mastermind.web.schemas.matches import Match

DUEL_PROMPT = "The pattern for your rival (not shown): "
WHILE_WAITING = "Type quit to come back later, or withdraw."
MOST_ROUNDS_REVEALED = 10


def play_match(keyboard: Keyboard, server: Server, flags: Namespace) -> None:
    """Return to the seat of --key or of the player, or else join. Play the rounds that are left."""
    match = server.get(Match, f"/matches/{read_id(flags.match, 'match')}")
    owner_key = flags.owner_key and read_key(flags.owner_key, "--owner-key")
    if flags.key:
        seat = Seat(server, match.id, read_key(flags.key, "--key"))
    else:
        seat = Seat.of_player(server, match.id) or join(keyboard, server, match, flags.player)
    if owner_key:
        seat = replace(seat, is_host=True, owner_key=owner_key)
    MatchDialogue(keyboard, seat).play()


def join(keyboard: Keyboard, server: Server, match: Match, typed_name: str | None) -> Seat:
    player = server.name_to_play_under(typed_name)
    pattern = None
    if match.duel:
        if match.ended_at or is_full(match):  # say so before they think up a pattern
            raise SetupError(f"{(MatchOver if match.ended_at else MatchFull).sentence} {IF_SEATED}")
        pattern = ask_for_duel_pattern(keyboard, match.rules().board)
    seat = Seat.take(server, match.id, player, pattern)
    say(f"You have a seat. To come back to it: {seat.command}")
    return seat


def ask_for_duel_pattern(keyboard: Keyboard, board: Board) -> str:
    say(f"In a duel, each sets the other's pattern: {board_in_words(board)}.")
    while True:
        line = keyboard.ask(DUEL_PROMPT, secret=True)
        if word_in(line, board) in (Word.QUIT, Word.RESIGN, Word.WITHDRAW):
            raise EOFError
        try:
            board.check(pattern := read_letters(line, "pattern"), "pattern")
            return pattern
        except Refusal as refusal:
            keyboard.refuse(refusal)


class MatchDialogue:
    def __init__(self, keyboard: Keyboard, seat: Seat) -> None:
        self._keyboard, self._seat = keyboard, seat
        self._match = seat.match()
        self._news = News(self._match)
        self._patterns_shown: set[int | None] = set()  # the numbers of their rounds

    def play(self, wait_for_company: bool = False) -> None:
        """Play to the end. Raises EOFError if the player leaves, and keeps their seat."""
        try:
            try:
                if not (self._match.started or self._match.ended_at):
                    self._wait_for_the_start()
                elif wait_for_company:
                    self._wait_for_company()
                self._play_rounds()
                self._wait_for_the_end()
            except PlayerWithdraws:
                if self._seat.withdraw():
                    say("You have withdrawn.")
                if self._seat.is_host and not self._match.started:
                    self._seat.start_match()  # otherwise the others could never start
                self._say_standings()
            self._reveal_patterns()
        except (Unavailable, Unreachable) as outage:
            raise SetupError(f"{outage} To resume: {self._seat.command}") from None

    def _wait_for_the_start(self) -> None:
        """In a match that waits for its owner, let the host start it, or wait for the host."""
        if not self._seat.is_host:
            say(f"Waiting for the host to start the match. {WHILE_WAITING}")
            return self._wait_until(lambda match: match.started)
        if self._keyboard.has_person:
            say(f"Nobody can play until you press Enter. {WHILE_WAITING}")
            self._wait_until(lambda match: match.started, or_enter=True)
        else:
            say("Waiting until every seat is taken.")
            self._wait_until(lambda match: match.started or is_full(match))
        self._seat.start_match()

    def _wait_for_company(self) -> None:
        """Give the host time to send the invitation, since taking a round starts its clock."""

        def can_start(match: Match) -> bool:
            return is_full(match) or set(states(match).values()) != {EntrantState.WAITING}

        say(f"Waiting for the others. Press Enter to start now. {WHILE_WAITING}")
        self._wait_until(can_start, or_enter=True)

    def _play_rounds(self) -> None:
        game = self._first_round()
        if game is None:
            return self._say_standings()
        say(*racers_lines(self._catch_up()), *rules_lines(self._match.rules()))
        while game:
            say(f"Round {game.round} of {self._match.rounds}", *earlier_turns(game))
            dialogue = SeatedRoundDialogue(self._keyboard, self._seat, game, self._news)
            dialogue.play_to_the_end()
            if dialogue.has_shown_pattern:
                self._patterns_shown.add(game.round)
            self._say_standings()
            game = self._seat.take_round()

    def _first_round(self) -> Game | None:
        while True:
            try:
                return self._seat.take_round()
            except ServiceRefusal as refusal:
                if refusal.reason != WaitingForRival.code:
                    raise
            say(f"Waiting for your rival. {WHILE_WAITING}")
            self._wait_until(is_full)

    def _wait_for_the_end(self) -> None:
        """Wait for a race's result.

        Do not wait in a pipe, or for a tournament, which may last days.
        """
        idle_limit = self._match.idle_limit_seconds
        is_a_race = self._match.duel or idle_limit is not None
        if is_a_race and self._keyboard.has_person and not self._match.ended_at:
            or_idle = f", or stop moving for {duration(idle_limit)}" if idle_limit else ""
            say(f"Waiting for the others to finish{or_idle}. Type quit to come back later.")
            try:
                self._wait_until(lambda match: match.ended_at is not None)
            except PlayerWithdraws:
                return say("You have no rounds left, so nobody is waiting for you.")
            say(*standings_lines(self._match))

    def _wait_until(self, is_ready: Callable[[Match], bool], or_enter: bool = False) -> None:
        """Print what changes in the match until `is_ready` holds or the match ends."""
        try:
            while True:
                line = self._keyboard.line_within(POLL_SECONDS)
                word = word_in(line or "")
                if word is Word.QUIT:
                    raise EOFError
                if word in (Word.WITHDRAW, Word.RESIGN):
                    raise PlayerWithdraws
                self._match = self._seat.match()
                say(*self._news.of_racers(self._match))
                if self._match.ended_at or is_ready(self._match) or (or_enter and line == ""):
                    return
                if line:
                    say("Still waiting. Type quit to come back later.")
        except (EOFError, KeyboardInterrupt):
            say(f"You keep your seat. To resume: {self._seat.command}")
            raise

    def _catch_up(self) -> Match:
        """Read the match in order to show it. Changes so far will not be reported again as news."""
        self._match = self._seat.match()
        self._news.catch_up(self._match)
        return self._match

    def _say_standings(self) -> None:
        say(*standings_lines(self._catch_up()))

    def _reveal_patterns(self) -> None:
        if self._match.ended_at and self._match.rounds <= MOST_ROUNDS_REVEALED:
            say(*self._hidden_patterns())

    def _hidden_patterns(self) -> Iterator[str]:
        for number in range(1, self._match.rounds + 1):
            game = None if number in self._patterns_shown else self._seat.take_round(number)
            if game and game.status is not Status.SOLVED:
                of_round = f" of round {number}" if self._match.rounds > 1 else ""
                yield f"The pattern{of_round} was {game.pattern}."
