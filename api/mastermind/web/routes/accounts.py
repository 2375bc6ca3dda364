"""Players: registering, their keys, and what belongs to them."""

from typing import Annotated

from fastapi import Query, Request, Response
from pydantic import PlainValidator

from mastermind.domain import refusals
from mastermind.domain.account import PLAYER_KEY_HEADER, read_player_key
from mastermind.domain.days import DEFAULT_TIME_ZONE
from mastermind.domain.game import Status
from mastermind.domain.ids import new_id
from mastermind.domain.reading import Bounds
from mastermind.domain.refusals import InvalidRequest, UnknownPlayer
from mastermind.service import accounts, belongings
from mastermind.web.costs import counts_as
from mastermind.web.reading.dependencies import OptionalPlayerKey, PlayerKey, RunningService
from mastermind.web.reading.forgiving import forgiving_router
from mastermind.web.responses.problems import can_refuse
from mastermind.web.responses.successes import created, json_response, no_content
from mastermind.web.routes.cookie import clearing_cookie
from mastermind.web.schemas.accounts import (
    Adoption,
    Contests,
    GameList,
    Merge,
    NewKey,
    Player,
    PlayerChange,
    PlayerWithKey,
    Registration,
    read_cursor,
)
from mastermind.web.schemas.fields import whole_number

DEFAULT_LIMIT = 50
Limit = Annotated[
    int,
    whole_number(Bounds("limit", 1, 200)),
    Query(description=f"The most items in a list. {DEFAULT_LIMIT} by default."),
]
After = Annotated[
    int | None,
    PlainValidator(read_cursor, json_schema_input_type=str),
    Query(description="The `next` of the page before."),
]
WithStatus = Annotated[Status | None, Query(description="Only the games with this status.")]
NAMELESS = Registration(name=None, time_zone=None, player_key=None)
DRAWN = NewKey(player_key=None)

router = forgiving_router("players")
# These calls also accept a key that no player has.
open_router = forgiving_router("players", refuses_unknown_players=False)


@open_router.post(
    "/players",
    status_code=201,
    response_model=PlayerWithKey,
    responses={200: {"model": PlayerWithKey, "description": "The key was registered already."}},
    summary="Register a player",
)
async def register_player(
    request: Request, service: RunningService, key: OptionalPlayerKey, body: Registration = NAMELESS
) -> Response:
    """Returns a new `player_key`, or registers a key that you chose. That is safe to repeat."""
    if key is not None and body.player_key not in (None, key):
        raise InvalidRequest("The header and the body have different keys; send one.", "player_key")
    key = (
        read_player_key(key, PLAYER_KEY_HEADER) if key is not None else body.player_key or new_id()
    )
    time_zone = body.time_zone or DEFAULT_TIME_ZONE
    account, is_new = await accounts.register(service, key, body.name, time_zone)
    player = PlayerWithKey.of_key(key, account)
    return created(request, "/me", player) if is_new else json_response(player)


@router.get("/me", response_model=Player, summary="Read the player")
async def get_player(service: RunningService, key: PlayerKey) -> Response:
    """Returns the player's name and time zone."""
    return json_response(Player.of(await accounts.load(service, key)))


@router.patch("/me", response_model=Player, summary="Change the name or time zone")
async def change_player(service: RunningService, key: PlayerKey, body: PlayerChange) -> Response:
    """Contests that the player has joined keep the old name, and ended games keep their day."""
    return json_response(Player.of(await accounts.change(service, key, body.changes())))


@open_router.delete(
    "/me",
    status_code=204,
    response_class=Response,
    summary="Erase the player",
    openapi_extra=can_refuse(UnknownPlayer),
    dependencies=[counts_as(10)],
)
async def erase_player(request: Request, service: RunningService, key: PlayerKey) -> Response:
    """Removes their games, statistics and memberships, and their name wherever it is shown.

    Contests that they own stay, and their `owner_key` still works. Safe to repeat: an unknown key
    gets 204 too.
    """
    await accounts.erase(service, key)
    return clearing_cookie(request, no_content())


@router.get(
    "/me/games",
    response_model=GameList,
    summary="List the player's games",
    openapi_extra=can_refuse(InvalidRequest),
)
async def list_games(
    service: RunningService,
    key: PlayerKey,
    status: WithStatus = None,
    limit: Limit = DEFAULT_LIMIT,
    after: After = None,
) -> Response:
    """Newest first, without their guesses."""
    return json_response(
        GameList.of(await belongings.list_games(service, key, status, after, limit))
    )


@router.get(
    "/me/contests",
    response_model=Contests,
    summary="List the player's contests",
    openapi_extra=can_refuse(InvalidRequest),
)
async def list_contests(
    service: RunningService, key: PlayerKey, limit: Limit = DEFAULT_LIMIT, after: After = None
) -> Response:
    """The challenges, matches and leagues that the player owns or plays in, latest first."""
    skipped = after or 0
    contests = await belongings.list_contests(service, key, skipped, limit)
    return json_response(Contests.of(contests, listed_so_far=skipped + limit))


@router.post(
    "/me/adopt",
    status_code=204,
    response_class=Response,
    summary="Adopt a game or a contest",
    openapi_extra=can_refuse(
        refusals.GameNotFound,
        refusals.ChallengeNotFound,
        refusals.MatchNotFound,
        refusals.NotOwner,
        refusals.NotEntrant,
        refusals.PartOfMatch,
    ),
)
async def adopt(service: RunningService, key: PlayerKey, body: Adoption) -> Response:
    """Gives the player a game, a seat, a match or a challenge that has no player yet."""
    if body.game_id is not None:
        await belongings.adopt_game(service, key, body.game_id)
    elif body.challenge_id is not None:
        await belongings.adopt_challenge(service, key, body.challenge_id, body.key or "")
    elif body.match_id is not None:
        await belongings.adopt_match(service, key, body.match_id, body.key or "")
    return no_content()


@router.post(
    "/me/merge",
    response_model=Player,
    summary="Merge another player into this one",
    dependencies=[counts_as(10)],
)
async def merge_players(service: RunningService, key: PlayerKey, body: Merge) -> Response:
    """Both keys then belong to one player, with the caller's name and time zone. Safe to repeat."""
    return json_response(Player.of(await accounts.merge(service, key, body.player_key)))


@router.post(
    "/me/key",
    response_model=PlayerWithKey,
    summary="Replace the player's keys",
    openapi_extra=can_refuse(refusals.KeyTaken),
)
async def replace_player_key(
    service: RunningService, key: PlayerKey, body: NewKey = DRAWN
) -> Response:
    """Gives a new `player_key`, and revokes all others, which signs out every other device."""
    new_key = body.player_key or new_id()
    account = await accounts.replace_keys(service, key, new_key)
    return json_response(PlayerWithKey.of_key(new_key, account))
