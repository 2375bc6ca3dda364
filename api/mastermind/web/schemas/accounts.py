"""Players, their keys, and the lists of what belongs to them."""

import datetime
from typing import TYPE_CHECKING, Annotated, Any, Self
from zlib import crc32

from pydantic import BaseModel, Field, PlainValidator, WithJsonSchema, model_validator

from mastermind.domain.account import PLAYER_KEY, Account, read_player_key
from mastermind.domain.days import DEFAULT_TIME_ZONE
from mastermind.domain.game import GameState
from mastermind.domain.refusals import InvalidRequest
from mastermind.web.schemas.challenges import Challenge
from mastermind.web.schemas.fields import PlayerName, TimeZone
from mastermind.web.schemas.games import Body, GameFields, RulesResponse, game_fields, moment
from mastermind.web.schemas.leagues import LeagueSettings, league_fields
from mastermind.web.schemas.matches import MatchStatus

if TYPE_CHECKING:
    from mastermind.service.belongings import Contests as OwnContests
    from mastermind.storage.records.belongings import GamePage, OwnChallenge, OwnLeague, OwnMatch

ChosenKey = Annotated[
    str,
    PlainValidator(read_player_key),
    WithJsonSchema({"type": "string", "pattern": f"^{PLAYER_KEY.pattern}$"}),
]
Next = Annotated[
    str | None, Field(description="Send it as `after` for the next page. Null on the last.")
]
NAME = "The default for `player` when joining a challenge, a match or a league."
TIME_ZONE = "An IANA name, such as `Europe/Paris`. The streak counts the days of this zone."


def cursor_of(position: int) -> str:
    """Return a page's `next`. Its checksum keeps a damaged one from giving the wrong page."""
    return f"{position}-{crc32(str(position).encode()):08x}"


def read_cursor(typed: str) -> int:
    digits = typed.partition("-")[0]
    is_number = digits.isascii() and digits.isdigit() and len(digits) <= 18
    if is_number and typed == cursor_of(int(digits)):
        return int(digits)
    raise InvalidRequest('The value of after is damaged; send the "next" of the page before.')


class Registration(Body):
    name: PlayerName | None = Field(None, description=NAME)
    time_zone: TimeZone | None = Field(None, description=f"{TIME_ZONE} Null: {DEFAULT_TIME_ZONE}.")
    player_key: ChosenKey | None = Field(
        None, description="A key of your own, if you do not send it as the header `Player-Key`."
    )


class PlayerChange(Body):
    """A field that is left out stays as it is."""

    name: PlayerName | None = Field(None, description=f"{NAME} Null removes it.")
    time_zone: TimeZone | None = Field(None, description=f"{TIME_ZONE} Null: {DEFAULT_TIME_ZONE}.")

    def changes(self) -> dict[str, Any]:
        values = {"name": self.name, "time_zone": self.time_zone or DEFAULT_TIME_ZONE}
        return {field: values[field] for field in self.model_fields_set}


class Merge(Body):
    player_key: ChosenKey = Field(description="A key of the other player.")


class NewKey(Body):
    player_key: ChosenKey | None = Field(
        None, description="A key that you chose, so that a lost response cannot lock you out."
    )


class Adoption(Body):
    """Give one of the three ids."""

    game_id: str | None = None
    challenge_id: str | None = None
    match_id: str | None = None
    key: str | None = Field(
        None, description="With a challenge, its `owner_key`; with a match, either of its keys."
    )

    @model_validator(mode="after")
    def check_ids(self) -> Self:
        if [self.game_id, self.challenge_id, self.match_id].count(None) != 2:
            raise InvalidRequest("Give exactly one of game_id, challenge_id and match_id.")
        if (self.key is None) != (self.game_id is not None):
            raise InvalidRequest("Give a key with a challenge or a match, but not a game.", "key")
        return self


class Player(BaseModel):
    name: str | None = Field(description=NAME)
    time_zone: str = Field(description=TIME_ZONE)

    @classmethod
    def of(cls, account: Account) -> Self:
        return cls(name=account.name, time_zone=account.time_zone)


class PlayerKey(BaseModel):
    player_key: str = Field(description="Send it as the header `Player-Key`, and keep it secret.")


class PlayerWithKey(Player, PlayerKey):
    """The key comes first, so that a shell script can cut it out."""

    @classmethod
    def of_key(cls, key: str, account: Account) -> Self:
        return cls(player_key=key, name=account.name, time_zone=account.time_zone)


class KeyInCookie(BaseModel):
    player_key: str | None = Field(description="Null if the cookie holds no player's key.")


class ListedGame(GameFields):
    turns: int = Field(description="How many guesses it has.")

    @classmethod
    def of(cls, game: GameState) -> Self:
        return cls(**game_fields(game), turns=game.turns)


class GameList(BaseModel):
    games: list[ListedGame] = Field(description="Newest first.")
    next: Next

    @classmethod
    def of(cls, page: "GamePage") -> Self:
        after = None if page.last_number is None else cursor_of(page.last_number)
        return cls(games=[ListedGame.of(game) for game in page.games], next=after)


class ListedChallenge(Challenge):
    created_at: datetime.datetime
    is_owner: bool
    game_id: str | None = Field(description="The player's game in it. Null until they join.")

    @classmethod
    def of_own(cls, own: "OwnChallenge") -> Self:
        created_at = moment(own.challenge.created_at)
        return cls.of(
            own.challenge, created_at=created_at, is_owner=own.is_owner, game_id=own.game_id
        )


class ListedMatch(RulesResponse):
    status: MatchStatus
    seats: int
    rounds: int
    duel: bool
    created_at: datetime.datetime
    rematch_id: str | None
    is_owner: bool
    player: str | None = Field(description="The name on the player's seat. Null without one.")

    @classmethod
    def of(cls, own: "OwnMatch") -> Self:
        match, settings = own.match, own.match.settings
        return cls(
            id=match.id,
            **dict[str, Any](settings.rules.settings()),
            status=MatchStatus.ENDED if match.progress.is_over else MatchStatus.IN_PROGRESS,
            seats=settings.seats,
            rounds=settings.rounds,
            duel=settings.duel,
            created_at=moment(match.progress.created_at),
            rematch_id=match.rematch_id,
            is_owner=own.is_owner,
            player=own.player,
        )


class ListedLeague(LeagueSettings):
    @classmethod
    def of(cls, own: "OwnLeague") -> Self:
        return cls(**league_fields(own.league), is_owner=own.is_owner, player=own.player)


class Contests(BaseModel):
    """What the player owns or plays in, latest first."""

    challenges: list[ListedChallenge]
    matches: list[ListedMatch]
    leagues: list[ListedLeague]
    next: Next

    @classmethod
    def of(cls, contests: "OwnContests", listed_so_far: int) -> Self:
        return cls(
            challenges=[ListedChallenge.of_own(own) for own in contests.challenges],
            matches=[ListedMatch.of(own) for own in contests.matches],
            leagues=[ListedLeague.of(own) for own in contests.leagues],
            next=cursor_of(listed_so_far) if contests.has_more else None,
        )
