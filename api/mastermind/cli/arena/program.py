"""Running an entrant's program for one game, with limits on its time and its output."""

import asyncio
import os
import re
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager, suppress
from enum import StrEnum
from time import monotonic
from typing import cast

from mastermind.cli.arena.family import LONGEST_STOP_SECONDS, Family

STDIN, STDOUT = 0, 1
MOST_OUTPUT_KIB = 256  # in one game
KEPT_ERROR_BYTES = 2048
PROMPTS_AND_BLANK_LINES = re.compile(rb"(?:[\s>]|\xef\xbb\xbf)*+")  # and a byte order mark


class Fault(StrEnum):
    CRASHED = "crashed"
    TIMED_OUT = "timed_out"
    ILLEGAL = "illegal"


class Forfeit(Exception):
    """The program has lost its game by a fault."""

    def __init__(self, fault: Fault, cause: str) -> None:
        super().__init__(cause)
        self.fault = fault


class Program(asyncio.SubprocessProtocol):
    _transport: asyncio.SubprocessTransport

    def __init__(self, family: Family) -> None:
        self.unread = b""  # of its standard output
        self.errors = b""  # the end of its standard error
        self._family = family
        self._bytes_left = MOST_OUTPUT_KIB * 1024
        self._output_ended = False
        self._output_changed = asyncio.Event()
        self._gone = asyncio.Event()

    def send(self, line: str) -> None:
        """Write a line without waiting. A game has few lines, so unread ones can be buffered."""
        if not self._input.is_closing():
            self._input.write(f"{line}\n".encode())

    async def next_line(self, timeout: float) -> str:
        """Return the next line that is not blank or a prompt. Raises Forfeit if none comes."""
        deadline = monotonic() + timeout
        while (line := self._take_line()) is None:
            if not self._bytes_left:
                raise Forfeit(Fault.ILLEGAL, f"It printed over {MOST_OUTPUT_KIB} KiB.")
            if self._output_ended:
                await self.wait_for_exit(LONGEST_STOP_SECONDS)  # to get its status and its errors
                raise Forfeit(Fault.CRASHED, self._how_it_ended())
            if monotonic() >= deadline:
                raise Forfeit(
                    Fault.TIMED_OUT,
                    f"No guess came within {timeout:g} s. The usual cause is output that was not "
                    "flushed: end each guess with a new line, and flush it.",
                )
            self._output_changed.clear()
            await wait_for(self._output_changed, deadline - monotonic())
        return line

    async def wait_for_exit(self, seconds: float) -> None:
        """Close the program's input, and wait up to `seconds` for it to exit."""
        self._input.close()
        await wait_for(self._gone, seconds)

    @property
    def _input(self) -> asyncio.WriteTransport:
        return cast(asyncio.WriteTransport, self._transport.get_pipe_transport(STDIN))

    def _take_line(self) -> str | None:
        self.unread = PROMPTS_AND_BLANK_LINES.sub(b"", self.unread, count=1)
        line, line_break, rest = self.unread.partition(b"\n")
        if not (line_break or (line and self._output_ended and self._bytes_left)):
            return None
        self.unread = rest
        return line.decode(errors="replace").rstrip()

    def _how_it_ended(self) -> str:
        status = self._transport.get_returncode()
        if status is None:
            return "It closed its output before the game ended."
        how = f"was stopped by signal {-status}" if status < 0 else f"exited with status {status}"
        return f"It {how} before the game ended."

    # The event loop calls the methods below.

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.SubprocessTransport, transport)
        self._family.leader = self._transport.get_pid()

    def pipe_data_received(self, fd: int, data: bytes) -> None:
        if fd != STDOUT:
            self.errors = (self.errors + data[-KEPT_ERROR_BYTES:])[-KEPT_ERROR_BYTES:]
        elif kept := data[: self._bytes_left]:
            self.unread += kept
            self._bytes_left -= len(kept)
            self._output_changed.set()

    def pipe_connection_lost(self, fd: int, exc: Exception | None) -> None:
        if fd == STDOUT:
            self._output_ended = True
            self._output_changed.set()

    def process_exited(self) -> None:
        self._family.stop()  # a child that it left behind would keep the output open

    def connection_lost(self, exc: Exception | None) -> None:
        self._gone.set()


@asynccontextmanager
async def running(arguments: Sequence[str], variables: Mapping[str, str]) -> AsyncIterator[Program]:
    """Start a program, or raise OSError. Afterwards, stop it and its children."""
    family = Family()
    try:
        transport, program = await asyncio.get_running_loop().subprocess_exec(
            lambda: Program(family),
            *arguments,
            env={**os.environ, **variables, **family.variables},
            start_new_session=True,  # its own process group, with no access to the terminal
        )
    except asyncio.CancelledError:  # Ctrl-C came just as it started
        family.stop()
        raise
    try:
        yield program
    finally:
        family.stop()
        await program.wait_for_exit(LONGEST_STOP_SECONDS)
        transport.close()


async def wait_for(event: asyncio.Event, seconds: float) -> None:
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await event.wait()
