"""Reading lines from a person at a terminal, or from a pipe."""

import io
import select
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from getpass import getpass
from importlib import import_module
from typing import Any

from mastermind.cli.terminal.screen import say
from mastermind.domain.reading import BLANKS
from mastermind.domain.refusals import Refusal
from mastermind.setup_error import SetupError

LONGEST_LINE_CHARACTERS = 64 * 1024
KEY_POLL_SECONDS = 0.05
DOS_END_OF_FILE = "\x1a"
# A byte order mark starts with one of these bytes, and UTF-8 never does.
UTF_16 = {b"\xff": "utf-16-le", b"\xfe": "utf-16-be"}


class ByteByByte(io.FileIO):
    """Reads one byte at a time, so that input after the game is left for the next program."""

    def readinto(self, buffer: Any) -> int:
        return super().readinto(memoryview(buffer)[:1])


def piped_lines() -> Iterator[str]:
    if sys.stdin:
        source = io.BufferedReader(ByteByByte(sys.stdin.fileno(), closefd=False))
        with io.TextIOWrapper(source, UTF_16.get(source.peek(1), "utf-8"), "replace") as text:
            while line := text.readline(LONGEST_LINE_CHARACTERS + 1):
                yield line.removesuffix("\n")


class Keyboard:
    """Reads the player's input. Asking raises EOFError at Ctrl-D, or at the end of a pipe."""

    def __init__(self) -> None:
        self.has_person = bool(sys.stdin and sys.stdin.isatty())
        self.line_number = 0  # of the last line that came from the pipe
        self._pipe = piped_lines()
        self._console_line = ""  # on Windows: the keys that were pressed while waiting
        self._typed_so_far: Callable[[], str] = lambda: ""
        if self.has_person:
            with suppress(ImportError):
                import readline  # importing it makes the arrow keys bring back earlier guesses

                self._typed_so_far = readline.get_line_buffer

    def ask(self, prompt: str, *, secret: bool = False) -> str:
        """Return the next line that is not blank. A secret is not shown as it is typed."""
        while not (line := self.ask_once(prompt, secret=secret)):
            pass
        return line

    def ask_once(self, prompt: str, *, secret: bool = False) -> str:
        """Return the next line, which is blank if a person only pressed Enter."""
        read = getpass if secret else input
        try:
            return read(prompt).strip(BLANKS) if self.has_person else self._next(prompt)
        except (EOFError, KeyboardInterrupt):
            print(flush=True)  # nobody pressed Enter, so the prompt's line is still open
            raise

    def line_within(self, seconds: float) -> str | None:
        """Wait, and return a line if a person enters one meanwhile. It never reads from a pipe."""
        if not self.has_person:
            time.sleep(seconds)
        elif sys.platform == "win32":
            return self._line_from_console_within(seconds)
        elif select.select([sys.stdin], [], [], seconds)[0]:
            if not (line := sys.stdin.readline()):
                raise EOFError
            return line.strip(BLANKS)
        return None

    def _line_from_console_within(self, seconds: float) -> str | None:
        """On Windows, select() takes only sockets, so poll the console for each key."""
        console, deadline = import_module("msvcrt"), time.monotonic() + seconds
        while time.monotonic() < deadline:
            if not console.kbhit():
                time.sleep(KEY_POLL_SECONDS)
            elif (key := console.getwche()) == "\r":
                print(flush=True)
                line, self._console_line = self._console_line, ""
                return line.strip(BLANKS)
            elif key == "\b":
                self._console_line = self._console_line[:-1]
            else:
                self._console_line += key
        return None

    def interject(self, prompt: str, *lines: str) -> None:
        """Print above an open prompt, and keep what has been typed at it."""
        if not lines:
            return
        open_line = prompt + self._typed_so_far()
        print("\r" + " " * len(open_line), end="\r")
        say(*lines)
        print(open_line, end="", flush=True)

    def refuse(self, refusal: Refusal) -> None:
        """Show a person the refusal. With a pipe, exit: its later lines would be misread."""
        if not self.has_person:
            print(flush=True)
            raise SetupError(f"Line {self.line_number}: {refusal.detail}") from None
        say(refusal.detail)

    def _next(self, prompt: str) -> str:
        print(prompt, end="", flush=True)
        for piped in self._pipe:
            self.line_number += 1
            if len(piped) > LONGEST_LINE_CHARACTERS:
                raise SetupError(
                    f"Line {self.line_number} has over {LONGEST_LINE_CHARACTERS:,} characters."
                )
            line = piped.strip(BLANKS + DOS_END_OF_FILE)
            if line.strip(",;"):  # a spreadsheet saves an empty row as ,,
                return line
        raise EOFError
