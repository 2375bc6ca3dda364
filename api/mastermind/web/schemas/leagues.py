"""Leagues and their tables."""

import datetime
from typing import TYPE_CHECKING, Annotated, Any, Self

from pydantic import BaseModel, Field, PlainValidator, WithJsonSchema

from mastermind.domain import league as domain
from mastermind.domain.days import DEFAULT_TIME_ZONE
from mastermind.domain.league_standings import DayState, Period
from mastermind.domain.names import read_league_name
from mastermind.web.schemas.fields import NAME_SCHEMA, PlayerName, TimeZone, whole_number
from mastermind.web.schemas.games import Body, RulesBody, RulesResponse, moment

if TYPE_CHECKING:
    from mastermind.service.leagues import LeagueView

LeagueName = Annotated[str, PlainValidator(read_league_name), WithJsonSchema(NAME_SCHEMA)]
TIME_ZONE = "An IANA name, such as `Europe/Paris`. The pattern changes at midnight there."


class NewLeague(RulesBody):
    max_guesses: Annotated[int, whole_number(domain.LEAGUE_GUESSES)] = Field(
        domain.DEFAULT_GUESSES,
        description=f"How many guesses a game allows, 1 to {domain.LEAGUE_GUESSES.most}; "
        f"{domain.DEFAULT_GUESSES} by default.",
    )
    name: LeagueName | None = Field(None, description="What the group calls it, in any script.")
    time_zone: TimeZone | None = Field(None, description=f"{TIME_ZONE} Null: {DEFAULT_TIME_ZONE}.")


class NewMember(Body):
    player: PlayerName | None = Field(
        None,
        description="Your name in the table, which is set when you first join. "
        "Null: the player's `name`.",
    )


class LeagueWithdrawal(Body):
    player: PlayerName | None = Field(None, description="For the owner: whom to remove.")


class LeagueStanding(BaseModel):
    rank: int = Field(description="By `points`. Tied members share a rank.")
    player: str
    points: int = Field(description="A solved game earns `max_guesses` + 1, minus its turns.")
    played: int = Field(description="Games that have ended, or can no longer earn points.")
    solved: int
    mean_turns: float | None = Field(description="Of the solved games. Null if there is none.")
    streak_days: int = Field(description="The present run of solved days, whatever the period.")
    today: DayState = Field(description="`waiting`: has not taken today's game.")
    left: bool = Field(description="Whether they have left the league.")


class LeagueSettings(RulesResponse):
    max_guesses: int
    name: str | None
    time_zone: str = Field(description=TIME_ZONE)
    created_at: datetime.datetime
    is_owner: bool = Field(description="Whether the caller owns the league.")
    player: str | None = Field(description="The caller's name in the table. Null without one.")


def league_fields(league: domain.League) -> dict[str, Any]:
    return {
        "id": league.id,
        **league.rules.settings(),
        "name": league.name,
        "time_zone": league.time_zone,
        "created_at": moment(league.created_at),
    }


class League(LeagueSettings):
    today: datetime.date = Field(description="In the league's time zone.")
    next_day_at: datetime.datetime = Field(description="When the next game can be taken.")
    game_id: str | None = Field(description="The caller's game of today. Null until it is taken.")
    period: Period
    first_day: datetime.date
    last_day: datetime.date
    sealed_days: list[datetime.date] = Field(
        description="Days whose results are hidden from the caller, and left out of every figure. "
        "These days can still earn points, and the caller has not finished their game."
    )
    standings: list[LeagueStanding]

    @classmethod
    def of(cls, view: "LeagueView", **more: Any) -> Self:
        date_of, calendar = datetime.date.fromordinal, view.calendar
        fields = league_fields(view.league) | {
            "is_owner": view.is_owner,
            "player": view.player,
            "today": date_of(calendar.today),
            "next_day_at": moment(view.league.end_of(date_of(calendar.today))),
            "game_id": view.game_id,
            "period": view.period,
            "first_day": date_of(calendar.first_day),
            "last_day": date_of(calendar.last_day),
            "sealed_days": [date_of(day) for day in view.sealed_days],
            "standings": view.standings,
        }
        return cls.model_validate(fields | more, from_attributes=True)


class OwnedLeague(League):
    owner_key: str = Field(
        description="Removes members, or deletes the league. It is shown only this once."
    )
