"""Starting, playing and ending a game."""

from hashlib import blake2b

from fastapi import APIRouter, Request, Response

from mastermind.domain import refusals
from mastermind.service import games
from mastermind.web.fields import AfterTurn, GameId, IdempotencyKey, KnownEtags
from mastermind.web.problems import can_refuse
from mastermind.web.route import ForgivingRoute, created, json_reply
from mastermind.web.schemas.games import Game, Guess, GuessResult, History, NewGame, NewGuess

BAD_LETTERS = (refusals.UnknownLetter, refusals.WrongLength, refusals.RepeatedLetter)

router = APIRouter(route_class=ForgivingRoute, tags=["games"])


# First, because routes are tried in order and this one is called most.
@router.post(
    "/games/{id}/guesses",
    status_code=201,
    summary="Play a turn",
    openapi_extra=can_refuse(
        refusals.GameNotFound,
        refusals.KeyReused,
        refusals.GameOver,
        *BAD_LETTERS,
        refusals.HistoryFull,
    ),
)
async def play_guess(
    request: Request, id: GameId, body: NewGuess, key: IdempotencyKey = None
) -> GuessResult:
    """Scores a guess. A refused guess costs no turn and does not use up its key."""
    return GuessResult.of(
        await games.play(request.app.state.store, games.Move(id, body.guess, key))
    )


@router.post(
    "/games",
    status_code=201,
    response_model=Game,
    summary="Start a game",
    openapi_extra=can_refuse(*BAD_LETTERS),
)
async def create_game(request: Request, body: NewGame) -> Response:
    """Draws a secret pattern, or takes yours. Keep the id: it is the only way back to the game."""
    game = await games.start(request.app.state.store, body.puzzle())
    return created(request, f"/games/{game.id}", Game.of(game))


@router.get(
    "/games/{id}",
    response_model=Game,
    responses={304: {"description": "The game is as it was when it had this `ETag`."}},
    summary="Resume a game",
    openapi_extra=can_refuse(refusals.GameNotFound),
)
async def get_game(request: Request, id: GameId, known: KnownEtags = None) -> Response:
    """The game with its history. To poll, send the last `ETag` as `If-None-Match`."""
    reply = json_reply(Game.of(*await games.load(request.app.state.store, id)))
    etag = f'"{blake2b(reply.body, digest_size=16).hexdigest()}"'
    if known and (etag in known or known == "*"):
        reply = Response(status_code=304)
    reply.headers.update({"ETag": etag, "Cache-Control": "private, no-cache"})
    return reply


@router.get(
    "/games/{id}/guesses",
    summary="Read the history",
    openapi_extra=can_refuse(refusals.GameNotFound, refusals.InvalidRequest),
)
async def list_guesses(request: Request, id: GameId, after: AfterTurn = 0) -> History:
    """The guesses so far, oldest first."""
    game, history = await games.load(request.app.state.store, id, after)
    return History(guesses=Guess.of_turns(history), status=game.status)


@router.post(
    "/games/{id}/resign",
    summary="Give up",
    openapi_extra=can_refuse(refusals.GameNotFound, refusals.GameOver),
)
async def resign_game(request: Request, id: GameId) -> Game:
    """Ends the game and shows the pattern. Safe to repeat."""
    return Game.of(*await games.resign(request.app.state.store, id))


@router.delete(
    "/games/{id}",
    status_code=204,
    response_class=Response,
    summary="Delete a game",
    openapi_extra=can_refuse(refusals.GameNotFound),
)
async def delete_game(request: Request, id: GameId) -> None:
    """Removes the game and its guesses for good."""
    await games.remove(request.app.state.store, id)
