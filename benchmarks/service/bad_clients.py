"""Ways for one address to load the service. Each runs on 64 connections until it is stopped."""

import asyncio
import multiprocessing
import random
import re
import uuid
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from multiprocessing.sharedctypes import Synchronized

import uvloop

from benchmarks.service.client import (
    CONNECTIONS,
    Reader,
    Writer,
    connect,
    forwarded,
    player_key,
    read_response,
    request,
)

ADDRESS = "192.0.2.1"
MAX_SECONDS = 60  # it stops by itself, should the benchmark be killed

# What a client does with a connection. It is called again and again, until the connection breaks.
Habit = Callable[[Reader, Writer], Awaitable[None]]


def repeats(data: bytes, status: int) -> Habit:
    """Send a request as soon as the last one is answered, whatever `Retry-After` says."""
    data = forwarded(data, ADDRESS)

    async def habit(reader: Reader, writer: Writer) -> None:
        writer.write(data)
        response = await read_response(reader)
        assert response.status in (status, 429, 503), response.head

    return habit


def any_of(habits: list[Habit]) -> Habit:
    return lambda reader, writer: random.choice(habits)(reader, writer)


def creates_and_deletes(creation: bytes) -> Habit:
    async def habit(reader: Reader, writer: Writer) -> None:
        writer.write(forwarded(creation, ADDRESS))
        if location := re.search(rb"location: (\S+)", (await read_response(reader)).head):
            writer.write(forwarded(request("DELETE", location[1].decode()), ADDRESS))
            await read_response(reader)

    return habit


def registers_and_erases() -> Habit:
    async def habit(reader: Reader, writer: Writer) -> None:
        key = player_key(uuid.uuid4().hex)
        for method, path in (("POST", "/players"), ("DELETE", "/me")):
            writer.write(forwarded(request(method, path, None, key), ADDRESS))
            await read_response(reader)

    return habit


def floods(data: bytes, start: bytes = b"") -> Habit:
    """Send `start`, and then `data` for as long as the service takes it. Discard the responses."""
    data, start = forwarded(data, ADDRESS), forwarded(start, ADDRESS)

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
        writer.write(forwarded(data, ADDRESS))
        await asyncio.sleep(MAX_SECONDS)

    return habit


def hangs_up(data: bytes) -> Habit:
    async def habit(reader: Reader, writer: Writer) -> None:
        writer.write(forwarded(data, ADDRESS))
        await asyncio.sleep(0.05)
        raise EOFError

    return habit


async def keep_connecting(habit: Habit, port: int, connected: Synchronized) -> None:
    while True:
        with suppress(OSError, EOFError):
            reader, writer = await connect(port)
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
