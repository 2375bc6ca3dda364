"""A request's bytes as JSON values, however they were saved or sent. It knows no field."""

import json
import re
from collections.abc import Iterable
from decimal import Decimal, InvalidOperation
from typing import Any, NoReturn
from urllib.parse import parse_qsl

from fastapi import Request
from starlette.types import Message

from mastermind.domain.refusals import InvalidRequest, quote
from mastermind.web.problems import BodyTooLarge, MalformedBody

BODY_LIMIT = 64 * 1024
FORM = re.compile(r"&*\w[\w.%+\[\] -]*=")
# Stands in for the value, so that validation refuses it with the field's whole path.
GIVEN_TWICE = object()


def as_object(pairs: Iterable[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for name, value in pairs:
        fields[name] = GIVEN_TWICE if name in fields else value
    return fields


def refuse_constant(name: str) -> NoReturn:
    raise MalformedBody(f"The body has {name}, which is not a JSON number.")


# Decimal keeps 4.0000000000000001 apart from 4, and takes any number of digits in linear time.
DECODER = json.JSONDecoder(
    object_pairs_hook=as_object,
    parse_int=Decimal,
    parse_float=Decimal,
    parse_constant=refuse_constant,
)


def parse(body: bytes) -> dict[str, Any]:
    """The content decides the format: curl and others label JSON as a form, or not at all."""
    try:
        text = body.decode(json.detect_encoding(body)).strip("\ufeff \t\r\n")
        if not text:
            return {}
        if FORM.match(text):
            return parse_form(text)
        fields = DECODER.decode(text)
    except UnicodeError:
        raise MalformedBody("The body is not valid UTF-8 or UTF-16; send it as UTF-8.") from None
    except RecursionError:
        raise MalformedBody("The body nests too deep to parse.") from None
    except InvalidOperation:
        raise MalformedBody("The body has a number too large to parse.") from None
    except json.JSONDecodeError as error:
        raise MalformedBody(
            'The body is neither JSON, such as {"guess": "ABCD"}, nor form fields, such as '
            f"guess=ABCD; it goes wrong at line {error.lineno}, column {error.colno}."
        ) from None
    if not isinstance(fields, dict):
        kind = "a string" if isinstance(fields, str) else quote(fields)  # it may be a pattern
        raise InvalidRequest(f"The body must be an object with named fields, not {kind}.", "body")
    return fields


def parse_form(text: str) -> dict[str, Any]:
    if any(part and "=" not in part for part in text.split("&")):
        raise MalformedBody(
            "A part of the form is not name=value; write an & inside a value as %26."
        )
    return as_object(parse_qsl(text, errors="strict"))  # it drops empty values


async def read_within_limit(request: Request) -> bytes:
    declared = float(dict(request.scope["headers"]).get(b"content-length", 0))
    body = b""
    message: Message = {"more_body": True}
    while message.get("more_body") and max(declared, len(body)) <= BODY_LIMIT:
        message = await request.receive()
        body += bytes(message.get("body", b""))
    if max(declared, len(body)) > BODY_LIMIT:
        raise BodyTooLarge
    if message["type"] == "http.disconnect" or len(body) < declared:
        raise MalformedBody("The body did not arrive whole; send it again, with no Upgrade header.")
    return body
