"""What a player's ended games add up to."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from datetime import date
from functools import lru_cache
from typing import NamedTuple, Self

from mastermind.domain.days import day_at
from mastermind.domain.game import GameState, Status
from mastermind.domain.rules import Rules

SHORT_ID_LENGTH = 8  # long enough to tell games apart, but too short to open one
UNSOLVED = 0  # stored as the number of turns of a game that was lost or resigned

Tallies = Counter[tuple[str, int]]  # games, by their board's key and their turns


@lru_cache(1024)
def board_key(rules: Rules) -> str:
    """Return the settings by which statistics group games, which are all but the guess limit.

    Do not change this format: it is stored.
    """
    board = rules.board
    switches = (board.allow_repeats, board.allow_repeats_in_guesses, rules.hard_mode)
    return f"{board.letters} {board.pattern_length} {''.join(str(int(on)) for on in switches)}"


@lru_cache(1024)
def rules_of_board(key: str) -> Rules:
    letters, length, switches = key.split()
    in_pattern, in_guesses, hard_mode = (switch == "1" for switch in switches)
    return Rules.read(
        letters=letters,
        pattern_length=length,
        allow_repeats=in_pattern,
        allow_repeats_in_guesses=in_guesses,
        hard_mode=hard_mode,
    )


def contest_of(game: GameState) -> str | None:
    """Return a key that is the same for all attempts at one challenge or league day."""
    if game.league_id:
        return f"{game.league_id[:SHORT_ID_LENGTH]} {game.own_day}"
    return game.challenge_id and game.challenge_id[:SHORT_ID_LENGTH]


class PlayedGame(NamedTuple):
    """All that statistics need of an ended game. It is kept after the game itself is deleted."""

    short_id: str
    board: str
    turns: int  # the number of turns in which it was solved, or UNSOLVED
    ended_at: float
    day: int | None  # the ordinal of the day for which it counts; old records have none
    contest: str | None = None  # of the games that share this, only the first to end counts
    has_guess: bool = True
    is_imported: bool = False

    @classmethod
    def of(cls, game: GameState, time_zone: str) -> Self:
        return cls(
            short_id=game.id[:SHORT_ID_LENGTH],
            board=board_key(game.secret.rules),
            turns=game.turns if game.status is Status.SOLVED else UNSOLVED,
            ended_at=game.changed_at,
            day=(game.own_day or day_at(game.changed_at, time_zone)).toordinal(),
            contest=contest_of(game),
            has_guess=game.turns > 0,
        )


class Streaks(NamedTuple):
    """A player's runs of wins and of days, with what is needed to extend them by one game."""

    wins_in_a_row: int = 0
    most_wins_in_a_row: int = 0
    last_ended_at: float = 0.0
    last_unsolved_at: float = 0.0
    last_solved_day: int = 0  # an ordinal
    days_in_a_row: int = 0  # up to that day
    most_days_in_a_row: int = 0

    def after(self, game: PlayedGame) -> Self | None:
        """Add a game. Return None if it is out of order, so that the streaks need a recount."""
        if game.ended_at < (self.last_unsolved_at if game.turns else self.last_ended_at):
            return None
        streaks = self._after_result(game)
        if not game.turns or game.day is None:
            return streaks
        if game.day <= self.last_solved_day - self.days_in_a_row:
            return None
        return streaks._after_solved_day(game.day)

    def _after_result(self, game: PlayedGame) -> Self:
        wins = self.wins_in_a_row + 1 if game.turns else 0
        return self._replace(
            wins_in_a_row=wins,
            most_wins_in_a_row=max(wins, self.most_wins_in_a_row),
            last_ended_at=max(game.ended_at, self.last_ended_at),
            last_unsolved_at=self.last_unsolved_at if game.turns else game.ended_at,
        )

    def _after_solved_day(self, day: int) -> Self:
        if day <= self.last_solved_day:
            return self
        days = self.days_in_a_row + 1 if day == self.last_solved_day + 1 else 1
        return self._replace(
            last_solved_day=day,
            days_in_a_row=days,
            most_days_in_a_row=max(days, self.most_days_in_a_row),
        )

    def streak_days(self, today: date) -> int:
        """Return the present streak. A streak up to yesterday counts until today ends."""
        return self.days_in_a_row if self.last_solved_day >= today.toordinal() - 1 else 0


class BoardStatistics(NamedTuple):
    rules: Rules
    played: int
    distribution: dict[int, int]  # for each number of turns, the games solved in that many


class Statistics(NamedTuple):
    streaks: Streaks
    tallies: Tallies

    @classmethod
    def of(cls, games: Iterable[PlayedGame]) -> Self:
        """Count these games, which come in the order in which they ended."""
        streaks, tallies, solved_days = Streaks(), Tallies(), set[int]()
        for game in games:
            streaks = streaks._after_result(game)
            tallies[game.board, game.turns] += 1
            if game.turns and game.day is not None:
                solved_days.add(game.day)
        for day in sorted(solved_days):
            streaks = streaks._after_solved_day(day)
        return cls(streaks, tallies)

    def boards(self) -> list[BoardStatistics]:
        """Return the figures of each board, the most played first."""
        by_board: dict[str, dict[int, int]] = defaultdict(dict)
        for (board, turns), games in sorted(self.tallies.items()):
            by_board[board][turns] = games
        boards = [
            BoardStatistics(
                rules_of_board(board),
                played=sum(games.values()),
                distribution={turns: games[turns] for turns in games if turns != UNSOLVED},
            )
            for board, games in by_board.items()
        ]
        return sorted(boards, key=lambda board: -board.played)
