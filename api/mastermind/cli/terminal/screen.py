"""Printing safely, so that text from a service or another player cannot control the terminal."""

import io
import sys

from mastermind.domain.names import is_control


def tolerate_any_character() -> None:
    """Replace any character that the terminal's encoding lacks, instead of raising an error."""
    for stream, errors in ((sys.stdin, "replace"), (sys.stdout, "backslashreplace")):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=errors)


def escape_controls(line: str) -> str:
    """Replace each control character with its backslash escape."""
    return "".join(ascii(c)[1:-1] if is_control(c) else c for c in line)


def say(*lines: str) -> None:
    for line in lines:
        print(escape_controls(line), flush=True)
