"""Turning pydantic's errors into sentences that name the field, the value and what is allowed."""

from collections.abc import Sequence
from typing import Any, get_args

from fastapi import Response
from pydantic.fields import FieldInfo

from mastermind.domain.refusals import InvalidRequest, Refusal
from mastermind.domain.wording import excerpt, quote
from mastermind.web.limits import MAX_ERRORS
from mastermind.web.responses.problems import problem_response
from mastermind.web.schemas.fields import GIVEN_TWICE

EXPECTED = {"list_type": "a list", "model_type": "an object", "dict_type": "an object"}


def given_twice(field: str) -> InvalidRequest:
    return InvalidRequest(f'The field "{field}" is given twice; give it once.', field)


def invalid_response(body_model: Any, errors: Sequence[Any]) -> Response:
    # Unknown names come first: a misspelt field explains the missing one.
    errors = sorted(errors, key=lambda error: error["type"] != "extra_forbidden")
    return problem_response(*(explain(body_model, error) for error in errors[:MAX_ERRORS]))


def explain(body_model: Any, error: dict[str, Any]) -> InvalidRequest:
    path = error["loc"][1:] or error["loc"]  # without "body"
    field = excerpt(".".join(map(str, path)))
    if error["type"] == "extra_forbidden":
        known = ", ".join(sibling_fields(body_model, path))
        detail = f'The field "{field}" is unknown; use {known}.'
    elif error["input"] is GIVEN_TWICE:
        return given_twice(field)
    elif isinstance(cause := error.get("ctx", {}).get("error"), Refusal):
        detail, cause.__traceback__ = cause.detail, None
    elif error["type"] == "missing":
        declared = sibling_fields(body_model, path).get(path[-1])
        meaning = declared and declared.description
        ending = f": {meaning[0].lower()}{meaning[1:]}" if meaning else "."
        detail = f'The field "{field}" is required{ending}'
    elif error["type"] == "string_unicode":
        detail = f"The field {quote(error['input'])} is unknown; its name is not valid Unicode."
    elif error["type"] in EXPECTED:
        expected = EXPECTED[error["type"]]
        detail = f'The field "{field}" must be {expected}, not {quote(error["input"])}.'
    else:
        reason = error["msg"].rstrip(".")
        detail = f'The field "{field}" is not valid: {reason[0].lower()}{reason[1:]}.'
    return InvalidRequest(detail, field)


def sibling_fields(model: Any, path: tuple[str | int, ...]) -> dict[str, FieldInfo]:
    """Return all fields of the model that contains the field at `path`."""
    fields = fields_within(model)
    for step in path[:-1]:
        if isinstance(step, str) and step in fields:
            fields = fields_within(fields[step].annotation)
    return fields


def fields_within(annotation: Any) -> dict[str, FieldInfo]:
    """Return the fields of the model that a type such as `list[Model] | None` holds."""
    if hasattr(annotation, "model_fields"):
        return dict(annotation.model_fields)
    return next(filter(None, map(fields_within, get_args(annotation))), {})
