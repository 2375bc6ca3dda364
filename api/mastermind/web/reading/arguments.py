"""Filling a function's parameters from a request, as FastAPI would, but at less than half the cost.

Parameters are declared in FastAPI's way, and FastAPI describes them. Only the kinds that this API
needs are supported. Any other raises `TypeError` at import, so that none is silently ignored.
"""

from collections.abc import Awaitable, Callable, Iterable
from inspect import iscoroutinefunction, signature
from typing import Any, get_args

from fastapi import Request, params
from pydantic import create_model

Function = Callable[..., Awaitable[Any]]


class Signature:
    """Where each argument of an endpoint, or of a dependency, comes from."""

    def __init__(self, function: Any) -> None:
        if not (iscoroutinefunction(function) or iscoroutinefunction(function.__call__)):
            raise TypeError(f"{function!r} must be an async function that does not yield.")
        self.function: Function = function
        self.dependencies: dict[str, Any] = {}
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
                self.dependencies[name] = marker.dependency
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

    def arguments(
        self, request: Request, sent: dict[str, Any], results: dict[Function, Any]
    ) -> dict[str, Any]:
        """Validate what was `sent`, and add the `results` of the function's dependencies."""
        arguments = vars(self.validate(sent)) if self.validate else {}
        for name, dependency in self.dependencies.items():
            arguments[name] = results[dependency]
        if self.request_name:
            arguments[self.request_name] = request
        return arguments


def in_call_order(functions: Iterable[Any]) -> list[Signature]:
    """Return these functions and all that they depend on, once each, with dependencies first."""
    ordered: dict[Function, Signature] = {}
    for own in map(Signature, functions):
        for each in (*in_call_order(own.dependencies.values()), own):
            ordered.setdefault(each.function, each)
    return list(ordered.values())


def names_in(place: type[params.Param], signatures: Iterable[Signature]) -> set[str]:
    """Return the names of the parameters that come from this place, such as the query."""
    sent = (item for each in signatures for item in each.sent.items())
    return {name for name, marker in sent if isinstance(marker, place)}
