"""The health check, for load balancers and container probes."""

from typing import Literal

from fastapi import Response
from pydantic import BaseModel

from mastermind.service import games
from mastermind.web.reading.dependencies import RunningService
from mastermind.web.reading.forgiving import forgiving_router
from mastermind.web.responses.successes import json_response


class Health(BaseModel):
    status: Literal["ok"]


router = forgiving_router("service")


@router.get("/health", response_model=Health, summary="Check the service")
async def get_health(service: RunningService) -> Response:
    """Responds with 200 while the database can be read. The rate limit never refuses it."""
    await games.check_health(service)
    return json_response(Health(status="ok"))
