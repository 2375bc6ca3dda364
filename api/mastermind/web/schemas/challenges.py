"""Challenges and their results."""

import datetime
from typing import Any, Self

from pydantic import BaseModel, Field

from mastermind.domain import challenge as domain
from mastermind.domain.game import Status
from mastermind.web.schemas.fields import PlayerName
from mastermind.web.schemas.games import Body, SecretResponse, secret_fields


class NewPlayer(Body):
    player: PlayerName | None = Field(
        None, description="A name for the scoreboard, in any script. The daily puzzle ignores it."
    )


class NameToWithdraw(Body):
    player: PlayerName = Field(description="The name to take out, in any case or spacing.")


class Challenge(SecretResponse):
    date: datetime.date | None = Field(description="Null unless it is a daily puzzle.")

    @classmethod
    def of(cls, challenge: domain.Challenge, **more: Any) -> Self:
        return cls(id=challenge.id, **secret_fields(challenge.secret), date=challenge.day, **more)


class OwnedChallenge(Challenge):
    owner_key: str = Field(description="Deletes the challenge. It is shown only this once.")


class Standing(BaseModel):
    rank: int
    player: str
    turns: int
    duration_seconds: float = Field(description="From the first guess to the last.")


class UnsolvedGame(BaseModel):
    player: str
    status: Status = Field(description="`lost` or `resigned`.")
    turns: int


class Results(BaseModel):
    played: int = Field(description="Games that have a guess, or were resigned without one.")
    solved: int
    lost: int
    resigned: int
    distribution: dict[str, int] = Field(
        title="Distribution", description="For each number of turns, the games solved in that many."
    )
    scoreboard: list[Standing] = Field(
        description=f"The best {domain.LISTED_GAMES} named games: by turns, then duration, then "
        "who finished first."
    )
    unsolved: list[UnsolvedGame] = Field(
        description=f"The first {domain.LISTED_GAMES} named games that were lost or resigned, "
        "even without a guess."
    )

    @classmethod
    def of(cls, results: domain.Results) -> Self:
        return cls(
            played=results.played,
            solved=sum(results.distribution.values()),
            lost=results.lost,
            resigned=results.resigned,
            distribution={str(turns): games for turns, games in results.distribution.items()},
            scoreboard=[
                Standing(rank=rank, **standing._asdict())
                for rank, standing in enumerate(results.scoreboard, 1)
            ],
            unsolved=[UnsolvedGame(**line._asdict()) for line in results.unsolved],
        )
