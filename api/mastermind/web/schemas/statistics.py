"""A player's statistics, and the saved records that can be added to them."""

from datetime import date
from typing import Annotated, Literal, Self

from pydantic import BaseModel, Field, PlainValidator, WithJsonSchema

from mastermind.domain import saved_record, statistics
from mastermind.domain.challenge import read_date
from mastermind.domain.rules import MAX_GUESSES, Rules
from mastermind.web.schemas.fields import whole_number
from mastermind.web.schemas.games import Body

ShortId = Annotated[
    str,
    PlainValidator(saved_record.read_short_id),
    WithJsonSchema({"type": "string", "pattern": f"^{saved_record.SHORT_ID.pattern}$"}),
]
BoardName = Annotated[
    Rules, PlainValidator(saved_record.read_board_name), WithJsonSchema({"type": "string"})
]
SolvedIn = Annotated[int, whole_number(MAX_GUESSES._replace(name="number of turns", field=None))]
RecordedDay = Annotated[date, PlainValidator(read_date, json_schema_input_type=date)]


class RecordedGame(Body):
    id: ShortId = Field(description="The first eight characters of the game's id.")
    board: BoardName = Field(description="Such as `10 digits, length 4, no repeats, hard mode`.")
    turns: SolvedIn | None = Field(description="The turns it was solved in. Null if unsolved.")
    day: RecordedDay | None = Field(None, description="The day on which it ended.")
    challenge: ShortId | None = Field(
        None, description="The first eight characters of its challenge's id."
    )


class SavedRecord(Body):
    """A record as the page of release 2.0.0 saved it. Send a long record in parts, oldest first."""

    format: Literal["mastermind-statistics"] | None = None
    games: list[RecordedGame]

    def check_days(self, now: float) -> None:
        for index, game in enumerate(self.games):
            if game.day:
                saved_record.check_day(game.day, now, f"games.{index}.day")

    def games_in(self, time_zone: str) -> list[statistics.PlayedGame]:
        return [
            saved_record.imported_game(g.id, g.board, g.turns, g.day, g.challenge, time_zone)
            for g in self.games
        ]


class AddedGames(BaseModel):
    added: int = Field(description="How many of the games the player did not have yet.")


class BoardStatistics(BaseModel):
    """Games count together if their settings differ only in `max_guesses`."""

    number_of_letters: int
    pattern_length: int
    letters: str
    allow_repeats: bool
    allow_repeats_in_guesses: bool
    hard_mode: bool
    played: int
    solved: int
    distribution: dict[str, int] = Field(
        description="For each number of turns, the games solved in that many."
    )

    @classmethod
    def of(cls, board: statistics.BoardStatistics) -> Self:
        return cls.model_validate(
            {
                **board.rules.settings(),
                "played": board.played,
                "solved": sum(board.distribution.values()),
                "distribution": {str(turns): n for turns, n in board.distribution.items()},
            }
        )


class Statistics(BaseModel):
    played: int = Field(description="Ended games with at least one guess.")
    solved: int
    wins_in_a_row: int
    most_wins_in_a_row: int
    streak_days: int = Field(
        description="Days in a row with a solved game, up to today or yesterday."
    )
    longest_streak_days: int
    boards: list[BoardStatistics] = Field(description="The most played first.")

    @classmethod
    def of(cls, counted: statistics.Statistics, today: date) -> Self:
        boards, streaks = [BoardStatistics.of(board) for board in counted.boards()], counted.streaks
        return cls(
            played=sum(board.played for board in boards),
            solved=sum(board.solved for board in boards),
            wins_in_a_row=streaks.wins_in_a_row,
            most_wins_in_a_row=streaks.most_wins_in_a_row,
            streak_days=streaks.streak_days(today),
            longest_streak_days=streaks.most_days_in_a_row,
            boards=boards,
        )
