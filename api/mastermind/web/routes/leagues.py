"""A group's own daily puzzle, with a table."""

import datetime
from typing import Annotated

from fastapi import Path, Query, Request, Response
from pydantic import PlainValidator

from mastermind.domain import refusals
from mastermind.domain.challenge import read_date
from mastermind.domain.days import DEFAULT_TIME_ZONE
from mastermind.domain.league_standings import Period, read_period
from mastermind.domain.refusals import LeagueNotFound, NotOwner
from mastermind.service import leagues
from mastermind.web.costs import charge_storage, counts_as
from mastermind.web.reading.dependencies import (
    OptionalPlayerKey,
    OwnerKeys,
    PlayerKey,
    RunningService,
)
from mastermind.web.reading.forgiving import forgiving_router
from mastermind.web.reading.parameters import ExpectedEtags
from mastermind.web.responses.problems import PreconditionFailed, can_refuse
from mastermind.web.responses.standings import standings_response
from mastermind.web.responses.successes import check_if_match, created, json_response, no_content
from mastermind.web.schemas.games import Game
from mastermind.web.schemas.leagues import (
    League,
    LeagueWithdrawal,
    NewLeague,
    NewMember,
    OwnedLeague,
)

LeagueId = Annotated[str, Path(description="The league's id. Whoever has it can read and join.")]
WhichPeriod = Annotated[
    Period,
    PlainValidator(read_period, json_schema_input_type=Period),
    Query(description="The days that the table adds up. By default a week, from Monday."),
]
DayInPeriod = Annotated[
    datetime.date | None,
    PlainValidator(read_date, json_schema_input_type=datetime.date),
    Query(description="Any day in the period. Today by default."),
]
UNDER_OWN_NAME = NewMember(player=None)
ONESELF = LeagueWithdrawal(player=None)

router = forgiving_router("leagues")


@router.post("/leagues", status_code=201, response_model=OwnedLeague, summary="Set up a league")
async def create_league(
    request: Request, service: RunningService, key: OptionalPlayerKey, body: NewLeague
) -> Response:
    """Share the `id` and keep the `owner_key`. To play in it too, join like anyone else."""
    time_zone = body.time_zone or DEFAULT_TIME_ZONE
    view, owner_key = await leagues.create(service, body.rules(), body.name, time_zone, key)
    return created(request, f"/leagues/{view.league.id}", OwnedLeague.of(view, owner_key=owner_key))


@router.get(
    "/leagues/{id}",
    response_model=League,
    summary="Read a league and its table",
    openapi_extra=can_refuse(LeagueNotFound, refusals.InvalidRequest),
)
async def get_league(
    request: Request,
    service: RunningService,
    id: LeagueId,
    keys: OwnerKeys,
    period: WhichPeriod = Period.WEEK,
    date: DayInPeriod = None,
) -> Response:
    """Anyone may read it. Send your `Player-Key` to see the latest results.

    A day's results become public an hour after that day ends. Until then, only a member who has
    finished that day's game sees them.
    """
    return standings_response(
        request, League.of(await leagues.load(service, id, keys, period, date))
    )


@router.post(
    "/leagues/{id}/games",
    status_code=201,
    response_model=Game,
    responses={200: {"model": Game, "description": "Today's game was taken already."}},
    summary="Take today's game",
    openapi_extra=can_refuse(
        LeagueNotFound,
        refusals.RemovedFromLeague,
        refusals.LeagueFull,
        refusals.NameTaken,
        refusals.AlreadyPlayed,
    ),
)
async def take_league_game(
    request: Request,
    service: RunningService,
    id: LeagueId,
    key: PlayerKey,
    body: NewMember = UNDER_OWN_NAME,
) -> Response:
    """Joins the league if need be. Play the game like any other. Safe to repeat."""
    game, turns, is_new = await leagues.take_game(service, id, key, body.player)
    if is_new:  # it adds a member, that member's day and a statistic
        charge_storage(request.scope, game.player, rows=3)
    shown = Game.of(game, turns)
    return created(request, f"/games/{game.id}", shown) if is_new else json_response(shown)


@router.post(
    "/leagues/{id}/withdraw",
    response_model=League,
    summary="Withdraw from a league",
    openapi_extra=can_refuse(
        LeagueNotFound, refusals.NotEntrant, NotOwner, refusals.EntrantNotFound
    ),
)
async def withdraw_from_league(
    request: Request,
    service: RunningService,
    id: LeagueId,
    keys: OwnerKeys,
    body: LeagueWithdrawal = ONESELF,
) -> Response:
    """A member who leaves stays in the table, and can come back. Safe to repeat.

    If the owner names a member, that member is removed from the table, and cannot join again with
    the same `Player-Key`.
    """
    return standings_response(
        request, League.of(await leagues.withdraw(service, id, keys, body.player))
    )


@router.delete(
    "/leagues/{id}",
    status_code=204,
    response_class=Response,
    summary="Delete a league",
    openapi_extra=can_refuse(LeagueNotFound, NotOwner, PreconditionFailed),
    dependencies=[counts_as(20)],
)
async def delete_league(
    service: RunningService, id: LeagueId, keys: OwnerKeys, expected: ExpectedEtags = None
) -> Response:
    """Removes it with its games and its table. Its members' own statistics stay."""
    await leagues.remove(service, id, keys, lambda: check_if_match(expected, etag=None))
    return no_content()
