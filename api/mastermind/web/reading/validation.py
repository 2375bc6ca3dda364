"""Turning pydantic's errors into sentences that name the field, the value and what is allowed."""

from difflib import get_close_matches
from itertools import islice
from typing import Any, get_args

from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel, ValidationError, ValidatorFunctionWrapHandler
from pydantic.fields import FieldInfo

from mastermind.domain.refusals import InvalidRequest, Refusal, excerpt, quote
from mastermind.web.reading.body import GIVEN_TWICE, given_twice
from mastermind.web.replies.problems import problem_reply

# A body can hold thousands of mistakes. Pydantic would find and keep them all, which takes long,
# so the two functions below hide those that would never be reported.
MAX_ERRORS = 20


def without_surplus_fields(body: dict[str, Any], model: type[BaseModel]) -> dict[str, Any]:
    """Leave out the unknown fields after the first few, which are enough to refuse the body."""
    if len(body) <= MAX_ERRORS:
        return body
    known = model.model_fields
    reported = set(islice((name for name in body if name not in known), MAX_ERRORS))
    return {name: value for name, value in body.items() if name in known or name in reported}


def until_enough_errors(items: object, validate: ValidatorFunctionWrapHandler) -> object:
    """A wrap validator that checks a list in slices, and stops once it has enough errors."""
    if not isinstance(items, list):
        return validate(items)
    valid, errors, end = [], 0, 0
    while end < len(items) and errors < MAX_ERRORS:
        start, end = end, end + MAX_ERRORS
        try:
            valid += validate(items[start:end])
        except ValidationError as invalid:
            errors += invalid.error_count()
    # Validating again from the start raises the errors with their items' true positions.
    return validate(items[:end]) if errors else valid


async def on_invalid(request: Request, invalid: RequestValidationError) -> Response:
    # Unknown names come first: a misspelt field explains the missing one.
    errors = sorted(invalid.errors(), key=lambda error: error["type"] != "extra_forbidden")
    return problem_reply(*(explain(request, error) for error in errors[:MAX_ERRORS]))


def explain(request: Request, error: dict[str, Any]) -> InvalidRequest:
    path = error["loc"][1:]
    field = excerpt(".".join(map(str, path)))
    if error["type"] == "extra_forbidden":
        known = list(sibling_fields(request, path))
        near = get_close_matches(excerpt(path[-1]).lower(), known, n=1)
        advice = f"did you mean {quote(near[0])}?" if near else f"use {', '.join(known)}."
        detail = f'The field "{field}" is unknown; {advice}'
    elif error["input"] is GIVEN_TWICE:
        return given_twice(field)
    elif isinstance(cause := error.get("ctx", {}).get("error"), Refusal):
        detail = cause.detail
    elif error["type"] == "missing":
        meaning = sibling_fields(request, path)[path[-1]].description or "."
        detail = f'The field "{field}" is required: {meaning[0].lower()}{meaning[1:]}'
    elif error["type"] == "string_unicode":
        detail = f"The field {quote(error['input'])} is unknown; its name is not valid Unicode."
    else:
        kind = "a list" if error["type"] == "list_type" else "an object"
        detail = f'The field "{field}" must be {kind}, not {quote(error["input"])}.'
    return InvalidRequest(detail, field)


def sibling_fields(request: Request, path: tuple[str | int, ...]) -> dict[str, FieldInfo]:
    """Return all fields of the model that contains the field at `path`."""
    model = request.scope["route"].body_model
    for step in path[:-1]:
        model = get_args(model)[0] if isinstance(step, int) else model.model_fields[step].annotation
    return dict(model.model_fields)
