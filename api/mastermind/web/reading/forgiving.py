"""Routes that take a request as people send it. An endpoint's body is its parameter `body`."""

from collections.abc import Callable, Coroutine
from inspect import signature
from typing import Any, get_args
from urllib.parse import parse_qsl, urlencode

from fastapi import APIRouter, Request, Response, params
from fastapi.routing import APIRoute
from starlette.types import Receive, Scope

from mastermind.domain.refusals import InvalidRequest
from mastermind.domain.wording import excerpt, quote
from mastermind.web.limits import MAX_QUERY_PARAMETERS
from mastermind.web.reading.body import parse, read_within_limit
from mastermind.web.reading.validation import given_twice


class ParsedRequest(Request):
    """FastAPI's documented way to hand its handler a body that is parsed already."""

    fields: dict[str, Any]

    async def body(self) -> bytes:
        return b"{}"  # FastAPI only checks that there is a body, and then calls json()

    async def json(self) -> dict[str, Any]:
        return self.fields


class ForgivingRoute(APIRoute):
    def __init__(self, path: str, endpoint: Callable[..., Any], **options: Any) -> None:
        super().__init__(path, endpoint, **options)
        self.parameters = signature(endpoint).parameters
        self.body_model = self.parameters["body"].annotation if "body" in self.parameters else None
        self.query_names = self.names_in(params.Query)

    def names_in(self, place: type[params.Param]) -> list[str]:
        return [
            marker.alias or name
            for name, parameter in self.parameters.items()
            for marker in get_args(parameter.annotation)
            if isinstance(marker, place)
        ]

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        stock_handler = super().get_route_handler()

        async def handle(request: Request) -> Response:
            headers, query, fields = await self.read(request.scope, request.receive)
            scope = {**request.scope, "headers": [*headers.items()], "query_string": query}
            parsed = ParsedRequest(scope, request.receive)
            parsed.fields = fields
            return await stock_handler(parsed)

        return handle

    async def read(
        self, scope: Scope, receive: Receive
    ) -> tuple[dict[bytes, bytes], bytes, dict[str, Any]]:
        """Return the headers, the query and the body's fields, each without repeats."""
        headers: dict[bytes, bytes] = {}
        for name, value in scope["headers"]:
            headers[name] = headers[name] + b", " + value if name in headers else value
        body = await read_within_limit(receive, float(headers.get(b"content-length", 0)))
        is_post = scope["method"] == "POST"
        query = scope["query_string"] and self.clean_query(scope["query_string"], is_post)
        fields = parse(body, headers.pop(b"content-type", b"")) if is_post else {}
        if fields and self.body_model is None:
            field = excerpt(next(iter(fields)))
            raise InvalidRequest(f'The field "{field}" is unknown; this call takes none.', field)
        return headers, query, fields

    def clean_query(self, query: bytes, is_post: bool) -> bytes:
        """A POST refuses unknown names, since a setting that is dropped makes a different game."""
        if query.count(b"&") >= MAX_QUERY_PARAMETERS:
            raise InvalidRequest(f"The query has over {MAX_QUERY_PARAMETERS} parameters.", "query")
        kept: dict[str, str] = {}
        for name, value in parse_qsl(query.decode("latin-1"), keep_blank_values=True):
            if name in self.query_names and value:
                if name in kept:
                    raise given_twice(name)
                kept[name] = value
            elif name not in self.query_names and is_post:
                raise InvalidRequest(
                    f"The query has {quote(name)}, which this call does not take there; "
                    "fields go in the body.",
                    excerpt(name),
                )
        return urlencode(kept).encode()


def forgiving_router(tag: str, route_class: type[ForgivingRoute] = ForgivingRoute) -> APIRouter:
    return APIRouter(route_class=route_class, strict_content_type=False, tags=[tag])
