"""Matches, their entrants and their standings."""

from datetime import datetime
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated, Any, Self

from pydantic import BaseModel, BeforeValidator, Field, PlainValidator, WithJsonSchema

from mastermind.domain import match_settings as limits
from mastermind.domain.game import Status
from mastermind.domain.match_progress import EndReason
from mastermind.domain.match_settings import PAGE_GAMES, PAGE_GUESSES, MatchSettings
from mastermind.domain.match_standings import SHOWN_REPLIES, EntrantState
from mastermind.domain.reading import Switch
from mastermind.web.schemas.fields import NAME_SCHEMA, PatternLetters, PlayerName, whole_number
from mastermind.web.schemas.games import (
    ELSEWHERE,
    IN_PLACE,
    TOTAL,
    Body,
    Guess,
    RulesBody,
    RulesResponse,
    moment,
)

if TYPE_CHECKING:
    from mastermind.service.matches import MatchView, Part
    from mastermind.storage.records.rounds import Page

Rounds = Annotated[int, whole_number(limits.ROUNDS)]
Seats = Annotated[int, whole_number(limits.SEATS)]
RoundNumber = Annotated[int, whole_number(limits.ROUNDS._replace(name="round", field="round"))]
OpenSeats = Annotated[bool, BeforeValidator(Switch("Whether the rematch is open", "open").read)]
Roster = Annotated[
    tuple[str, ...],
    PlainValidator(limits.read_roster),
    WithJsonSchema(
        {
            "type": "array",
            "items": NAME_SCHEMA,
            "minItems": limits.SEATS.least,
            "maxItems": limits.SEATS.most,
        }
    ),
]


class NewMatch(RulesBody):
    max_guesses: Annotated[int, whole_number(limits.MATCH_GUESSES)] = Field(
        description=f"How many guesses a round allows, 1 to {limits.MATCH_GUESSES.most}."
    )
    rounds: Rounds = Field(
        1, description=f"1 by default. Rounds times seats may be at most {limits.MAX_GAMES:,}."
    )
    seats: Seats | None = Field(
        None, description=f"How many open seats there are; {limits.DEFAULT_SEATS} by default."
    )
    players: Roster | None = Field(
        None, description="Instead of `seats`: a roster, which nobody else can join."
    )
    same_patterns: Annotated[bool, BeforeValidator(limits.SAME_PATTERNS.read)] | None = Field(
        None,
        description="True: all face the same pattern in a round. False by default: each entrant "
        "has patterns of their own.",
    )
    show_replies: Annotated[bool, BeforeValidator(limits.SHOW_REPLIES.read)] = Field(
        False, description="False by default. True: the standings show each entrant's latest pegs."
    )
    time_limit_seconds: Annotated[int, whole_number(limits.TIME_LIMIT)] = Field(
        limits.DEFAULT_TIME_LIMIT_SECONDS,
        description="How long the match may last after its start; "
        f"{limits.DEFAULT_TIME_LIMIT_SECONDS // limits.DAY_SECONDS} days by default.",
    )
    idle_limit_seconds: Annotated[int, whole_number(limits.IDLE_LIMIT)] | None = Field(
        None,
        description="The match ends after this long without activity: a join, a request for a "
        "round, a guess, a resignation or a withdrawal. The limit runs only once there are at "
        "least two entrants, and one has finished or half have withdrawn. Null: no such limit.",
    )
    duel: Annotated[bool, BeforeValidator(limits.DUEL.read)] = Field(
        False,
        description="False by default. True: two open seats and one round, and each entrant sets "
        "the pattern that the other must find.",
    )

    wait_for_owner: Annotated[bool, BeforeValidator(limits.WAIT_FOR_OWNER.read)] = Field(
        False,
        description="False by default. True: no round can be taken until the owner starts it.",
    )

    def settings(self) -> MatchSettings:
        own_fields = NewMatch.model_fields.keys() - RulesBody.model_fields.keys()
        return MatchSettings.choose(
            self.rules(), **{name: getattr(self, name) for name in own_fields}
        )


class NewEntrant(Body):
    player: PlayerName | None = Field(
        None,
        description="Your name in the standings, in any script. Required, unless you send the key "
        "of a player who has a name.",
    )
    pattern: PatternLetters | None = Field(
        None, description="In a duel, and only there: the pattern that your rival must find."
    )


class NewWithdrawal(Body):
    player: PlayerName | None = Field(None, description="With the owner's key: whom to withdraw.")


class NewRematch(Body):
    open: OpenSeats = Field(
        False,
        description="False by default. True: as many open seats, and no roster, so only those who "
        "join are in it. The rematch of a duel is always open.",
    )


class NewRound(Body):
    round: RoundNumber | None = Field(
        None, description="The round that you mean, so that a retry cannot take the next one."
    )


class Entrant(BaseModel):
    player: str
    entrant_key: str = Field(description="The key for taking rounds. It is shown only this once.")


class Seat(BaseModel):
    player: str | None = Field(description="The caller's name in the match. Null without a seat.")
    is_owner: bool
    game_id: str | None = Field(description="The latest round that the caller has taken, if any.")
    pattern: str | None = Field(description="In a duel: the one that the caller set.")

    @classmethod
    def of(cls, part: "Part") -> Self:
        entrant = part.entrant
        return cls(
            player=entrant.player if entrant else None,
            is_owner=part.is_owner,
            game_id=part.game_id,
            pattern=entrant.pattern if entrant else None,
        )


class Reply(BaseModel):
    correct_letters: int = Field(description=TOTAL)
    letters_in_correct_place: int = Field(description=IN_PLACE)
    letters_elsewhere: int = Field(description=ELSEWHERE)


class MatchStanding(BaseModel):
    rank: int = Field(
        description="By `score`, then by `duration_seconds`, with removed entrants last. "
        "Tied entrants share a rank."
    )
    player: str
    state: EntrantState = Field(
        description="`waiting`: has taken no round. `cut_off`: the match ended before they did."
    )
    removed: bool = Field(description="Whether the owner removed them. If so, they cannot win.")
    score: int = Field(
        description="The turns of each solved round, and `max_guesses` + 1 for every other."
    )
    solved: int
    rounds_ended: int
    turns: int = Field(description="Played so far, in all rounds.")
    duration_seconds: float = Field(description="The total time taken by the solved rounds.")
    replies: list[Reply] | None = Field(
        description=f"With `show_replies`: the last {SHOWN_REPLIES} of the latest round."
    )


class SeriesLine(BaseModel):
    player: str
    wins: int


class MatchStatus(StrEnum):
    IN_PROGRESS = "in_progress"
    ENDED = "ended"


class Match(RulesResponse):
    max_guesses: int
    rounds: int
    seats: int
    players: list[str] | None = Field(description="The roster, or null if anyone may take a seat.")
    same_patterns: bool
    show_replies: bool
    time_limit_seconds: int
    idle_limit_seconds: int | None
    duel: bool
    wait_for_owner: bool
    status: MatchStatus
    started: bool = Field(description="False until the owner starts a match that waits for that.")
    idle_limit_running: bool = Field(description="If true, each move postpones `ends_at`.")
    owner_only_watches: bool = Field(
        description="True if someone has joined, and the owner is a player without a seat. "
        "If such an owner ends the match early, it still has `winners`."
    )
    created_at: datetime
    ends_at: datetime = Field(
        description="The deadline: the time limit, or sooner while the idle limit runs."
    )
    time_limit_at: datetime = Field(description="No move postpones `ends_at` beyond this.")
    ended_at: datetime | None
    end_reason: EndReason | None = Field(
        description="Null until the end, and for a match that a release before 2.0.0 ended."
    )
    winners: list[str] = Field(
        description="After the end: the entrants of rank 1, if they solved a round. It is empty if "
        "the owner removed the entrant with the best result. Unless `owner_only_watches` is true, "
        "it is also empty if the owner ended the match while someone was unfinished, or removed "
        "all the other entrants before they had finished."
    )
    series: list[SeriesLine] = Field(
        description="The wins of each entrant and each earlier winner, over this match and the "
        "matches before it. Most wins first."
    )
    rematch_id: str | None
    standings: list[MatchStanding]

    @classmethod
    def of(cls, view: "MatchView", **more: Any) -> Self:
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
            "idle_limit_seconds": settings.idle_limit_seconds,
            "duel": settings.duel,
            "wait_for_owner": settings.wait_for_owner,
            "started": match.progress.has_started,
            "idle_limit_running": match.progress.idle_limit_runs,
            "owner_only_watches": match.owner_only_watches,
            "status": MatchStatus.IN_PROGRESS if ended_at is None else MatchStatus.ENDED,
            "created_at": moment(match.progress.created_at),
            "ends_at": moment(match.progress.ends_at),
            "time_limit_at": moment(match.progress.time_limit_at),
            "ended_at": None if ended_at is None else moment(ended_at),
            "end_reason": match.progress.end_reason,
            "winners": [entrant.player for entrant in view.winners],
            "series": view.series,
            "rematch_id": match.rematch_id,
            "standings": view.standings,
        }
        return cls.model_validate(fields | more, from_attributes=True)


class OwnedMatch(Match):
    owner_key: str = Field(
        description="Starts, ends or deletes the match. It is shown only this once."
    )
    entrants: list[Entrant] | None = Field(description="With `players`: the key of each.")


class ExportedGame(BaseModel):
    player: str
    round: int
    status: Status
    pattern: str
    guesses: list[Guess]
    created_at: datetime
    ended_at: datetime


class ExportedGames(BaseModel):
    games: list[ExportedGame] = Field(
        description=f"By round, then by seat: up to {PAGE_GAMES}, with {PAGE_GUESSES:,} guesses."
    )
    next: int | None = Field(description="Send it as `after` for the next page. Null on the last.")

    @classmethod
    def of(cls, page: "Page") -> Self:
        games = [
            {
                "player": game.player,
                "round": game.round and game.round.number,
                "status": game.status,
                "pattern": game.reveal()[0],
                "guesses": Guess.of_turns(turns),
                "created_at": moment(game.created_at),
                "ended_at": moment(game.changed_at),
            }
            for game, turns in page.games
        ]
        return cls.model_validate({"games": games, "next": page.next})
