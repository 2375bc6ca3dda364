"""Filling a function's parameters from a request, as FastAPI would, but at less than half the cost.

Parameters are declared in FastAPI's way, and FastAPI describes them. Only the kinds that this API
needs are supported. Any other raises `TypeError` at import, so that none is silently ignored.
"""

from collections.abc import Awaitable, Callable, Iterator, Sequence
from inspect import iscoroutinefunction, signature
from typing import Any, get_args

from fastapi import Request, params
from pydantic import create_model

Function = Callable[..., Awaitable[Any]]


class Caller:
    """Calls an endpoint, or a dependency, after the dependencies that it has itself."""

    def __init__(self, function: Any, first: Sequence[Any] = ()) -> None:
        """`first` are a route's `dependencies=`, whose results are not passed to the function."""
        if not (iscoroutinefunction(function) or iscoroutinefunction(function.__call__)):
            raise TypeError(f"{function!r} must be an async function that does not yield.")
        self.function: Function = function
        self.first = [Caller(depends.dependency) for depends in first]
        self.dependencies: dict[str, Caller] = {}
        self.request_name: str | None = None
        self.body_model: Any = None
        self.sent: dict[str, params.Param] = {}  # by the name that the client uses
        fields: dict[str, Any] = {}
        for name, parameter in signature(function, eval_str=True).parameters.items():
            annotation, default = parameter.annotation, parameter.default
            markers = (params.Depends, params.Param)
            marker = next((m for m in get_args(annotation) if isinstance(m, markers)), None)
            if annotation is Request:
                self.request_name = name
                continue
            if isinstance(marker, params.Depends):
                self.dependencies[name] = Caller(marker.dependency)
                continue
            if name == "body" and marker is None:
                self.body_model = annotation
            elif isinstance(marker, params.Path | params.Query) or (
                isinstance(marker, params.Header) and marker.alias
            ):
                self.sent[marker.alias or name] = marker
            else:
                raise TypeError(
                    f"The parameter {name} of {function!r} must be `body`, a Request, or "
                    "Annotated with Depends, Path, Query or a Header that has an alias."
                )
            fields[name] = annotation, ... if default is parameter.empty else default
        self.validate = create_model("Arguments", **fields).model_validate if fields else None

    def with_dependencies(self) -> Iterator["Caller"]:
        yield self
        for dependency in (*self.first, *self.dependencies.values()):
            yield from dependency.with_dependencies()

    def names_in(self, place: type[params.Param]) -> set[str]:
        return {
            name
            for caller in self.with_dependencies()
            for name, marker in caller.sent.items()
            if isinstance(marker, place)
        }

    async def arguments(
        self, request: Request, sent: dict[str, Any], results: dict[Function, Any]
    ) -> dict[str, Any]:
        """Validate what was `sent`, and run each dependency that has no entry in `results` yet."""
        for caller in (*self.first, *self.dependencies.values()):
            if caller.function not in results:
                arguments = await caller.arguments(request, sent, results)
                results[caller.function] = await caller.function(**arguments)
        arguments = vars(self.validate(sent)) if self.validate else {}
        for name, caller in self.dependencies.items():
            arguments[name] = results[caller.function]
        if self.request_name:
            arguments[self.request_name] = request
        return arguments
