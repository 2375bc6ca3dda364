"""`multipart/form-data`, which a browser's `FormData` and `curl -F` send."""

import re
from collections.abc import Iterator

from mastermind.domain.refusals import quote
from mastermind.web.replies.problems import MalformedBody

# The first line gives the boundary, so this needs no Content-Type. A form without fields has only
# its closing line.
OPENING = re.compile(rb"\s*(--[!-~][ -~]{0,71}?)[ \t]{0,16}(?:\r?\n|\Z)")
BLANK_LINE = re.compile(rb"\r?\n\r?\n")
PARAMETER = re.compile(r';\s*([\w*]+)\s*=\s*(?:"([^"]*)"|([^\s;]*))')
MAX_HEADER_BYTES = 1024  # in one part


def read_parts(body: bytes, opening: re.Match[bytes]) -> Iterator[tuple[str, bytes]]:
    """Yield each part's name and content. `opening` is what `OPENING` matched in the body."""
    boundary, start = opening[1], opening.end(1)
    if boundary.endswith(b"--") and not body[start:].strip():
        return
    delimiter = re.compile(b"\n" + re.escape(boundary) + rb"(?:(--)|[ \t]*(?=\r?\n))")
    for found in delimiter.finditer(body, start):
        yield read_part(body[start : found.start()].removesuffix(b"\r"))
        if found[1]:
            return
        start = found.end()
    raise MalformedBody("The multipart body has no closing boundary; send it whole.")


def read_part(part: bytes) -> tuple[str, bytes]:
    head, *content = BLANK_LINE.split(part, maxsplit=1)
    if len(head) > MAX_HEADER_BYTES:
        raise MalformedBody("A part of the multipart body has over 1 KiB of headers.")
    lines = (line.partition(":") for line in head.decode(errors="replace").split("\n"))
    headers = {header.lower(): value.strip() for header, _, value in lines}
    parameters = PARAMETER.findall(headers.get("content-disposition", ""))
    name = {key.lower(): quoted or bare for key, quoted, bare in parameters}.get("name")
    if not name:
        raise MalformedBody("A part of the multipart body has no name in its Content-Disposition.")
    encoding = headers.get("content-transfer-encoding", "binary").lower()
    if encoding not in ("binary", "8bit", "7bit"):
        raise MalformedBody(f"A part of the multipart body is {quote(encoding)}; send it as text.")
    return name, b"".join(content)
