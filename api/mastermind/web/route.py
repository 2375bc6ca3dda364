"""How a request reaches a route's function: read, validated by pydantic, and passed by name."""

from collections.abc import Callable, Coroutine
from difflib import get_close_matches
from typing import Any

from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.routing import APIRoute
from pydantic import BaseModel

from mastermind.domain.refusals import InvalidRequest, excerpt, quote
from mastermind.web.body import GIVEN_TWICE, parse, read_within_limit


def from_path(request: Request, name: str) -> object:
    return request.path_params[name]


def from_query(request: Request, name: str) -> object:
    values = [value for value in request.query_params.getlist(name) if value]
    return GIVEN_TWICE if len(values) > 1 else next(iter(values), None)


def from_header(request: Request, name: str) -> object:
    values = request.headers.getlist(name)
    return ", ".join(values) if values else None


class ForgivingRoute(APIRoute):
    """A route that takes its body in any form that `parse` reads.

    FastAPI still reads the function's signature, routes to it and describes it. Its handler is
    replaced, since that inspects each parameter's type anew on every request, at a third of a
    guess's cost. So the function is async, takes `request`, and has no `Depends`.
    """

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        declared = self.dependant
        assert not declared.dependencies, "Depends is not supported"
        parameters = [
            *((field, "path", from_path) for field in declared.path_params),
            *((field, "query", from_query) for field in declared.query_params),
            *((field, "header", from_header) for field in declared.header_params),
        ]

        in_query = [field.alias for field in declared.query_params]
        model = self.body_field and self.body_field.field_info.annotation
        in_body = list(model.model_fields) if model else []

        async def handle(request: Request) -> Response:
            body = await read_within_limit(request)
            if request.scope["query_string"]:
                check_query(request, in_query, in_body)
            given: list[tuple[Any, tuple[str, ...], object]] = [
                (field, (place, field.alias), value)
                for field, place, find in parameters
                if (value := find(request, field.alias)) is not None
            ]
            if self.body_field:
                given.append((self.body_field, ("body",), parse(body)))
            elif request.method == "POST":
                refuse_fields(parse(body))
            arguments, errors = {}, []
            for field, where, value in given:
                arguments[field.name], found = field.validate(value, loc=where)
                errors += found
            if errors:
                raise RequestValidationError(errors)
            reply = await self.endpoint(request, **arguments)
            if isinstance(reply, BaseModel):
                return json_reply(reply, self.status_code or 200)
            return reply or Response(status_code=204)

        return handle


def json_reply(body: BaseModel, status: int = 200) -> Response:
    line = body.model_dump_json() + "\n"  # so that a shell's prompt does not follow on that line
    return Response(line, status, media_type="application/json")


def created(request: Request, path: str, body: BaseModel) -> Response:
    reply = json_reply(body, 201)
    reply.headers["Location"] = request.scope.get("root_path", "") + path
    return reply


def check_query(request: Request, in_query: list[str], in_body: list[str]) -> None:
    """Refuse a name that was meant to count and would not. Others, such as cache busters, pass."""
    for name in request.query_params.keys() - set(in_query):
        for near in get_close_matches(excerpt(name), in_query + in_body, n=1):
            place = "query" if near in in_query else "body"
            raise InvalidRequest(
                f'The query has {quote(name)}; did you mean "{near}" in the {place}?', excerpt(name)
            )


def refuse_fields(fields: dict[str, Any]) -> None:
    for name in fields:
        raise InvalidRequest(
            f"The field {quote(name)} is unknown; this call takes none.", excerpt(name)
        )
