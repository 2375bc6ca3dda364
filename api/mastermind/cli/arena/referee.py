"""Playing the games: each program against each pattern, several games at once."""

import asyncio
import json
import signal
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from itertools import product
from time import monotonic

from mastermind.cli.arena.program import Fault, Forfeit, Program, running
from mastermind.cli.arena.tournament import Competitor, Tournament
from mastermind.cli.terminal.questions import LENGTH_PROMPT, LETTERS_PROMPT
from mastermind.domain.refusals import Refusal
from mastermind.domain.scoring import Turn
from mastermind.domain.wording import excerpt, quote
from mastermind.library.game import Game
from mastermind.setup_error import SetupError

SHOWN_LINES = 24  # of a lost game's dialogue
TIDY_UP_SECONDS = 0.5  # after its game, a program has this long to exit by itself
# A program that times out before its first guess in this many games, counted from the first, loses
# the rest unplayed. Every game starts the same way, so playing them would only add minutes of
# waiting.
MOST_SILENT_GAMES = 10


@dataclass(frozen=True)
class Loss:
    """Why a program lost a game, with what its author needs to find the mistake."""

    fault: Fault | None  # None if it ran out of guesses
    cause: str
    dialogue: Sequence[str] = ()
    errors: str = ""  # the end of the program's standard error


@dataclass(frozen=True)
class PlayedGame:
    turns: Sequence[Turn]
    seconds: float
    loss: Loss | None = None

    @property
    def fault(self) -> Fault | None:
        return self.loss.fault if self.loss else None


@dataclass
class Conversation:
    """One game of one program, with a record of the lines that it read and wrote."""

    program: Program
    game: Game
    lines: list[str] = field(default_factory=list)

    async def play(self, timeout: float) -> Loss | None:
        """Play the game to its end. Return None if the program solved it."""
        try:
            await self._exchange_lines(timeout)
        except Forfeit as forfeit:
            if forfeit.fault is Fault.TIMED_OUT and self.program.unread:
                unfinished = excerpt(self.program.unread.decode(errors="replace"))
                self.lines.append(f"writes  {unfinished} (and no new line)")
            return self._loss(forfeit.fault, str(forfeit), self.lines[-SHOWN_LINES:])
        if self.game.guesses[-1].solves:
            return None
        # A program that misreads its input goes wrong at once, so the start of the game shows why.
        more = ["..."] if len(self.lines) > SHOWN_LINES else []
        return self._loss(None, "It ran out of guesses.", self.lines[:SHOWN_LINES] + more)

    async def _exchange_lines(self, timeout: float) -> None:
        self._send(f"{LETTERS_PROMPT}{self.game.number_of_letters}")
        self._send(f"{LENGTH_PROMPT}{self.game.pattern_length}")
        while not self.game.is_over:
            guess = await self.program.next_line(timeout)
            self.lines.append(f"writes  {excerpt(guess)}")
            try:
                self._send(self.game.guess(guess).message)
            except Refusal as refusal:
                raise Forfeit(Fault.ILLEGAL, refusal.detail) from None

    def _loss(self, fault: Fault | None, cause: str, dialogue: list[str]) -> Loss:
        return Loss(fault, cause, dialogue, self.program.errors.decode(errors="replace"))

    def _send(self, line: str) -> None:
        self.lines.append(f"reads   {line}")
        self.program.send(line)


def play_all(
    tournament: Tournament, show_progress: Callable[[int, int], None]
) -> list[list[PlayedGame]]:
    """Return each competitor's games, in the order of the patterns."""

    async def play_until_stopped() -> list[list[PlayedGame]]:
        with cancelled_when_told_to_stop():
            return await play_games(tournament, show_progress)

    try:
        return asyncio.run(play_until_stopped())
    except asyncio.CancelledError:
        raise KeyboardInterrupt from None


async def play_games(
    tournament: Tournament, show_progress: Callable[[int, int], None]
) -> list[list[PlayedGame]]:
    """Play several games at once, and then one at a time for the programs that timed out.

    A program may time out only because other games took the cores. So a timeout counts only in a
    game that runs alone, and no verdict depends on the number of jobs.
    """
    competitors, patterns = tournament.competitors, tournament.patterns
    for competitor in competitors:
        await check_that_it_starts(tournament, competitor)
    seats = range(len(competitors))
    played: dict[tuple[int, str], PlayedGame] = {}  # by the competitor's seat and the pattern
    plays_alone = set(seats) if tournament.jobs == 1 else set()

    def record(seat: int, pattern: str, game: PlayedGame) -> None:
        played[seat, pattern] = game
        show_progress(len(played), len(seats) * len(patterns))

    async def play_beside_others(waiting: Iterator[tuple[str, int]]) -> None:
        for pattern, seat in waiting:
            if seat not in plays_alone:
                game = await play_one(tournament, competitors[seat], pattern)
                if game.fault is Fault.TIMED_OUT:
                    plays_alone.add(seat)
                else:
                    record(seat, pattern, game)

    waiting = product(patterns, seats)
    async with asyncio.TaskGroup() as jobs:
        for _ in range(tournament.jobs):
            jobs.create_task(play_beside_others(waiting))

    for seat in sorted(plays_alone):
        for number, pattern in enumerate(patterns):
            opening_games = (played[seat, earlier] for earlier in patterns[:MOST_SILENT_GAMES])
            if number >= MOST_SILENT_GAMES and all(map(is_silent, opening_games)):
                record(seat, pattern, played[seat, patterns[0]])
            elif (seat, pattern) not in played:
                record(seat, pattern, await play_one(tournament, competitors[seat], pattern))
    return [[played[seat, pattern] for pattern in patterns] for seat in seats]


def is_silent(game: PlayedGame) -> bool:
    return game.fault is Fault.TIMED_OUT and not game.turns


async def play_one(tournament: Tournament, competitor: Competitor, pattern: str) -> PlayedGame:
    game, started = Game(**tournament.rules.settings(), pattern=pattern), monotonic()
    try:
        async with running(competitor.arguments, variables_for(tournament)) as program:
            loss = await Conversation(program, game).play(tournament.timeout)
            played = PlayedGame(game.guesses, monotonic() - started, loss)
            if game.is_over:
                await program.wait_for_exit(TIDY_UP_SECONDS)
            return played
    except OSError as error:  # the command started before the first game, so the run goes on
        return PlayedGame((), 0, Loss(Fault.CRASHED, f"It did not start: {error.strerror}."))


async def check_that_it_starts(tournament: Tournament, competitor: Competitor) -> None:
    try:
        async with running(competitor.arguments, variables_for(tournament)):
            pass
    except OSError as error:
        raise SetupError(
            f"Cannot start {quote(competitor.command)}: {error.strerror}. Give each program as a "
            'Python file, or as one whole command in quotes, such as "node ada.js".'
        ) from None


def variables_for(tournament: Tournament) -> dict[str, str]:
    return {
        "MASTERMIND_GAME": json.dumps(tournament.rules.settings()),
        "PYTHONHASHSEED": "0",  # so that Python orders a set the same way in every run
    }


@contextmanager
def cancelled_when_told_to_stop() -> Iterator[None]:
    """Treat `kill` and a closed terminal as Ctrl-C, so that no program outlives the run."""
    loop, task = asyncio.get_running_loop(), asyncio.current_task()
    assert task is not None
    with ExitStack() as afterwards:
        for number in signal.Signals:
            if number.name in ("SIGTERM", "SIGHUP") and signal.getsignal(number) == signal.SIG_DFL:
                signal.signal(number, lambda *_: loop.call_soon_threadsafe(task.cancel))
                afterwards.callback(signal.signal, number, signal.SIG_DFL)
        yield
