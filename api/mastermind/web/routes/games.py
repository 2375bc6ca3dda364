"""Starting, playing and ending a game."""

from fastapi import Request, Response

from mastermind.domain import refusals
from mastermind.service import games
from mastermind.web.reading.dependencies import OptionalPlayerKey, RunningService, sent_player_key
from mastermind.web.reading.forgiving import forgiving_router
from mastermind.web.reading.parameters import (
    AfterTurn,
    ExpectedEtags,
    GameId,
    IdempotencyKey,
    KnownEtags,
    StartKey,
    read_key,
)
from mastermind.web.responses.histories import history_response
from mastermind.web.responses.problems import PreconditionFailed, can_refuse
from mastermind.web.responses.successes import (
    check_if_match,
    etag_headers,
    etag_of,
    is_listed,
    json_response,
    location_headers,
    no_content,
    not_modified,
)
from mastermind.web.schemas.games import (
    Game,
    Guess,
    GuessResult,
    History,
    NewGame,
    NewGuess,
)

BAD_LETTERS = (refusals.UnknownLetter, refusals.WrongLength, refusals.RepeatedLetter)

router = forgiving_router("games")
# These two calls check a player's key in the writer's batch, with one query for all its requests.
batched_router = forgiving_router("games", refuses_unknown_players=False)


@batched_router.post(
    "/games/{id}/guesses",
    response_model=GuessResult,
    status_code=201,
    summary="Play a turn",
    openapi_extra=can_refuse(
        refusals.GameNotFound,
        refusals.KeyReused,
        refusals.GameOver,
        refusals.WrongTurn,
        *BAD_LETTERS,
        refusals.InconsistentGuess,
        refusals.HistoryFull,
        refusals.UnknownPlayer,
    ),
)
async def play_guess(
    request: Request,
    service: RunningService,
    id: GameId,
    body: NewGuess,
    key: IdempotencyKey = None,
) -> Response:
    """Scores a guess. A refused guess costs no turn and does not use up its key."""
    outcome = await games.play(service, id, body.guess, key, body.turn, sent_player_key(request))
    return json_response(GuessResult.of(outcome), 201)


@batched_router.post(
    "/games",
    status_code=201,
    response_model=Game,
    summary="Start a game",
    openapi_extra=can_refuse(*BAD_LETTERS, refusals.KeyReused, refusals.UnknownPlayer),
)
async def create_game(
    request: Request,
    service: RunningService,
    player_key: OptionalPlayerKey,
    body: NewGame,
    key: StartKey = None,
) -> Response:
    """Draws a secret pattern, or takes yours. Without a `Player-Key`, keep the game's `id`."""
    retry_key = None if key is None or player_key is None else read_key(key)
    game, turns, _ = await games.start(service, body.secret(), player_key, retry_key)
    headers = location_headers(request, f"/games/{game.id}")
    return history_response(service, game, Game.of(game, turns), headers, status=201)


@router.get(
    "/games/{id}",
    response_model=Game,
    responses={304: {"description": "The game is as it was when it had this `ETag`."}},
    summary="Resume a game",
    openapi_extra=can_refuse(refusals.GameNotFound),
)
async def get_game(service: RunningService, id: GameId, known: KnownEtags = None) -> Response:
    """The game with its history. To poll, send the last `ETag` as `If-None-Match`."""
    if known:
        etag = etag_of(*(await games.load_state(service, id)).version())
        if is_listed(etag, known):
            return not_modified(etag)
    game, turns = await games.load(service, id)
    return history_response(
        service, game, Game.of(game, turns), etag_headers(etag_of(*game.version()))
    )


@router.get(
    "/games/{id}/guesses",
    response_model=History,
    summary="Read the history",
    openapi_extra=can_refuse(refusals.GameNotFound, refusals.InvalidRequest),
)
async def list_guesses(service: RunningService, id: GameId, after: AfterTurn = 0) -> Response:
    """The guesses so far, oldest first."""
    game, history = await games.load(service, id, after)
    return history_response(
        service, game, History(guesses=Guess.of_turns(history), status=game.status)
    )


@router.post(
    "/games/{id}/resign",
    response_model=Game,
    summary="Give up",
    openapi_extra=can_refuse(refusals.GameNotFound, refusals.GameOver),
)
async def resign_game(service: RunningService, id: GameId) -> Response:
    """Ends the game and shows the pattern. Safe to repeat."""
    game, turns = await games.resign(service, id)
    return history_response(service, game, Game.of(game, turns))


@router.delete(
    "/games/{id}",
    status_code=204,
    response_class=Response,
    summary="Delete a game",
    openapi_extra=can_refuse(refusals.GameNotFound, refusals.PartOfMatch, PreconditionFailed),
)
async def delete_game(
    service: RunningService, id: GameId, expected: ExpectedEtags = None
) -> Response:
    """Removes the game and its guesses permanently."""
    await games.remove(service, id, lambda game: check_if_match(expected, etag_of(*game.version())))
    return no_content()
