"""The class of every API route. It reads a request leniently, and calls the endpoint.

An endpoint's body is its parameter `body`, and it returns a `Response`.
"""

from collections.abc import Callable, Iterable
from typing import Any
from urllib.parse import parse_qsl

from fastapi import APIRouter, Depends, Request, params
from fastapi.routing import APIRoute
from pydantic import ValidationError
from starlette.types import Receive, Scope, Send

from mastermind.domain.game import KEY_HEADER
from mastermind.domain.refusals import InvalidRequest
from mastermind.domain.wording import excerpt, quote
from mastermind.web.costs import charge_storage
from mastermind.web.limits import MAX_QUERY_PARAMETERS
from mastermind.web.reading.arguments import Function, in_call_order, names_in
from mastermind.web.reading.body import has_body, parse, read_within_limit
from mastermind.web.reading.dependencies import refuse_unknown_player
from mastermind.web.reading.validation import given_twice, invalid_response

METHODS_WITH_BODY = {"POST", "PUT", "PATCH"}


class ForgivingRoute(APIRoute):
    def __init__(self, path: str, endpoint: Callable[..., Any], **options: Any) -> None:
        super().__init__(path, endpoint, **options)
        functions: list[Any] = [depends.dependency for depends in self.dependencies]
        signatures = in_call_order([*functions, endpoint])
        *self.before, self.signature = signatures
        self.query_names = names_in(params.Query, signatures)
        self.header_names = {n.lower().encode(): n for n in names_in(params.Header, signatures)}
        self.asks_coach = "coach" in self.tags
        self.shows_standings = "standings" in getattr(self.response_model, "model_fields", ())
        self.app = self.respond

    async def respond(self, scope: Scope, receive: Receive, send: Send) -> None:
        request, sent = Request(scope, receive), await self.read(scope, receive)
        results: dict[Function, Any] = {}
        try:
            for dependency in self.before:
                arguments = dependency.arguments(request, sent, results)
                results[dependency.function] = await dependency.function(**arguments)
            arguments = self.signature.arguments(request, sent, results)
        except ValidationError as invalid:
            response = invalid_response(self.signature.body_model, invalid.errors())
        else:
            if "body" in sent and not self.asks_coach:  # the coach stores nothing
                charge_storage(scope, arguments.get("body"), sent.get(KEY_HEADER))
            response = await self.endpoint(**arguments)
        await response(scope, receive, send)

    async def read(self, scope: Scope, receive: Receive) -> dict[str, Any]:
        """Return what the client sent: the body's fields as `body`, and each parameter by name."""
        headers = dict(scope["headers"])
        if len(headers) < len(scope["headers"]):
            headers = join_repeated(scope["headers"])
            scope["headers"] = [*headers.items()]
        takes_body = scope["method"] in METHODS_WITH_BODY
        body = b""
        if takes_body or has_body(headers):
            body = await read_within_limit(receive, float(headers.get(b"content-length", 0)))
        sent = self.read_query(scope["query_string"], takes_body) if scope["query_string"] else {}
        sent |= scope["path_params"]
        for raw_name, name in self.header_names.items():
            if raw_name in headers:
                sent[name] = headers[raw_name].decode("latin-1")
        if takes_body:
            sent["body"] = fields = parse(body, headers.get(b"content-type", b""))
            if fields and self.signature.body_model is None:
                field = excerpt(next(iter(fields)))
                raise InvalidRequest(
                    f'The field "{field}" is unknown; this call takes none.', field
                )
        return sent

    def read_query(self, query: bytes, refuse_unknown: bool) -> dict[str, Any]:
        """Read the query.

        A POST refuses unknown names: ignoring a setting would change the game.
        """
        if query.count(b"&") >= MAX_QUERY_PARAMETERS:
            raise InvalidRequest(f"The query has over {MAX_QUERY_PARAMETERS} parameters.", "query")
        kept: dict[str, str] = {}
        for name, value in parse_qsl(query.decode("latin-1"), keep_blank_values=True):
            if name in self.query_names and value:
                if name in kept:
                    raise given_twice(name)
                kept[name] = value
            elif name not in self.query_names and refuse_unknown:
                raise InvalidRequest(
                    f"The query has {quote(name)}, which this call does not take there; "
                    "fields go in the body.",
                    excerpt(name),
                )
        return kept


def join_repeated(headers: Iterable[tuple[bytes, bytes]]) -> dict[bytes, bytes]:
    """HTTP reads a header that is sent twice as one, with its values separated by a comma."""
    joined: dict[bytes, bytes] = {}
    for name, value in headers:
        joined[name] = joined[name] + b", " + value if name in joined else value
    return joined


def forgiving_router(tag: str, refuses_unknown_players: bool = True) -> APIRouter:
    """Make a router. Its calls refuse an unknown `Player-Key`, even if they have no use for one."""
    checks = [Depends(refuse_unknown_player)] if refuses_unknown_players else []
    return APIRouter(route_class=ForgivingRoute, tags=[tag], dependencies=checks)
