"""What the terminal asks and says during one game, whether the game is local or remote."""

from collections.abc import Iterator
from contextlib import suppress
from typing import ClassVar, Protocol

from mastermind.cli.terminal import wording
from mastermind.cli.terminal.keyboard import Keyboard
from mastermind.cli.terminal.screen import say
from mastermind.cli.terminal.words import Word, word_in, word_lines
from mastermind.coach.answers import Hint, Remaining, Review
from mastermind.coach.explaining.answers import Explanation
from mastermind.domain.game import Status
from mastermind.domain.refusals import Refusal, Unavailable
from mastermind.domain.rules import Rules

PROMPT = "> "


class Opponent(Protocol):
    """The side that holds the secret pattern: this process, or a service."""

    @property
    def rules(self) -> Rules: ...
    @property
    def status(self) -> Status: ...
    @property
    def pattern(self) -> str | None: ...
    @property
    def guesses_left(self) -> int | None: ...
    @property
    def how_to_resume(self) -> str | None: ...
    def guess(self, line: str) -> str: ...
    def resign(self) -> None: ...
    def hint(self) -> Hint: ...
    def explain(self) -> Explanation: ...
    def remaining(self) -> Remaining: ...
    def review(self) -> Review: ...


class Dialogue:
    WORDS: ClassVar[dict[Word, str]] = {
        Word.HINT: "asks the coach for a guess, as ? does",
        Word.WHY: "explains what the replies show so far",
        Word.QUIT: "gives up and shows the pattern, as Ctrl-D does",
    }

    def __init__(self, keyboard: Keyboard, game: Opponent, coached: bool = False) -> None:
        self._keyboard, self._game, self._coached = keyboard, game, coached

    def play_to_the_end(self) -> None:
        """Play the game. A player who leaves gives it up, and sees the pattern."""
        try:
            self._take_turns()
        except EOFError:
            self._game.resign()
        except KeyboardInterrupt:
            self._game.resign()
            self._say_ending()
            raise
        self._say_ending()
        if self._coached:
            self._say_review()

    def _take_turns(self) -> None:
        """Ask for guesses until the game is over. Raises EOFError if the player leaves."""
        while self._game.status is Status.IN_PROGRESS:
            line = self._ask()
            try:
                self._answer(line)
            except Refusal as refusal:
                say(refusal.detail)

    def _say_ending(self) -> None:
        if self._game.status is Status.SOLVED:
            return
        lost = "No guesses are left. " if self._game.guesses_left == 0 else ""
        if self._game.pattern is None:
            say(f"{lost}The pattern stays hidden until the match ends.")
        else:
            say(f"{lost}The pattern was {self._game.pattern}.")

    def _ask(self) -> str:
        return self._keyboard.ask(PROMPT)

    def _answer(self, line: str) -> None:
        match word_in(line, self._game.rules.board):
            case Word.HINT:
                say(*wording.hint_lines(self._game.hint()))
            case Word.WHY:
                say(*wording.explanation_lines(self._game.explain()))
            case Word.HELP:
                say(*self._help_lines())
            case Word.RESIGN:
                self._game.resign()
            case Word.QUIT:
                raise EOFError
            case Word() as word:
                say(f"There is no {word} in this game. Type help for the words that work.")
            case None:
                say(self._game.guess(line))
                if self._coached and self._game.status is Status.IN_PROGRESS:
                    with suppress(Unavailable):  # if the coach is busy, just leave the count out
                        say(wording.remaining_line(self._game.remaining()))

    def _say_review(self) -> None:
        try:
            say(*wording.review_lines(self._game.review()))
        except Refusal as refusal:  # carry on, since a challenge's results are printed next
            say(f"There is no review. {refusal.detail}")

    def _help_lines(self) -> Iterator[str]:
        board = self._game.rules.board
        yield f"Guess the pattern: {wording.board_in_words(board)}."
        yield "The correct letters in a reply include those in the correct place."
        yield from word_lines(self.WORDS, board)
        if self._game.how_to_resume:
            yield self._game.how_to_resume


class OneAttemptDialogue(Dialogue):
    """A game of a match or a league. Leaving does not give it up, and there is no coach."""

    WORDS: ClassVar[dict[Word, str]] = {
        Word.RESIGN: "gives up this game",
        Word.QUIT: "leaves, as Ctrl-D does; the game stays open",
    }

    def play_to_the_end(self) -> None:
        """Play the game. Raises EOFError if the player leaves it."""
        try:
            self._take_turns()
        except (EOFError, KeyboardInterrupt):
            say(f"The game stays open. {self._game.how_to_resume}")
            raise
        self._say_ending()
