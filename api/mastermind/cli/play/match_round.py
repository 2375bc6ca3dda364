"""Playing one round of a match, and printing news of the match while the player thinks."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from threading import Event, Lock, Thread
from typing import ClassVar

from mastermind.cli.client.seat import Seat
from mastermind.cli.play.dialogue import PROMPT, OneAttemptDialogue
from mastermind.cli.play.remote import RemoteGame
from mastermind.cli.play.standings import News, standings_lines
from mastermind.cli.terminal.keyboard import Keyboard
from mastermind.cli.terminal.screen import say
from mastermind.cli.terminal.words import Word, word_in
from mastermind.domain.game import Status
from mastermind.domain.refusals import Refusal
from mastermind.setup_error import SetupError
from mastermind.web.schemas.games import Game

POLL_SECONDS = 1.0


class PlayerWithdraws(Exception):
    """The player has asked to leave the match permanently."""


class SeatedRoundDialogue(OneAttemptDialogue):
    WORDS: ClassVar[dict[Word, str]] = {
        Word.WAIT: "says that you are still thinking and shows the standings, as Enter does",
        **OneAttemptDialogue.WORDS,
        Word.WITHDRAW: "gives up the match, so that nobody waits for you",
    }

    def __init__(self, keyboard: Keyboard, seat: Seat, game: Game, news: News) -> None:
        self._remote = RemoteGame(seat.server, game, seat.command)
        self._seat, self._number, self._news = seat, game.round, news
        super().__init__(keyboard, self._remote)

    @property
    def has_shown_pattern(self) -> bool:
        return self._game.pattern is not None

    def _ask(self) -> str:
        if not self._keyboard.has_person:
            return super()._ask()
        with self._news_at_the_prompt():
            return self._keyboard.ask_once(PROMPT)

    def _answer(self, line: str) -> None:
        match word_in(line, self._game.rules.board) if line else Word.WAIT:
            case Word.WAIT:
                self._keep_the_match_going()
            case Word.WITHDRAW:
                raise PlayerWithdraws
            case _:
                super()._answer(line)

    def _keep_the_match_going(self) -> None:
        """Ask for the round again, which restarts the idle limit.

        This is never done automatically, or a terminal that was left open would hold up the others.
        """
        if game := self._seat.take_round(self._number):
            self._remote.update_from(game)
        if self._game.status is Status.IN_PROGRESS:
            say(*standings_lines(self._seat.match()))

    @contextmanager
    def _news_at_the_prompt(self) -> Iterator[None]:
        answered, printing = Event(), Lock()
        Thread(target=self._follow_the_match, args=(answered, printing), daemon=True).start()
        try:
            yield
        finally:
            with printing:
                answered.set()

    def _follow_the_match(self, answered: Event, printing: Lock) -> None:
        while not answered.wait(POLL_SECONDS):
            with suppress(Refusal, SetupError):  # the player's next move will report the error
                match = self._seat.match()
                with printing:
                    if answered.is_set():
                        return
                    if match.ended_at:
                        return self._keyboard.interject(PROMPT, "The match is over. Press Enter.")
                    warnings = self._news.of_idle_limit(match, time.monotonic())
                    self._keyboard.interject(PROMPT, *self._news.of_racers(match), *warnings)
