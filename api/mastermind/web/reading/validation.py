"""Turning pydantic's errors into sentences that name the field, the value and what is allowed."""

from collections.abc import Sequence
from typing import Any, get_args

from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic.fields import FieldInfo

from mastermind.domain.refusals import InvalidRequest, Refusal
from mastermind.domain.wording import excerpt, quote
from mastermind.web.limits import MAX_ERRORS
from mastermind.web.reading.body import GIVEN_TWICE
from mastermind.web.responses.problems import problem_response


def given_twice(field: str) -> InvalidRequest:
    return InvalidRequest(f'The field "{field}" is given twice; give it once.', field)


async def on_invalid(request: Request, invalid: RequestValidationError) -> Response:
    invalid.__traceback__ = None  # as in `response_to`
    return invalid_response(request.scope["route"].body_model, invalid.errors())


def invalid_response(body_model: Any, errors: Sequence[Any]) -> Response:
    # Unknown names come first: a misspelt field explains the missing one.
    errors = sorted(errors, key=lambda error: error["type"] != "extra_forbidden")
    return problem_response(*(explain(body_model, error) for error in errors[:MAX_ERRORS]))


def explain(body_model: Any, error: dict[str, Any]) -> InvalidRequest:
    path = error["loc"][1:] or error["loc"]  # without "body", "query" or "header"
    field = excerpt(".".join(map(str, path)))
    if error["type"] == "extra_forbidden":
        known = ", ".join(sibling_fields(body_model, path))
        detail = f'The field "{field}" is unknown; use {known}.'
    elif error["input"] is GIVEN_TWICE:
        return given_twice(field)
    elif isinstance(cause := error.get("ctx", {}).get("error"), Refusal):
        detail, cause.__traceback__ = cause.detail, None
    elif error["type"] == "missing":
        meaning = sibling_fields(body_model, path)[path[-1]].description or "."
        detail = f'The field "{field}" is required: {meaning[0].lower()}{meaning[1:]}'
    elif error["type"] == "string_unicode":
        detail = f"The field {quote(error['input'])} is unknown; its name is not valid Unicode."
    else:
        kind = "a list" if error["type"] == "list_type" else "an object"
        detail = f'The field "{field}" must be {kind}, not {quote(error["input"])}.'
    return InvalidRequest(detail, field)


def sibling_fields(model: Any, path: tuple[str | int, ...]) -> dict[str, FieldInfo]:
    """Return all fields of the model that contains the field at `path`."""
    for step in path[:-1]:
        model = get_args(model)[0] if isinstance(step, int) else model.model_fields[step].annotation
    return dict(model.model_fields)
