"""Reading a request's body into JSON values. The schemas check the fields."""

import json
import logging
import re
from collections.abc import Iterable
from decimal import Decimal
from functools import lru_cache
from typing import Any, NoReturn
from urllib.parse import parse_qsl, unquote_plus

from python_multipart.exceptions import FormParserError
from python_multipart.multipart import Field, File, FormParser, parse_options_header
from starlette.types import Message, Receive

from mastermind.domain.refusals import InvalidRequest
from mastermind.domain.wording import quote
from mastermind.web.limits import MAX_BODY_BYTES, MAX_FORM_FIELDS
from mastermind.web.responses.problems import BodyTooLarge, MalformedBody
from mastermind.web.schemas.fields import GIVEN_TWICE

FORM = re.compile(r"&*\w[\w.%+\[\] -]*=")
# An encoded "{" after any encoded blanks, or a form's first name and an encoded "=".
PERCENT_ENCODED = re.compile(r"(?:\+|%20|%0[9AD]|%EF%BB%BF)*%7B|\w++%3D[^=]*+$", re.IGNORECASE)
BLANKS = "\ufeff \t\r\n"
TOO_MANY_FIELDS = f"The form has over {MAX_FORM_FIELDS} fields; send only those of the call."

logging.getLogger("python_multipart.multipart").disabled = True  # it would quote bodies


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


def parse(body: bytes, content_type: bytes = b"") -> dict[str, Any]:
    """Tell JSON from form fields by their content, since curl and others mislabel JSON."""
    try:
        boundary = b";" in content_type and parse_options_header(content_type)[1].get(b"boundary")
        if boundary and b"--" + boundary in body:
            return parse_multipart(body, boundary)
        text = decode(body).strip(BLANKS)
        if text.startswith("'") and text.endswith("'"):  # Windows' cmd passes single quotes on
            text = text[1:-1].strip(BLANKS)
        if PERCENT_ENCODED.match(text):  # Unity encodes any text that it posts
            text = unquote_plus(text.removesuffix("="), errors="strict").strip(BLANKS)
        return parse_form(text) if FORM.match(text) else parse_json(text or "{}")
    except UnicodeError:
        raise MalformedBody("The body is not valid UTF-8 or UTF-16; send it as UTF-8.") from None


def decode(content: bytes) -> str:
    return content.decode(json.detect_encoding(content))


def parse_json(text: str) -> dict[str, Any]:
    try:
        fields = DECODER.decode(text)
    except (RecursionError, ArithmeticError):
        raise MalformedBody("The body nests too deep, or has a number too large to read.") from None
    except json.JSONDecodeError as error:
        raise MalformedBody(
            'The body is neither JSON, such as {"guess": "ABCD"}, nor form fields, such as '
            f"guess=ABCD ({error})."
        ) from None
    if not isinstance(fields, dict):
        # A string is not quoted back, since it may be a secret pattern.
        kind = "a string" if isinstance(fields, str) else quote(fields)
        raise InvalidRequest(f"The body must be an object with named fields, not {kind}.", "body")
    return fields


def parse_form(text: str) -> dict[str, Any]:
    """Parse form fields as UTF-8. Starlette would read `curl -d player=Zoë` as Latin-1."""
    if text.count("&") >= MAX_FORM_FIELDS:
        raise MalformedBody(TOO_MANY_FIELDS)
    if any(part and "=" not in part for part in text.split("&")):
        raise MalformedBody("A part of the form is not name=value; write an & in a value as %26.")
    return as_object(parse_qsl(text, errors="strict"))  # it drops empty values


def parse_multipart(body: bytes, boundary: bytes) -> dict[str, Any]:
    """Parse a multipart body. Starlette would drop the last field of one that is cut short."""
    parts: list[tuple[str, str]] = []
    ended: list[bool] = []

    def keep(part: Field | File) -> None:
        if len(parts) == MAX_FORM_FIELDS:
            raise MalformedBody(TOO_MANY_FIELDS)
        if isinstance(part, File):
            part.file_object.seek(0)
        content = part.file_object.read() if isinstance(part, File) else part.value
        parts.append(((part.field_name or b"").decode(), decode(content or b"")))

    try:
        parser = FormParser("multipart/form-data", keep, keep, lambda: ended.append(True), boundary)
        parser.write(body)
    except FormParserError:
        raise MalformedBody("A part of the multipart body has no name, or bad headers.") from None
    if not ended:
        raise MalformedBody("The multipart body has no closing boundary; send it whole.")
    return as_object((name, text) for name, text in parts if text)


def has_body(headers: dict[bytes, bytes]) -> bool:
    return headers.get(b"content-length", b"0") != b"0" or b"transfer-encoding" in headers


async def wait_for_disconnect(receive: Receive) -> None:
    """Return when the client hangs up, discarding any body that is still unread."""
    while (await receive())["type"] != "http.disconnect":
        pass


async def read_within_limit(receive: Receive, declared_bytes: float) -> bytes:
    """Read a body up to the size limit. Starlette's own limit responds in plain text, not JSON."""
    body = b""
    message: Message = {"more_body": True}
    while message.get("more_body") and max(declared_bytes, len(body)) <= MAX_BODY_BYTES:
        message = await receive()
        body += message.get("body", b"")
    if max(declared_bytes, len(body)) > MAX_BODY_BYTES:
        raise BodyTooLarge
    if message["type"] == "http.disconnect" or len(body) < declared_bytes:
        raise MalformedBody("The body did not arrive whole; send it again, with no Upgrade header.")
    return body
