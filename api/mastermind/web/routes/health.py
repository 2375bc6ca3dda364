"""For probes."""

from typing import Literal

from fastapi import APIRouter, Request
from pydantic import BaseModel

from mastermind.service import games
from mastermind.web.route import ForgivingRoute


class Health(BaseModel):
    status: Literal["ok"]


router = APIRouter(route_class=ForgivingRoute, tags=["service"])


@router.get("/health", summary="Check the service")
async def get_health(request: Request) -> Health:
    """Answers 200 while the database can be read. It is never rate-limited."""
    await games.check_health(request.app.state.store)
    return Health(status="ok")
