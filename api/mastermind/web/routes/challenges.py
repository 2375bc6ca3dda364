"""Playing the same pattern as others."""

from fastapi import APIRouter, Request, Response

from mastermind.domain.refusals import ChallengeNotFound, InvalidRequest, NotOwner
from mastermind.service import challenges
from mastermind.web.fields import Authorization, ChallengeId, Day
from mastermind.web.problems import can_refuse
from mastermind.web.route import ForgivingRoute, created
from mastermind.web.routes.games import BAD_LETTERS
from mastermind.web.schemas.challenges import Challenge, NewPlayer, OwnedChallenge, Results
from mastermind.web.schemas.games import Game, NewGame

ANONYMOUS = NewPlayer(player=None)

router = APIRouter(route_class=ForgivingRoute, tags=["challenges"])


@router.post(
    "/challenges",
    status_code=201,
    response_model=OwnedChallenge,
    summary="Set a challenge",
    openapi_extra=can_refuse(*BAD_LETTERS),
)
async def create_challenge(request: Request, body: NewGame) -> Response:
    """One pattern for many players. Share the `id` and keep the `owner_key`."""
    challenge, owner_key = await challenges.create(request.app.state.store, body.puzzle())
    reply = OwnedChallenge.of(challenge, owner_key=owner_key)
    return created(request, f"/challenges/{challenge.id}", reply)


@router.get(
    "/challenges/{id}", summary="Read a challenge", openapi_extra=can_refuse(ChallengeNotFound)
)
async def get_challenge(request: Request, id: ChallengeId) -> Challenge:
    """Its settings and commitment, never its pattern."""
    return Challenge.of(await challenges.load(request.app.state.store, id))


@router.post(
    "/challenges/{id}/games",
    status_code=201,
    response_model=Game,
    summary="Play a challenge",
    openapi_extra=can_refuse(ChallengeNotFound),
)
async def join_challenge(
    request: Request, id: ChallengeId, body: NewPlayer = ANONYMOUS
) -> Response:
    """Starts a game of your own on the challenge's pattern. Play it like any other."""
    game = await challenges.join(request.app.state.store, id, body.player)
    return created(request, f"/games/{game.id}", Game.of(game))


@router.get(
    "/challenges/{id}/results",
    summary="Compare results",
    openapi_extra=can_refuse(ChallengeNotFound),
)
async def get_results(request: Request, id: ChallengeId) -> Results:
    """Results run on trust: anyone can ask the coach, or resign and start again."""
    return Results.of(await challenges.load_results(request.app.state.store, id))


@router.delete(
    "/challenges/{id}",
    status_code=204,
    response_class=Response,
    summary="Delete a challenge",
    openapi_extra=can_refuse(ChallengeNotFound, NotOwner) | {"security": [{"owner_key": []}]},
)
async def delete_challenge(
    request: Request, id: ChallengeId, authorization: Authorization = ""
) -> None:
    """Removes it with its games and their names."""
    scheme, _, key = authorization.partition(" ")
    owner_key = key.strip() if scheme.lower() == "bearer" else None
    await challenges.remove(request.app.state.store, id, owner_key)


@router.get("/daily", summary="Get today's puzzle")
async def get_daily(request: Request) -> Challenge:
    """The challenge of today in UTC: 6 letters, length 4, 10 guesses, and no names."""
    return Challenge.of(await challenges.daily(request.app.state.store))


# As a path, so that 03/07/2026 gets here and is told which form to use.
@router.get(
    "/daily/{date:path}",
    summary="Get a day's puzzle",
    openapi_extra=can_refuse(ChallengeNotFound, InvalidRequest),
)
async def get_daily_by_date(request: Request, date: Day) -> Challenge:
    """Ask by the player's own calendar, so that the puzzle changes at their midnight."""
    return Challenge.of(await challenges.daily(request.app.state.store, date))
