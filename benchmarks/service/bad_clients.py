"""Ways for one address to load the service. Each runs on 64 connections until it is stopped."""

import asyncio
import json
import multiprocessing
import random
import re
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from multiprocessing.sharedctypes import Synchronized

import uvloop

ADDRESS = "127.0.0.2"
CONNECTIONS = 64
MAX_SECONDS = 60  # it stops by itself, should the benchmark be killed
LAST_CHUNK = b"\r\n0\r\n\r\n"

Reader, Writer = asyncio.StreamReader, asyncio.StreamWriter
# What a client does with a connection. It is called again and again, until the connection breaks.
Habit = Callable[[Reader, Writer], Awaitable[None]]


def request(method: str, path: str, body: object = None, headers: str = "") -> bytes:
    text = body if isinstance(body, str) else json.dumps(body, separators=(",", ":"))
    content = b"" if body is None else text.encode()
    head = f"{method} {path} HTTP/1.1\r\nHost: bench\r\nContent-Length: {len(content)}\r\n{headers}"
    return head.encode() + b"\r\n" + content


async def read_reply(reader: Reader) -> bytes:
    """Return the reply's head, once its body has arrived."""
    head = await reader.readuntil(b"\r\n\r\n")
    if length := re.search(rb"content-length: (\d+)", head):
        await reader.readexactly(int(length[1]))
    elif b"transfer-encoding: chunked" in head:
        await reader.readuntil(LAST_CHUNK)
    return head


def repeats(data: bytes, status: int) -> Habit:
    """Send a request as soon as the last one is answered. Only overload may change the status."""

    async def habit(reader: Reader, writer: Writer) -> None:
        writer.write(data)
        head = await read_reply(reader)
        assert int(head.split()[1]) in (status, 503), head

    return habit


def any_of(habits: list[Habit]) -> Habit:
    return lambda reader, writer: random.choice(habits)(reader, writer)


def creates_and_deletes(creation: bytes) -> Habit:
    async def habit(reader: Reader, writer: Writer) -> None:
        writer.write(creation)
        if location := re.search(rb"location: (\S+)", await read_reply(reader)):
            writer.write(request("DELETE", location[1].decode()))
            await read_reply(reader)

    return habit


def floods(data: bytes, start: bytes = b"") -> Habit:
    """Send `start`, and then `data` for as long as the service takes it. Discard the replies."""

    async def discard(reader: Reader) -> None:
        with suppress(OSError):
            while await reader.read(2**20):
                pass

    async def habit(reader: Reader, writer: Writer) -> None:
        discarding = asyncio.create_task(discard(reader))
        writer.write(start)
        while not discarding.done():
            writer.write(data)
            await writer.drain()
            await asyncio.sleep(0)
        raise EOFError

    return habit


def stalls(data: bytes) -> Habit:
    """Send this much, and then neither send nor read."""

    async def habit(reader: Reader, writer: Writer) -> None:
        writer.transport.pause_reading()
        writer.write(data)
        await asyncio.sleep(MAX_SECONDS)

    return habit


def hangs_up(data: bytes) -> Habit:
    async def habit(reader: Reader, writer: Writer) -> None:
        writer.write(data)
        await asyncio.sleep(0.05)
        raise EOFError

    return habit


async def keep_connecting(habit: Habit, port: int, connected: Synchronized) -> None:
    while True:
        with suppress(OSError, EOFError):
            reader, writer = await asyncio.open_connection(
                "127.0.0.1", port, local_addr=(ADDRESS, 0), limit=2**22
            )
            connected.value += 1
            try:
                while not writer.is_closing():
                    await habit(reader, writer)
            finally:
                writer.transport.abort()


async def run(habit: Habit, port: int, connected: Synchronized) -> None:
    clients = [keep_connecting(habit, port, connected) for _ in range(CONNECTIONS)]
    await asyncio.wait_for(asyncio.gather(*clients), MAX_SECONDS)


@contextmanager
def bad_client(habit: Habit, port: int) -> Iterator[None]:
    """Run it in a process of its own, so that it does not disturb the clock of the good client."""
    context = multiprocessing.get_context("fork")
    connected = context.Value("q", 0)
    process = context.Process(target=lambda: uvloop.run(run(habit, port, connected)))
    process.start()
    try:
        yield
        if not process.is_alive() or connected.value < CONNECTIONS:
            raise SystemExit("The run failed: the bad client did not keep up its load.")
    finally:
        process.kill()
        process.join()
