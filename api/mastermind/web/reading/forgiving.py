"""Routes that take a request as people send it, and hand FastAPI a clean one.

This uses FastAPI's documented hook: a route class that wraps the stock handler, and a request
class that supplies the body.
"""

from collections.abc import Callable, Coroutine
from difflib import get_close_matches
from functools import cached_property
from inspect import signature
from typing import Any, get_args
from urllib.parse import urlencode

from fastapi import APIRouter, Request, Response, params
from fastapi.routing import APIRoute
from pydantic import BaseModel
from starlette.types import Receive, Scope

from mastermind.domain.refusals import InvalidRequest, excerpt, quote
from mastermind.web.reading.body import given_twice, parse, read_within_limit

MAX_QUERY_PARAMETERS = 100  # each unknown name is checked for a misspelling, which is slow
# A query parameter that resembles one of these is ignored, not refused as a misspelling. Release
# 1.0.0 did not have them, so its clients may send a similar name, such as `limit`.
NOT_SPELL_CHECKED = {"list", "turn", "seed", "letters", "hard_mode"}


class ParsedRequest(Request):
    """A request whose body has been read and parsed already."""

    def __init__(self, scope: Scope, receive: Receive, fields: dict[str, Any]) -> None:
        super().__init__(scope, receive)
        self.fields = fields

    async def body(self) -> bytes:
        return b"{}"  # FastAPI only checks that there is a body, and then calls json()

    async def json(self) -> dict[str, Any]:
        return self.fields


class ForgivingRoute(APIRoute):
    """A route that takes its body in any form that `parse` reads, in a parameter named `body`."""

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        stock_handler = super().get_route_handler()

        async def handle(request: Request) -> Response:
            body = await read_within_limit(request.scope, request.receive)
            scope = {**request.scope, "headers": clean_headers(request.scope)}
            if scope["query_string"]:
                scope["query_string"] = self.clean_query(request)
            fields = parse(body) if request.method == "POST" else {}
            if fields and self.body_model is None:
                name = next(iter(fields))
                raise InvalidRequest(
                    f"The field {quote(name)} is unknown; this call takes none.", excerpt(name)
                )
            return await stock_handler(ParsedRequest(scope, request.receive, fields))

        return handle

    @cached_property
    def body_model(self) -> type[BaseModel] | None:
        body = signature(self.endpoint).parameters.get("body")
        return None if body is None else body.annotation

    @cached_property
    def query_names(self) -> list[str]:
        return [
            marker.alias or name
            for name, parameter in signature(self.endpoint).parameters.items()
            for marker in get_args(parameter.annotation)
            if isinstance(marker, params.Query)
        ]

    def clean_query(self, request: Request) -> bytes:
        """Keep the route's own parameters that have a value. Refuse one that is given twice."""
        if request.scope["query_string"].count(b"&") >= MAX_QUERY_PARAMETERS:
            raise InvalidRequest(
                f"The query has over {MAX_QUERY_PARAMETERS} parameters, the most that it may have.",
                "query",
            )
        kept: dict[str, str] = {}
        for name, value in request.query_params.multi_items():
            if name not in self.query_names:
                self.refuse_if_misspelt(name)
            elif value and name in kept:
                raise given_twice(name)
            elif value:
                kept[name] = value
        return urlencode(kept).encode()

    def refuse_if_misspelt(self, name: str) -> None:
        """Refuse a name that is close to a real one. Any other, such as a cache buster, is fine."""
        in_body = list(self.body_model.model_fields) if self.body_model else []
        checked = [real for real in self.query_names + in_body if real not in NOT_SPELL_CHECKED]
        for near in get_close_matches(excerpt(name), checked, n=1):
            place = "query" if near in self.query_names else "body"
            raise InvalidRequest(
                f'The query has {quote(name)}; did you mean "{near}" in the {place}?', excerpt(name)
            )


def clean_headers(scope: Scope) -> list[tuple[bytes, bytes]]:
    """Join a repeated header's values, of which FastAPI would take only the first.

    `Content-Type` is dropped, since `parse` has judged the body by its content.
    """
    values: dict[bytes, list[bytes]] = {}
    for name, value in scope["headers"]:
        values.setdefault(name, []).append(value)
    values.pop(b"content-type", None)
    return [(name, b", ".join(given)) for name, given in values.items()]


def forgiving_router(tag: str) -> APIRouter:
    return APIRouter(route_class=ForgivingRoute, strict_content_type=False, tags=[tag])
