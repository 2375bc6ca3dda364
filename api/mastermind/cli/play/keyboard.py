"""Lines from a person at a terminal, or from a pipe as people and Windows save them."""

import codecs
import json
import os
import sys
from collections.abc import Iterator
from contextlib import suppress

from mastermind.domain.reading import BLANKS

LONGEST_LINE = 64 * 1024
DOS_END_OF_FILE = "\x1a"


def piped_bytes() -> Iterator[bytes]:
    """One at a time, so that what follows the winning guess is left for the next program."""
    while sys.stdin and (byte := os.read(sys.stdin.fileno(), 1)):
        yield byte


def piped_characters() -> Iterator[str]:
    source = piped_bytes()
    start = next(source, b"") + next(source, b"")
    decoder = codecs.getincrementaldecoder(json.detect_encoding(start))(errors="replace")
    yield from decoder.decode(start)
    for byte in source:
        yield from decoder.decode(byte)


def piped_lines() -> Iterator[str]:
    line = ""
    for character in piped_characters():
        if character in "\r\n":
            yield line
            line = ""
        elif len(line) < LONGEST_LINE:
            line += character
        else:
            line = line[:-1] + "\ufffd"  # so that a line cut short is never taken for a guess
    yield line


class Keyboard:
    def __init__(self) -> None:
        self._pipe = None if sys.stdin and sys.stdin.isatty() else piped_lines()
        if self._pipe is None:
            with suppress(ImportError):
                import readline  # noqa: F401 (the arrow keys bring back earlier guesses)

    def ask(self, prompt: str) -> str:
        """The next line that is not blank. Raises EOFError at Ctrl-D or the pipe's end."""
        if self._pipe is None:
            while not (line := input(prompt).strip(BLANKS)):
                pass
            return line
        print(prompt, end="", flush=True)
        for piped in self._pipe:
            if line := piped.strip(BLANKS + DOS_END_OF_FILE):
                return line
        raise EOFError
