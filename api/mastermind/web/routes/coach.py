"""Help from the coach, which gets a game's settings and history, and never its pattern.

The routes in this file have a separate, lower rate limit.
"""

import asyncio
from collections.abc import Awaitable

from fastapi import Request, Response

from mastermind.coach.answers import Hint, Remaining, Review
from mastermind.coach.explaining.answers import LARGEST_PUZZLE_BOARD, Explanation
from mastermind.coach.puzzles.answers import Puzzle
from mastermind.domain import refusals
from mastermind.service import coaching
from mastermind.web.middleware.client_address import client_of
from mastermind.web.reading.body import wait_for_disconnect
from mastermind.web.reading.dependencies import RunningService
from mastermind.web.reading.forgiving import forgiving_router
from mastermind.web.reading.parameters import GameId, ListedPatterns
from mastermind.web.responses.problems import CLIENT_LEFT_STATUS, can_refuse
from mastermind.web.responses.successes import json_response
from mastermind.web.routes.games import BAD_LETTERS
from mastermind.web.schemas.coach import NewPuzzle, Position

BAD_HISTORY = (*BAD_LETTERS, refusals.InconsistentGuess, refusals.ContradictoryFeedback)

router = forgiving_router("coach")


async def respond_with(answer: Awaitable[object], request: Request) -> Response:
    """Wait for the coach's answer, unless the client hangs up first, which drops its question."""

    async def give_up_when_client_leaves() -> None:
        await wait_for_disconnect(request.receive)
        deadline.reschedule(0)

    watching = asyncio.create_task(give_up_when_client_leaves())
    try:
        async with asyncio.timeout(None) as deadline:
            return json_response(await answer)
    except TimeoutError:
        return Response(status_code=CLIENT_LEFT_STATUS)
    finally:
        watching.cancel()


@router.get(
    "/games/{id}/remaining",
    response_model=Remaining,
    summary="Count what remains",
    openapi_extra=can_refuse(
        refusals.GameNotFound,
        refusals.MatchInProgress,
        refusals.GameInProgress,
        refusals.InvalidRequest,
    ),
)
async def get_remaining(
    request: Request, service: RunningService, id: GameId, listed: ListedPatterns = 0
) -> Response:
    """Exact on every board of up to 10 million patterns, and wherever else that is cheap."""
    answer = coaching.remaining_in_game(service, client_of(request.scope), id, listed)
    return await respond_with(answer, request)


@router.get(
    "/games/{id}/hint",
    response_model=Hint,
    summary="Get a hint",
    openapi_extra=can_refuse(
        refusals.GameNotFound,
        refusals.MatchInProgress,
        refusals.GameInProgress,
        refusals.GameOver,
        refusals.InvalidRequest,
    ),
)
async def get_hint(
    request: Request, service: RunningService, id: GameId, listed: ListedPatterns = 0
) -> Response:
    """A legal guess that was not played yet. The same history always gets the same hint."""
    answer = coaching.hint_in_game(service, client_of(request.scope), id, listed)
    return await respond_with(answer, request)


@router.get(
    "/games/{id}/review",
    response_model=Review,
    summary="Review an ended game",
    openapi_extra=can_refuse(
        refusals.GameNotFound, refusals.MatchInProgress, refusals.GameInProgress
    ),
)
async def get_review(request: Request, service: RunningService, id: GameId) -> Response:
    """Compares each guess with the coach's, and counts the patterns left before and after it."""
    answer = coaching.review_of_game(service, client_of(request.scope), id)
    return await respond_with(answer, request)


@router.get(
    "/games/{id}/explanation",
    response_model=Explanation,
    summary="Explain what is certain",
    description="Small steps in plain words, during or after the game.",
    openapi_extra=can_refuse(
        refusals.GameNotFound, refusals.MatchInProgress, refusals.GameInProgress
    ),
)
async def get_explanation(request: Request, service: RunningService, id: GameId) -> Response:
    answer = coaching.explanation_of_game(service, client_of(request.scope), id)
    return await respond_with(answer, request)


@router.post(
    "/hints",
    response_model=Hint,
    summary="Get a hint for any game",
    openapi_extra=can_refuse(*BAD_HISTORY),
)
async def suggest_guess(
    request: Request, service: RunningService, body: Position, listed: ListedPatterns = 0
) -> Response:
    """A hint for a game played elsewhere. If the game is solved, the hint is its pattern."""
    answer = coaching.hint(service, client_of(request.scope), body.history(), listed)
    return await respond_with(answer, request)


@router.post(
    "/reviews",
    response_model=Review,
    summary="Review any game",
    openapi_extra=can_refuse(*BAD_HISTORY),
)
async def review_position(request: Request, service: RunningService, body: Position) -> Response:
    """A review of a game played elsewhere, whether or not it has ended."""
    answer = coaching.review(service, client_of(request.scope), body.history())
    return await respond_with(answer, request)


@router.post(
    "/explanations",
    response_model=Explanation,
    summary="Explain any game or puzzle",
    openapi_extra=can_refuse(*BAD_HISTORY),
)
async def explain_position(request: Request, service: RunningService, body: Position) -> Response:
    """An explanation of a puzzle, or of a game played elsewhere."""
    answer = coaching.explanation(service, client_of(request.scope), body.history())
    return await respond_with(answer, request)


@router.post(
    "/puzzles",
    response_model=Puzzle,
    summary="Make a puzzle",
    description="Nothing is stored. The response is a valid body for `/explanations` and `/hints`. "
    f"For boards of up to {LARGEST_PUZZLE_BOARD:,} patterns.",
    openapi_extra=can_refuse(refusals.BoardTooLarge, refusals.NoSuchPuzzle),
)
async def create_puzzle(request: Request, service: RunningService, body: NewPuzzle) -> Response:
    answer = coaching.puzzle(service, client_of(request.scope), body.request())
    return await respond_with(answer, request)
