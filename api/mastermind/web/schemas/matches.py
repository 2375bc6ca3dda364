"""Matches, their entrants and their standings."""

from datetime import UTC, datetime
from enum import StrEnum
from typing import Annotated, Any, Self

from pydantic import BaseModel, BeforeValidator, Field, PlainValidator, WithJsonSchema

from mastermind.domain import match_settings as limits
from mastermind.domain.game import Status
from mastermind.domain.match_settings import MatchSettings
from mastermind.domain.names import LONGEST_NAME
from mastermind.domain.refusals import InvalidRequest
from mastermind.service.matches import MatchView
from mastermind.storage.records.rounds import Page
from mastermind.web.reading.fields import PlayerName, whole_number
from mastermind.web.schemas.games import IN_PLACE, TOTAL, Body, Guess, RulesBody, RulesReply

Rounds = Annotated[int, whole_number(limits.ROUNDS)]
Seats = Annotated[int, whole_number(limits.SEATS)]
RoundNumber = Annotated[int, whole_number(limits.ROUNDS._replace(name="round", field="round"))]
Roster = Annotated[
    tuple[str, ...],
    PlainValidator(limits.read_roster),
    WithJsonSchema(
        {
            "type": "array",
            "items": {"type": "string", "minLength": 1, "maxLength": LONGEST_NAME},
            "minItems": limits.SEATS.least,
            "maxItems": limits.SEATS.most,
        }
    ),
]


def exact_moment(seconds: float) -> datetime:
    """Convert a time without rounding it, since a fraction of a second can decide a ranking."""
    return datetime.fromtimestamp(seconds, UTC)


class NewMatch(RulesBody):
    max_guesses: Annotated[int, whole_number(limits.MATCH_GUESSES)] = Field(
        description=f"How many guesses a round allows, 1 to {limits.MATCH_GUESSES.most}."
    )
    rounds: Rounds = Field(
        1, description=f"1 by default. Times the seats, at most {limits.MAX_GAMES:,}."
    )
    seats: Seats | None = Field(None, description="Seats for whoever comes; 2 by default.")
    players: Roster | None = Field(
        None, description="Instead of `seats`: a roster, which nobody else can join."
    )
    same_patterns: Annotated[bool, BeforeValidator(limits.SAME_PATTERNS.read)] = Field(
        True, description="True by default. False: each entrant has patterns of their own."
    )
    show_replies: Annotated[bool, BeforeValidator(limits.SHOW_REPLIES.read)] = Field(
        False, description="False by default. True: the standings show each entrant's latest pegs."
    )
    time_limit_seconds: Annotated[int, whole_number(limits.TIME_LIMIT)] = Field(
        limits.DEFAULT_TIME_LIMIT_SECONDS,
        description="From now to the deadline; 7 days by default.",
    )

    def settings(self) -> MatchSettings:
        seats = len(self.players) if self.players else self.seats or limits.DEFAULT_SEATS
        if self.seats not in (None, seats):
            raise InvalidRequest(
                f"There are {self.seats} seats but {seats} players; give only one of the two.",
                "seats",
            )
        return MatchSettings(
            self.rules(),
            self.rounds,
            seats,
            self.same_patterns,
            self.show_replies,
            self.time_limit_seconds,
        )


class NewEntrant(Body):
    player: PlayerName = Field(description="Your name in the standings, in any script.")


class NewRound(Body):
    round: RoundNumber | None = Field(
        None, description="The round that you mean, so that a retry cannot take the next one."
    )


class EntrantReply(BaseModel):
    player: str
    entrant_key: str = Field(description="Takes this entrant's rounds. It is shown only this once.")


class Reply(BaseModel):
    correct_letters: int = Field(description=TOTAL)
    letters_in_correct_place: int = Field(description=IN_PLACE)


class MatchStanding(BaseModel):
    rank: int = Field(description="By `score`, then by `duration_seconds`. Equals share a rank.")
    player: str
    score: int = Field(
        description="The turns of each solved round, and `max_guesses` + 1 for every other."
    )
    solved: int
    rounds_ended: int
    turns: int = Field(description="Played so far, in all rounds.")
    duration_seconds: float = Field(description="From taking to solving, over the solved rounds.")
    replies: list[Reply] | None = Field(
        description="With `show_replies`: those of the last 20 turns of the latest round."
    )


class MatchStatus(StrEnum):
    IN_PROGRESS = "in_progress"
    ENDED = "ended"


class MatchReply(RulesReply):
    max_guesses: int
    rounds: int
    seats: int
    players: list[str] | None = Field(description="The roster, or null if anyone may take a seat.")
    same_patterns: bool
    show_replies: bool
    time_limit_seconds: int
    status: MatchStatus
    created_at: datetime
    ends_at: datetime = Field(description="The deadline.")
    ended_at: datetime | None
    rematch_id: str | None
    standings: list[MatchStanding]

    @classmethod
    def of(cls, view: MatchView, **more: Any) -> Self:
        match, settings, ended_at = view.match, view.match.settings, view.match.progress.ended_at
        fields = {
            "id": match.id,
            **settings.rules.settings(),
            "rounds": settings.rounds,
            "seats": settings.seats,
            "players": view.players if match.has_roster else None,
            "same_patterns": settings.same_patterns,
            "show_replies": settings.show_replies,
            "time_limit_seconds": settings.time_limit_seconds,
            "status": MatchStatus.IN_PROGRESS if ended_at is None else MatchStatus.ENDED,
            "created_at": exact_moment(match.created_at),
            "ends_at": exact_moment(match.progress.ends_at),
            "ended_at": None if ended_at is None else exact_moment(ended_at),
            "rematch_id": match.rematch_id,
            "standings": view.standings,
        }
        return cls.model_validate(fields | more, from_attributes=True)


class OwnedMatch(MatchReply):
    owner_key: str = Field(description="Ends or deletes the match. It is shown only this once.")
    entrants: list[EntrantReply] | None = Field(description="With `players`: the key of each.")


class ExportedGame(BaseModel):
    player: str
    round: int
    status: Status
    pattern: str
    guesses: list[Guess]
    created_at: datetime
    ended_at: datetime


class ExportedGames(BaseModel):
    games: list[ExportedGame] = Field(description="By round, then in the order of joining.")
    next: int | None = Field(description="Send it as `after` for the next page. Null on the last.")

    @classmethod
    def of(cls, page: Page) -> Self:
        games = [
            {
                "player": game.player,
                "round": game.round and game.round.number,
                "status": game.status,
                "pattern": game.reveal()[0],
                "guesses": Guess.of_turns(turns),
                "created_at": exact_moment(game.created_at),
                "ended_at": exact_moment(game.changed_at),
            }
            for game, turns in page.games
        ]
        return cls.model_validate({"games": games, "next": page.next})
