"""Races between friends, and tournaments of bots."""

from typing import Annotated

from fastapi import Path, Query, Request, Response

from mastermind.domain import refusals
from mastermind.domain.reading import Bounds
from mastermind.domain.refusals import MatchInProgress, MatchNotFound, MatchOver
from mastermind.service import matches
from mastermind.web.costs import charge_storage, counts_as
from mastermind.web.reading.dependencies import (
    EitherKeys,
    EntrantKeys,
    OptionalPlayerKey,
    OwnerKeys,
    RunningService,
)
from mastermind.web.reading.forgiving import forgiving_router
from mastermind.web.reading.parameters import ExpectedEtags, JoinKey, KnownEtags
from mastermind.web.responses import streams
from mastermind.web.responses.problems import PreconditionFailed, can_refuse
from mastermind.web.responses.standings import standings_response
from mastermind.web.responses.successes import (
    check_if_match,
    created,
    etag_headers,
    etag_of,
    is_listed,
    json_response,
    no_content,
    not_modified,
)
from mastermind.web.routes.games import BAD_LETTERS
from mastermind.web.schemas.fields import whole_number
from mastermind.web.schemas.games import Game
from mastermind.web.schemas.matches import (
    Entrant,
    ExportedGames,
    Match,
    NewEntrant,
    NewMatch,
    NewRematch,
    NewRound,
    NewWithdrawal,
    OwnedMatch,
    Seat,
)

MatchId = Annotated[str, Path(description="The match's id, which is public.")]
AfterPage = Annotated[
    int,
    whole_number(Bounds("value of after", 0, 1_000_000_000)),
    Query(description="The `next` of the page before."),
]
NEXT_ROUND = NewRound(round=None)
ONESELF = NewWithdrawal(player=None)
SAME_ENTRANTS = NewRematch(open=False)

router = forgiving_router("matches")


@router.post("/matches", status_code=201, response_model=OwnedMatch, summary="Set up a match")
async def create_match(
    request: Request, service: RunningService, body: NewMatch, player_key: OptionalPlayerKey
) -> Response:
    """Share the `id` and keep the `owner_key`. With `players`, hand each their `entrant_key`."""
    view, owner_key, tickets = await matches.create(
        service, body.settings(), body.players or (), player_key
    )
    shown = OwnedMatch.of(view, owner_key=owner_key, entrants=tickets or None)
    return created(request, f"/matches/{view.match.id}", shown)


@router.get(
    "/matches/{id}",
    response_model=Match,
    responses={304: {"description": "The match is as it was when it had this `ETag`."}},
    summary="Read a match and its standings",
    openapi_extra=can_refuse(MatchNotFound),
)
async def get_match(
    request: Request, service: RunningService, id: MatchId, known: KnownEtags = None
) -> Response:
    """Anyone may read it. To poll, send the last `ETag` as `If-None-Match`."""
    if known:
        etag = etag_of(*(await matches.load_state(service, id)).version())
        if is_listed(etag, known):
            return not_modified(etag)
    view = await matches.load(service, id)
    return standings_response(
        request, Match.of(view), headers=etag_headers(etag_of(*view.match.version()))
    )


@router.get(
    "/matches/{id}/events",
    response_class=Response,
    responses=streams.OPENAPI_RESPONSES,
    summary="Watch a match live",
    openapi_extra=can_refuse(MatchNotFound, refusals.TooManyStreams),
)
async def watch_match(service: RunningService, id: MatchId) -> Response:
    """Server-sent events: the whole match at once, and again after each change."""
    return streams.EventStream(service, streams.Matches(service), id)


@router.get(
    "/matches/{id}/seat",
    response_model=Seat,
    summary="Find your seat",
    openapi_extra=can_refuse(MatchNotFound),
)
async def get_seat(service: RunningService, id: MatchId, keys: EitherKeys) -> Response:
    """Says which seat your key has, and whether it is the owner's. This does not start a round."""
    return json_response(Seat.of(await matches.load_part(service, id, keys)))


@router.post(
    "/matches/{id}/entrants",
    status_code=201,
    response_model=Entrant,
    summary="Take a seat",
    openapi_extra=can_refuse(
        MatchNotFound,
        MatchOver,
        refusals.MatchFull,
        refusals.NameTaken,
        refusals.KeyReused,
        *BAD_LETTERS,
    ),
)
async def join_match(
    service: RunningService,
    id: MatchId,
    player_key: OptionalPlayerKey,
    body: NewEntrant,
    key: JoinKey = None,
) -> Response:
    """Keep the `entrant_key`: without a player's key, it is the only way back to the seat."""
    ticket = await matches.join(service, id, body.player, body.pattern, player_key, key)
    return json_response(Entrant(**ticket._asdict()), 201)


@router.post(
    "/matches/{id}/games",
    status_code=201,
    response_model=Game,
    responses={200: {"model": Game, "description": "The round was taken already."}},
    summary="Take the next round",
    openapi_extra=can_refuse(
        MatchNotFound,
        refusals.NotEntrant,
        MatchOver,
        refusals.MatchNotStarted,
        refusals.NoRoundsLeft,
        refusals.WrongRound,
        refusals.WaitingForRival,
    ),
)
async def take_round(
    request: Request,
    service: RunningService,
    id: MatchId,
    keys: EntrantKeys,
    body: NewRound = NEXT_ROUND,
) -> Response:
    """Starts the round's game and its clock, or returns the game that is still in progress.

    Asking again also restarts the idle limit, for an entrant who needs longer to think.
    """
    game, turns, is_new = await matches.take_round(service, id, keys, body.round)
    shown = Game.of(game, turns)
    return created(request, f"/games/{game.id}", shown) if is_new else json_response(shown)


@router.get(
    "/matches/{id}/games",
    response_model=ExportedGames,
    summary="Export an ended match's games",
    openapi_extra=can_refuse(MatchNotFound, MatchInProgress, refusals.InvalidRequest),
)
async def export_match(service: RunningService, id: MatchId, after: AfterPage = 0) -> Response:
    """Every game with its pattern and guesses, a page at a time."""
    return json_response(ExportedGames.of(await matches.export(service, id, after)))


@router.post(
    "/matches/{id}/withdraw",
    response_model=Match,
    summary="Withdraw from a match",
    openapi_extra=can_refuse(
        MatchNotFound, refusals.NotEntrant, refusals.NotOwner, refusals.EntrantNotFound, MatchOver
    ),
)
async def withdraw_from_match(
    request: Request,
    service: RunningService,
    id: MatchId,
    keys: EitherKeys,
    body: NewWithdrawal = ONESELF,
) -> Response:
    """A round in progress is resigned, and the rest count as unsolved. Safe to repeat.

    An entrant who took an open seat and has started no round is deleted instead: the seat and the
    name become free, and their key then gets `not_entrant`. An entrant who has finished keeps their
    result, unless the owner removes them. The owner can do that even after the match has ended.
    """
    return standings_response(
        request, Match.of(await matches.withdraw(service, id, keys, body.player))
    )


@router.post(
    "/matches/{id}/start",
    response_model=Match,
    summary="Start a match",
    openapi_extra=can_refuse(MatchNotFound, refusals.NotOwner, MatchOver),
)
async def start_match(
    request: Request, service: RunningService, id: MatchId, keys: OwnerKeys
) -> Response:
    """With `wait_for_owner`: lets entrants play, and restarts the time limit. Safe to repeat."""
    return standings_response(request, Match.of(await matches.start(service, id, keys)))


@router.post(
    "/matches/{id}/end",
    response_model=Match,
    summary="End a match",
    openapi_extra=can_refuse(MatchNotFound, refusals.NotOwner),
)
async def end_match(
    request: Request, service: RunningService, id: MatchId, keys: OwnerKeys
) -> Response:
    """Games still in progress are lost. Safe to repeat."""
    return standings_response(request, Match.of(await matches.end(service, id, keys)))


@router.post(
    "/matches/{id}/rematch",
    status_code=201,
    response_model=Match,
    responses={200: {"model": Match, "description": "Someone has asked for it already."}},
    summary="Play the match again",
    openapi_extra=can_refuse(MatchNotFound, refusals.NotEntrant, MatchInProgress),
)
async def start_rematch(
    request: Request,
    service: RunningService,
    id: MatchId,
    keys: EitherKeys,
    body: NewRematch = SAME_ENTRANTS,
) -> Response:
    """Makes a match with the same settings and keys, and new patterns.

    A match has only one rematch, so the first caller decides whether its seats are open.
    """
    view, is_new = await matches.rematch(service, id, keys, body.open)
    shown = Match.of(view)
    if is_new:
        charge_storage(request.scope, shown.players)
        return created(request, f"/matches/{view.match.id}", shown)
    return standings_response(request, shown)


@router.delete(
    "/matches/{id}",
    status_code=204,
    response_class=Response,
    summary="Delete a match",
    openapi_extra=can_refuse(MatchNotFound, refusals.NotOwner, PreconditionFailed),
    dependencies=[counts_as(10)],
)
async def delete_match(
    service: RunningService, id: MatchId, keys: OwnerKeys, expected: ExpectedEtags = None
) -> Response:
    """Removes it with its games and names. A rematch stays."""
    await matches.remove(
        service, id, keys, lambda match: check_if_match(expected, etag_of(*match.version()))
    )
    return no_content()
