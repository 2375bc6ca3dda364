"""Reading lines from a terminal, or from a pipe in UTF-8 or UTF-16 with any line endings."""

import codecs
import json
import os
import sys
from collections.abc import Iterator
from contextlib import suppress

from mastermind.domain.reading import BLANKS

LONGEST_LINE_CHARACTERS = 64 * 1024
DOS_END_OF_FILE = "\x1a"


def piped_bytes() -> Iterator[bytes]:
    """Read one byte at a time, so that what follows the game is left for the next program."""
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
        elif len(line) < LONGEST_LINE_CHARACTERS:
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
        """Return the next line that is not blank. Raises EOFError at Ctrl-D or the pipe's end."""
        try:
            return self._read(prompt)
        except (EOFError, KeyboardInterrupt):
            print(flush=True)  # nobody pressed Enter, so the prompt's line is still open
            raise

    def _read(self, prompt: str) -> str:
        if self._pipe is None:
            while not (line := input(prompt).strip(BLANKS)):
                pass
            return line
        print(prompt, end="", flush=True)
        for piped in self._pipe:
            if line := piped.strip(BLANKS + DOS_END_OF_FILE):
                return line
        raise EOFError
