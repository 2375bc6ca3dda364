"""The calls that are made most, which cost less than FastAPI's router and handler would."""

from collections.abc import Awaitable, Callable, Sequence
from typing import Any

from fastapi import Request, params
from pydantic import ValidationError, create_model
from starlette.routing import BaseRoute
from starlette.types import ASGIApp, Receive, Scope, Send

from mastermind.web.middleware.root_path import path_without_prefix
from mastermind.web.reading.forgiving import ForgivingRoute
from mastermind.web.reading.validation import invalid_response


class DirectRoute(ForgivingRoute):
    """FastAPI describes its endpoint, which takes no query, and no dependency but the service."""

    def __init__(self, path: str, endpoint: Callable[..., Any], **options: Any) -> None:
        super().__init__(path, endpoint, **options)
        from_client: dict[str, Any] = {
            name: (each.annotation, ... if each.default is each.empty else each.default)
            for name, each in self.parameters.items()
            if name not in ("request", "service")
        }
        self.validate = create_model("Arguments", **from_client).model_validate
        self.header_names = {name.lower().encode(): name for name in self.names_in(params.Header)}
        self.app = self.answer

    async def answer(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers, _, fields = await self.read(scope, receive)
        given = {"body": fields, **scope["path_params"]}
        for sent_as, name in self.header_names.items():
            if sent_as in headers:
                given[name] = headers[sent_as].decode("latin-1")
        try:
            arguments = vars(self.validate(given))
        except ValidationError as invalid:
            return await invalid_response(self.body_model, invalid.errors())(scope, receive, send)
        if "request" in self.parameters:
            arguments["request"] = Request(scope, receive)
        reply = await self.endpoint(service=scope["state"]["service"], **arguments)
        await reply(scope, receive, send)


class DirectRouter:
    def __init__(self, app: ASGIApp, routes: Sequence[BaseRoute]) -> None:
        self.app = app
        self.routes = [route for route in routes if isinstance(route, DirectRoute)]

    def __call__(self, scope: Scope, receive: Receive, send: Send) -> Awaitable[None]:
        path, method = path_without_prefix(scope), scope.get("method")
        for route in self.routes:
            if route.methods == {method} and (found := route.path_regex.match(path)):
                scope["route"], scope["path_params"] = route, found.groupdict()
                return route.answer(scope, receive, send)
        return self.app(scope, receive, send)
