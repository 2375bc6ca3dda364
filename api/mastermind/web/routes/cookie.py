"""Keeping the page's player key in a cookie, since Safari erases what a script has stored.

The cookie authorises nothing. One call reads it, and gives the key back to the page.
"""

from contextlib import suppress
from typing import Any

from fastapi import Request, Response

from mastermind.domain.refusals import UnknownPlayer
from mastermind.service import accounts
from mastermind.web.middleware.cors import is_own_origin
from mastermind.web.reading.dependencies import PlayerKey, RunningService
from mastermind.web.reading.forgiving import forgiving_router
from mastermind.web.responses.problems import OriginNotAllowed, can_refuse
from mastermind.web.responses.successes import json_response, no_content
from mastermind.web.schemas.accounts import KeyInCookie

PATH = "/me/cookie"
COOKIE = "mastermind_player"
COOKIE_SECONDS = 400 * 86_400  # the longest that browsers allow; each use renews it

router = forgiving_router("players")


def cookie_options(request: Request) -> dict[str, Any]:
    # Any client may claim HTTPS here, since that only restricts its own cookie.
    is_https = "https" in (request.scope["scheme"], request.headers.get("X-Forwarded-Proto"))
    path = request.scope.get("root_path", "") + PATH
    return {"path": path, "secure": is_https, "httponly": True, "samesite": "strict"}


def setting_cookie(request: Request, response: Response, key: str) -> Response:
    response.set_cookie(COOKIE, key, COOKIE_SECONDS, **cookie_options(request))
    return response


def clearing_cookie(request: Request, response: Response) -> Response:
    response.delete_cookie(COOKIE, **cookie_options(request))
    return response


def check_own_origin(request: Request) -> None:
    names_origin = "Origin" in request.headers or "Sec-Fetch-Site" in request.headers
    if names_origin and not is_own_origin(request.headers):
        raise OriginNotAllowed("Only the service's own page may use its cookie.")


@router.put(
    PATH,
    status_code=204,
    response_class=Response,
    summary="Keep the key in a cookie",
    openapi_extra=can_refuse(OriginNotAllowed),
)
async def set_player_cookie(request: Request, key: PlayerKey) -> Response:
    """For a page on the service's own origin. The cookie is `HttpOnly` and `SameSite=Strict`."""
    check_own_origin(request)
    return setting_cookie(request, no_content(), key)


@router.get(
    PATH,
    response_model=KeyInCookie,
    summary="Get the key from the cookie",
    openapi_extra=can_refuse(OriginNotAllowed),
)
async def get_player_cookie(request: Request, service: RunningService) -> Response:
    """No other call reads the cookie, and no other origin may make this call."""
    check_own_origin(request)
    if key := request.cookies.get(COOKIE):
        with suppress(UnknownPlayer):
            await accounts.load(service, key)
            return setting_cookie(request, json_response(KeyInCookie(player_key=key)), key)
    return json_response(KeyInCookie(player_key=None))


@router.delete(
    PATH,
    status_code=204,
    response_class=Response,
    summary="Forget this device",
    openapi_extra=can_refuse(OriginNotAllowed),
)
async def delete_player_cookie(request: Request) -> Response:
    """Clears the cookie. The player and their key stay."""
    check_own_origin(request)
    return clearing_cookie(request, no_content())
