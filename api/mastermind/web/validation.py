"""Pydantic's findings as sentences that name the field, the value and what is allowed."""

from difflib import get_close_matches
from typing import Any, get_args

from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic.fields import FieldInfo

from mastermind.domain.refusals import InvalidRequest, Refusal, excerpt, quote
from mastermind.web.body import GIVEN_TWICE
from mastermind.web.problems import problem_reply

MOST_ERRORS = 20  # a body can hold thousands


async def on_invalid(request: Request, invalid: RequestValidationError) -> Response:
    # Unknown names come first: a misspelt field explains the missing one.
    errors = sorted(invalid.errors(), key=lambda error: error["type"] != "extra_forbidden")
    return problem_reply(*(explain(request, error) for error in errors[:MOST_ERRORS]))


def explain(request: Request, error: dict[str, Any]) -> InvalidRequest:
    path = error["loc"][1:]
    field = excerpt(".".join(map(str, path)))
    if error["type"] == "extra_forbidden":
        known = list(fields_beside(request, path))
        near = get_close_matches(excerpt(path[-1]).lower(), known, n=1)
        advice = f"did you mean {quote(near[0])}?" if near else f"use {', '.join(known)}."
        detail = f'The field "{field}" is unknown; {advice}'
    elif error["input"] is GIVEN_TWICE:
        detail = f'The field "{field}" is given twice; give it once.'
    elif isinstance(cause := error.get("ctx", {}).get("error"), Refusal):
        detail = cause.detail
    elif error["type"] == "missing":
        meaning = fields_beside(request, path)[path[-1]].description or "."
        detail = f'The field "{field}" is required: {meaning[0].lower()}{meaning[1:]}'
    elif error["type"] == "string_unicode":
        detail = f"The field {quote(error['input'])} is unknown; its name is not valid Unicode."
    else:
        kind = "a list" if error["type"] == "list_type" else "an object"
        detail = f'The field "{field}" must be {kind}, not {quote(error["input"])}.'
    return InvalidRequest(detail, field)


def fields_beside(request: Request, path: tuple[str | int, ...]) -> dict[str, FieldInfo]:
    """The fields of the model that holds the one at `path`."""
    model = request.scope["route"].body_field.field_info.annotation
    for step in path[:-1]:
        model = get_args(model)[0] if isinstance(step, int) else model.model_fields[step].annotation
    return dict(model.model_fields)
