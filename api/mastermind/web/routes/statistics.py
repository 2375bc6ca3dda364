"""A player's statistics."""

from fastapi import Request, Response

from mastermind.service import statistics
from mastermind.web.costs import charge_work
from mastermind.web.reading.dependencies import PlayerKey, RunningService
from mastermind.web.reading.forgiving import forgiving_router
from mastermind.web.responses.successes import json_response
from mastermind.web.schemas.statistics import AddedGames, SavedRecord, Statistics

GAMES_PER_REQUEST = 50  # counting this many games again takes as long as an ordinary request

router = forgiving_router("players")


@router.get("/me/statistics", response_model=Statistics, summary="Read the player's statistics")
async def get_statistics(request: Request, service: RunningService, key: PlayerKey) -> Response:
    """Every ended game with at least one guess counts, even after it is deleted or pruned."""
    counted, today, games_recounted = await statistics.load(service, key)
    charge_work(request.scope, requests=games_recounted // GAMES_PER_REQUEST)
    return json_response(Statistics.of(counted, today))


@router.post("/me/statistics/import", response_model=AddedGames, summary="Add a saved record")
async def import_record(service: RunningService, key: PlayerKey, body: SavedRecord) -> Response:
    """A game counts once, however often it is sent. So does each challenge or daily puzzle."""
    body.check_days(service.clock())
    return json_response(AddedGames(added=await statistics.add_record(service, key, body.games_in)))
