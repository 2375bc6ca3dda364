"""Help from the coach, which gets a game's settings and history, and never its pattern."""

from fastapi import APIRouter, Request

from mastermind.domain import refusals
from mastermind.service import games
from mastermind.web.fields import GameId
from mastermind.web.problems import can_refuse
from mastermind.web.route import ForgivingRoute
from mastermind.web.routes.games import BAD_LETTERS
from mastermind.web.schemas.coach import Hint, Position, Remaining, Review

router = APIRouter(route_class=ForgivingRoute, tags=["coach"])


@router.get(
    "/games/{id}/remaining",
    summary="Count what remains",
    openapi_extra=can_refuse(refusals.GameNotFound),
)
async def get_remaining(request: Request, id: GameId) -> Remaining:
    """Exact on every board of up to 10 million patterns, and wherever else that is cheap."""
    game, history = await games.load(request.app.state.store, id)
    answer = await request.app.state.coach.ask("remaining", game.puzzle.board, history)
    return Remaining.model_validate(answer)


@router.get(
    "/games/{id}/hint",
    summary="Get a hint",
    openapi_extra=can_refuse(refusals.GameNotFound, refusals.GameOver),
)
async def get_hint(request: Request, id: GameId) -> Hint:
    """A legal guess that was not played yet. The same history always gets the same hint."""
    game, history = await games.load(request.app.state.store, id)
    game.check_in_progress()
    return Hint.model_validate(
        await request.app.state.coach.ask("hint", game.puzzle.board, history)
    )


@router.get(
    "/games/{id}/review",
    summary="Review an ended game",
    openapi_extra=can_refuse(refusals.GameNotFound, refusals.GameInProgress),
)
async def get_review(request: Request, id: GameId) -> Review:
    """Each guess beside the coach's, with what remained before and after it."""
    game, history = await games.load(request.app.state.store, id)
    game.check_over()
    return Review(turns=await request.app.state.coach.ask("review", game.puzzle.board, history))


@router.post(
    "/hints",
    summary="Get a hint for any game",
    openapi_extra=can_refuse(*BAD_LETTERS, refusals.ContradictoryFeedback),
)
async def suggest_guess(request: Request, body: Position) -> Hint:
    """The same hint, for a game played elsewhere. A solved history gets its pattern."""
    return Hint.model_validate(
        await request.app.state.coach.ask("hint", body.board(), body.history())
    )
