"""Playing the games: each program against each pattern, several games at once."""

import asyncio
import json
import signal
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from time import monotonic

from mastermind.cli.arena.program import Fault, Forfeit, Program, running
from mastermind.cli.arena.tournament import Competitor, Tournament
from mastermind.cli.terminal.questions import LENGTH_PROMPT, LETTERS_PROMPT
from mastermind.domain.refusals import Refusal
from mastermind.domain.scoring import Turn
from mastermind.domain.wording import excerpt, quote
from mastermind.library.game import Game
from mastermind.setup_error import SetupError

TIDY_UP_SECONDS = 0.5  # after its game, a program has this long to exit by itself


@dataclass(frozen=True)
class Failure:
    fault: Fault
    cause: str
    dialogue: Sequence[str] = ()
    errors: str = ""  # the end of the program's standard error


@dataclass(frozen=True)
class PlayedGame:
    turns: Sequence[Turn]
    seconds: float
    failure: Failure | None = None


@dataclass
class Conversation:
    """One game between the library and a program, with a record of what was said."""

    program: Program
    game: Game
    lines: list[str] = field(default_factory=list)

    async def play(self, timeout: float) -> None:
        self._send(f"{LETTERS_PROMPT}{self.game.number_of_letters}")
        self._send(f"{LENGTH_PROMPT}{self.game.pattern_length}")
        while not self.game.is_over:
            guess = await self.program.next_line(timeout)
            self.lines.append(f"writes  {excerpt(guess)}")
            try:
                self._send(self.game.guess(guess).message)
            except Refusal as refusal:
                raise Forfeit(Fault.ILLEGAL, refusal.detail) from None

    def failure(self, forfeit: Forfeit) -> Failure:
        lines = self.lines
        if forfeit.fault is Fault.TIMED_OUT and self.program.unread:
            unfinished = excerpt(self.program.unread.decode(errors="replace"))
            lines = [*lines, f"writes  {unfinished} (and no new line)"]
        errors = self.program.errors.decode(errors="replace")
        return Failure(forfeit.fault, str(forfeit), lines, errors)

    def _send(self, line: str) -> None:
        self.lines.append(f"reads   {line}")
        self.program.send(line)


def play_all(
    tournament: Tournament, show_progress: Callable[[int, int], None]
) -> list[list[PlayedGame]]:
    """Return each competitor's games, in the order of the patterns."""

    async def play_until_stopped() -> list[list[PlayedGame]]:
        with cancelled_when_told_to_stop():
            return await play_side_by_side(tournament, show_progress)

    try:
        return asyncio.run(play_until_stopped())
    except asyncio.CancelledError:
        raise KeyboardInterrupt from None


async def play_side_by_side(
    tournament: Tournament, show_progress: Callable[[int, int], None]
) -> list[list[PlayedGame]]:
    for competitor in tournament.competitors:
        await check_that_it_starts(tournament, competitor)
    schedule = [(who, pattern) for pattern in tournament.patterns for who in tournament.competitors]
    played: dict[int, PlayedGame] = {}

    async def play_from(waiting: Iterator[int]) -> None:
        for number in waiting:
            played[number] = await play_one(tournament, *schedule[number])
            show_progress(len(played), len(schedule))

    waiting = iter(range(len(schedule)))
    async with asyncio.TaskGroup() as tables:
        for _ in range(tournament.jobs):
            tables.create_task(play_from(waiting))
    games, count = [played[number] for number in range(len(schedule))], len(tournament.competitors)
    return [games[seat::count] for seat in range(count)]


async def play_one(tournament: Tournament, competitor: Competitor, pattern: str) -> PlayedGame:
    game, started = Game(**tournament.rules.settings(), pattern=pattern), monotonic()
    try:
        async with running(competitor.arguments, variables_for(tournament)) as program:
            conversation = Conversation(program, game)
            try:
                await conversation.play(tournament.timeout)
            except Forfeit as forfeit:
                return PlayedGame(
                    game.guesses, monotonic() - started, conversation.failure(forfeit)
                )
            seconds = monotonic() - started
            await program.wait_for_exit(TIDY_UP_SECONDS)
            return PlayedGame(game.guesses, seconds)
    except OSError as error:  # it did start before the first game, so the others play on
        return PlayedGame((), 0, Failure(Fault.CRASHED, f"It did not start: {error.strerror}."))


async def check_that_it_starts(tournament: Tournament, competitor: Competitor) -> None:
    try:
        async with running(competitor.arguments, variables_for(tournament)):
            pass
    except OSError as error:
        raise SetupError(
            f"Cannot start {quote(competitor.command)}: {error.strerror}. Give each program as one "
            'whole command in quotes, such as "python3 ada.py".'
        ) from None


def variables_for(tournament: Tournament) -> dict[str, str]:
    return {
        "MASTERMIND_GAME": json.dumps(tournament.rules.settings()),
        "PYTHONHASHSEED": "0",  # or a program that takes its guess from a set plays at random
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
