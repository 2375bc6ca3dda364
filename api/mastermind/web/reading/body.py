"""Reading a request's body into JSON values, however it was saved or sent.

This module deals only with formats. The schemas check the fields.
"""

import json
import re
from collections.abc import Iterable
from decimal import Decimal, InvalidOperation
from functools import lru_cache
from itertools import islice
from typing import Any, NoReturn
from urllib.parse import parse_qsl, unquote_plus

from starlette.types import Message, Receive, Scope

from mastermind.domain.refusals import InvalidRequest, quote
from mastermind.web.reading import multipart
from mastermind.web.replies.problems import BodyTooLarge, MalformedBody

MAX_BODY_BYTES = 64 * 1024
MAX_FIELDS = 100  # in a form; no call takes nearly as many, and each costs time to read
TOO_MANY_FIELDS = f"The form has over {MAX_FIELDS} fields; send only those that the call takes."
BLANKS = "\ufeff \t\r\n"
FORM = re.compile(r"&*\w[\w.%+\[\] -]*=")
# An encoded "{" after any encoded blanks, or a form's first name and an encoded "=".
PERCENT_ENCODED = re.compile(r"(?:\+|%20|%0[9AD]|%EF%BB%BF)*%7B|\w++%3D[^=]*+$", re.IGNORECASE)
UNQUOTED_NAME = re.compile(r"'?\{\s*\w+\s*:")
TRAILING_COMMA = re.compile(r",\s*[\]}]")
# This replaces the value of a field that is given twice. Validation then refuses it, and can name
# the field's whole path.
GIVEN_TWICE = object()


def given_twice(field: str) -> InvalidRequest:
    return InvalidRequest(f'The field "{field}" is given twice; give it once.', field)


def as_object(pairs: Iterable[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for name, value in pairs:
        fields[name] = GIVEN_TWICE if name in fields else value
    return fields


def refuse_constant(name: str) -> NoReturn:
    raise MalformedBody(f"The body has {name}, which is not a JSON number.")


# Decimal keeps 4.0000000000000001 apart from 4, and takes any number of digits in linear time.
# Equal numbers share one object, or 64 KiB of digits would take 3 MB while the request waits.
read_number = lru_cache(128)(Decimal)
DECODER = json.JSONDecoder(
    object_pairs_hook=as_object,
    parse_int=read_number,
    parse_float=read_number,
    parse_constant=refuse_constant,
)


def parse(body: bytes) -> dict[str, Any]:
    """Parse a body by its content alone, since curl and others mislabel JSON or send no type."""
    try:
        if opening := multipart.OPENING.match(body):
            return parse_multipart(body, opening)
        text = unwrap(decode(body).strip(BLANKS))
        if not text:
            return {}
        return parse_form(text) if FORM.match(text) else parse_json(text)
    except UnicodeError:
        raise MalformedBody("The body is not valid UTF-8 or UTF-16; send it as UTF-8.") from None


def decode(content: bytes) -> str:
    return content.decode(json.detect_encoding(content))


def unwrap(text: str) -> str:
    """Remove the single quotes or percent-encoding that some clients put around a whole body."""
    if len(text) > 1 and text[0] == text[-1] == "'":  # Windows' cmd passes single quotes on
        text = text[1:-1].strip(BLANKS)
    if PERCENT_ENCODED.match(text):  # Unity encodes any text that it posts
        text = unquote_plus(text.removesuffix("="), errors="strict").strip(BLANKS)
    return text


def parse_json(text: str) -> dict[str, Any]:
    try:
        fields = DECODER.decode(text)
    except RecursionError:
        raise MalformedBody("The body nests too deep to parse.") from None
    except InvalidOperation:
        raise MalformedBody("The body has a number too large to parse.") from None
    except json.JSONDecodeError as error:
        raise MalformedBody(explain_unreadable(text, error)) from None
    if not isinstance(fields, dict):
        # A string is not quoted back, since it may be a secret pattern.
        kind = "a string" if isinstance(fields, str) else quote(fields)
        raise InvalidRequest(f"The body must be an object with named fields, not {kind}.", "body")
    return fields


def explain_unreadable(text: str, error: json.JSONDecodeError) -> str:
    if UNQUOTED_NAME.match(text) and '"' not in text:
        return (
            "The JSON has lost its double quotes, which Windows' cmd and PowerShell remove; send "
            'form fields, as in -d "guess=ABCD", or write each quote inside the JSON as \\".'
        )
    if text.startswith("'"):
        return (
            "The body starts with a single quote and does not end with one. Windows' cmd cuts it "
            "at a space or an &; put it in double quotes instead."
        )
    place = f"line {error.lineno}, column {error.colno}"
    before, rest = text[: error.pos].rstrip(), text[error.pos :]
    if rest.startswith("```"):
        return "The body is inside a Markdown code fence; send only what is between the ``` lines."
    if rest.startswith(("//", "/*", "#")):
        return f"The body has a comment at {place}, which JSON does not allow."
    if rest.startswith("'"):
        return f"The body has a single quote at {place}; JSON puts text in double quotes."
    # Python points at the comma from 3.13 on, and at the bracket before that.
    if TRAILING_COMMA.match(rest) or TRAILING_COMMA.match(before[-1:] + rest):
        return f"The body has a comma before a closing bracket at {place}; JSON allows none there."
    return (
        'The body is neither JSON, such as {"guess": "ABCD"}, nor form fields, such as '
        f"guess=ABCD; it goes wrong at {place}."
    )


def parse_form(text: str) -> dict[str, Any]:
    if text.count("&") >= MAX_FIELDS:
        raise MalformedBody(TOO_MANY_FIELDS)
    if any(part and "=" not in part for part in text.split("&")):
        raise MalformedBody(
            "A part of the form is not name=value; write an & inside a value as %26."
        )
    return as_object(parse_qsl(text, errors="strict"))  # it drops empty values


def parse_multipart(body: bytes, opening: re.Match[bytes]) -> dict[str, Any]:
    parts = list(islice(multipart.read_parts(body, opening), MAX_FIELDS + 1))
    if len(parts) > MAX_FIELDS:
        raise MalformedBody(TOO_MANY_FIELDS)
    return as_object((name, decode(content)) for name, content in parts if content)


async def wait_for_disconnect(receive: Receive) -> None:
    """Return when the client hangs up, discarding any body that is still unread."""
    while (await receive())["type"] != "http.disconnect":
        pass


async def read_within_limit(scope: Scope, receive: Receive) -> bytes:
    declared = float(dict(scope["headers"]).get(b"content-length", 0))
    body = b""
    message: Message = {"more_body": True}
    while message.get("more_body") and max(declared, len(body)) <= MAX_BODY_BYTES:
        message = await receive()
        body += bytes(message.get("body", b""))
    if max(declared, len(body)) > MAX_BODY_BYTES:
        raise BodyTooLarge
    if message["type"] == "http.disconnect" or len(body) < declared:
        raise MalformedBody("The body did not arrive whole; send it again, with no Upgrade header.")
    return body
