"""Responses that hold the standings of a match or a league."""

from collections.abc import Mapping

from fastapi import Request, Response

from mastermind.web.costs import charge_work
from mastermind.web.responses.successes import NEVER_CACHED, json_response
from mastermind.web.schemas.leagues import League
from mastermind.web.schemas.matches import Match

FREE_LINES, LINES_PER_REQUEST = 64, 2  # a whole class may keep reading its own standings


def standings_response(
    request: Request, body: Match | League, headers: Mapping[str, str] = NEVER_CACHED
) -> Response:
    """Respond with standings, and charge for each line, since they are slow to build."""
    charge_work(request.scope, requests=(len(body.standings) - FREE_LINES) // LINES_PER_REQUEST)
    return json_response(body, headers=headers)
