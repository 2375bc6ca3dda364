"""Playing the same pattern as others."""

from fastapi import Request, Response

from mastermind.domain.challenge import DAILY_RULES
from mastermind.domain.refusals import (
    AlreadyPlayed,
    ChallengeNotFound,
    InvalidRequest,
    NameTaken,
    NotOwner,
    TooManyStreams,
)
from mastermind.service import challenges
from mastermind.web.costs import charge_storage, charge_work, counts_as
from mastermind.web.reading.dependencies import OptionalPlayerKey, OwnerKeys, RunningService
from mastermind.web.reading.forgiving import forgiving_router
from mastermind.web.reading.parameters import ChallengeId, Day, ExpectedEtags
from mastermind.web.responses import streams
from mastermind.web.responses.histories import history_response
from mastermind.web.responses.problems import PreconditionFailed, can_refuse
from mastermind.web.responses.successes import check_if_match, created, json_response, no_content
from mastermind.web.routes.games import BAD_LETTERS
from mastermind.web.schemas.challenges import (
    Challenge,
    NameToWithdraw,
    NewPlayer,
    OwnedChallenge,
    Results,
)
from mastermind.web.schemas.games import Game, NewGame

ANONYMOUS = NewPlayer(player=None)
NAMES_PER_REQUEST = 25  # comparing this many names takes about as long as an ordinary request

router = forgiving_router("challenges")


@router.post(
    "/challenges",
    status_code=201,
    response_model=OwnedChallenge,
    summary="Set a challenge",
    openapi_extra=can_refuse(*BAD_LETTERS),
)
async def create_challenge(
    request: Request, service: RunningService, body: NewGame, player_key: OptionalPlayerKey
) -> Response:
    """One pattern for many players. Share the `id` and keep the `owner_key`."""
    challenge, owner_key = await challenges.create(service, body.secret(), player_key)
    shown = OwnedChallenge.of(challenge, owner_key=owner_key)
    return created(request, f"/challenges/{challenge.id}", shown)


@router.get(
    "/challenges/{id}",
    response_model=Challenge,
    summary="Read a challenge",
    openapi_extra=can_refuse(ChallengeNotFound),
)
async def get_challenge(service: RunningService, id: ChallengeId) -> Response:
    """Its settings and commitment, never its pattern."""
    return json_response(Challenge.of(await challenges.load(service, id)))


@router.post(
    "/challenges/{id}/games",
    status_code=201,
    response_model=Game,
    responses={200: {"model": Game, "description": "The player has joined already."}},
    summary="Play a challenge",
    openapi_extra=can_refuse(ChallengeNotFound, AlreadyPlayed, NameTaken),
)
async def join_challenge(
    request: Request,
    service: RunningService,
    id: ChallengeId,
    player_key: OptionalPlayerKey,
    body: NewPlayer = ANONYMOUS,
) -> Response:
    """Starts a game of your own on the challenge's pattern. Play it like any other.

    A player gets only one game in a challenge. Joining again returns that game, even if it is over.
    """
    game, turns, is_new = await challenges.join(service, id, body.player, player_key)
    if is_new:
        # Charge for the game's line in the results and, for a player, an attempt and a statistic.
        charge_storage(request.scope, game.player, game.player, rows=3 if player_key else 1)
        return created(request, f"/games/{game.id}", Game.of(game))
    return history_response(service, game, Game.of(game, turns))


@router.get(
    "/challenges/{id}/results",
    response_model=Results,
    summary="Compare results",
    openapi_extra=can_refuse(ChallengeNotFound),
)
async def get_results(service: RunningService, id: ChallengeId) -> Response:
    """Results rely on honesty: anyone can ask the coach, or resign and start again."""
    return json_response(Results.of(await challenges.load_results(service, id)))


@router.get(
    "/challenges/{id}/events",
    response_class=Response,
    responses=streams.OPENAPI_RESPONSES,
    summary="Watch results live",
    openapi_extra=can_refuse(ChallengeNotFound, TooManyStreams),
)
async def watch_results(service: RunningService, id: ChallengeId) -> Response:
    """Server-sent events: the whole results at once, and again after each change."""
    return streams.EventStream(service, streams.ChallengeResults(service), id)


@router.post(
    "/challenges/{id}/withdraw",
    response_model=Results,
    summary="Withdraw a name",
    openapi_extra=can_refuse(ChallengeNotFound, NotOwner),
    dependencies=[counts_as(150)],
)
async def withdraw_from_challenge(
    request: Request,
    service: RunningService,
    id: ChallengeId,
    keys: OwnerKeys,
    body: NameToWithdraw,
) -> Response:
    """Removes that name's lines. Its games and the counts stay. Safe to repeat."""
    results = Results.of(await challenges.withdraw(service, id, keys, body.player))
    charge_work(request.scope, requests=results.played // NAMES_PER_REQUEST)
    return json_response(results)


@router.delete(
    "/challenges/{id}",
    status_code=204,
    response_class=Response,
    summary="Delete a challenge",
    openapi_extra=can_refuse(ChallengeNotFound, NotOwner, PreconditionFailed),
    dependencies=[counts_as(10)],
)
async def delete_challenge(
    service: RunningService, id: ChallengeId, keys: OwnerKeys, expected: ExpectedEtags = None
) -> Response:
    """Removes it with its games and their names."""
    await challenges.remove(service, id, keys, lambda: check_if_match(expected, etag=None))
    return no_content()


@router.get(
    "/daily",
    response_model=Challenge,
    summary="Get today's puzzle",
    description=f"The challenge of today in UTC: {DAILY_RULES.board.number_of_letters} letters, "
    f"length {DAILY_RULES.board.pattern_length}, {DAILY_RULES.max_guesses} guesses, and no names.",
)
async def get_daily(service: RunningService) -> Response:
    return json_response(Challenge.of(await challenges.daily(service)))


# The date may hold slashes, so that 03/07/2026 gets here and is told which form to use.
@router.get(
    "/daily/{date:path}",
    response_model=Challenge,
    summary="Get a day's puzzle",
    openapi_extra=can_refuse(ChallengeNotFound, InvalidRequest),
)
async def get_daily_by_date(service: RunningService, date: Day) -> Response:
    """Send the player's local date, so that the puzzle changes at their midnight."""
    return json_response(Challenge.of(await challenges.daily(service, date)))
