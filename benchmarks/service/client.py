"""A light HTTP client, for loads that wrk cannot make: each request differs, and is sent once."""

import asyncio
import json
import re
import time
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import uvloop

CONNECTIONS = 64
LAST_CHUNK = b"\r\n0\r\n\r\n"
LENGTH = re.compile(rb"content-length: (\d+)")
COMPACT = json.JSONEncoder(separators=(",", ":"), ensure_ascii=False)
Reader, Writer = asyncio.StreamReader, asyncio.StreamWriter


class Response(NamedTuple):
    head: bytes
    body: bytes

    @property
    def status(self) -> int:
        return int(self.head[9:12])

    @property
    def is_stream(self) -> bool:
        return b"text/event-stream" in self.head


def request(method: str, path: str, body: object = None, headers: str = "") -> bytes:
    text = body if isinstance(body, str) else COMPACT.encode(body)
    content = b"" if body is None else text.encode()
    head = f"{method} {path} HTTP/1.1\r\nHost: bench\r\n{headers}"
    if method != "GET":
        head += f"Content-Type: application/json\r\nContent-Length: {len(content)}\r\n"
    return head.encode() + b"\r\n" + content


def get(path: str, headers: str = "") -> bytes:
    return request("GET", path, None, headers)


def post(path: str, body: object = None, headers: str = "") -> bytes:
    return request("POST", path, body, headers)


def bearer(key: str) -> str:
    return f"Authorization: Bearer {key}\r\n"


def player_key(key: str) -> str:
    return f"Player-Key: {key}\r\n"


def forwarded(data: bytes, address: str) -> bytes:
    """Make requests come from this address, as through a proxy, so that the rate limit applies."""
    return data.replace(b" HTTP/1.1\r\n", f" HTTP/1.1\r\nX-Forwarded-For: {address}\r\n".encode())


async def connect(port: int) -> tuple[Reader, Writer]:
    return await asyncio.open_connection("127.0.0.1", port, limit=2**23)


async def read_response(reader: Reader) -> Response:
    """Of a stream of events, this reads only the first."""
    response = Response(await reader.readuntil(b"\r\n\r\n"), b"")
    if length := LENGTH.search(response.head):
        return response._replace(body=await reader.readexactly(int(length[1])))
    if b"transfer-encoding: chunked" in response.head:
        end = b"\n\n" if response.is_stream else LAST_CHUNK
        return response._replace(body=await reader.readuntil(end))
    return response


async def exchange(
    port: int, requests: Iterable[bytes], connections: int = CONNECTIONS
) -> tuple[list[Response], float]:
    """Return the responses in the order of their requests, and the seconds that they took.

    A connection that gets a 429 sends no more.
    """
    responses: dict[int, Response] = {}

    async def send(waiting: Iterator[tuple[int, bytes]], reader: Reader, writer: Writer) -> None:
        for number, data in waiting:
            writer.write(data)
            responses[number] = response = await read_response(reader)
            if response.status == 429:
                break
            if response.is_stream:
                writer.close()
                reader, writer = await connect(port)
        writer.close()

    opened = [await connect(port) for _ in range(connections)]
    for _, writer in opened:  # so that the server has accepted each before the clock starts
        writer.write(get("/nothing"))
    for reader, _ in opened:
        await read_response(reader)
    waiting, began = enumerate(requests), time.perf_counter()
    await asyncio.gather(*(send(waiting, *connection) for connection in opened))
    return [responses[number] for number in sorted(responses)], time.perf_counter() - began


class Client(NamedTuple):
    port: int
    address: str | None = None  # if given, `make` sends from there, under the rate limit

    def rate(self, requests: list[bytes], status: int, connections: int = CONNECTIONS) -> float:
        """Return the responses a second. Each must have this status."""
        responses, seconds = uvloop.run(exchange(self.port, requests, connections))
        if wrong := [response for response in responses if response.status != status]:
            raise SystemExit(f"The run failed: {len(wrong)} were not {status}, such as {wrong[0]}")
        return len(responses) / seconds

    def make(self, requests: Iterable[bytes]) -> list[Any]:
        """Set something up through the API, and return the bodies of the responses."""
        if self.address:
            requests = [forwarded(data, self.address) for data in requests]
        responses, _ = uvloop.run(exchange(self.port, requests, 32))
        if wrong := [response for response in responses if response.status >= 300]:
            raise SystemExit(f"The run failed: the setup got {wrong[0]}")
        return [json.loads(response.body or "null") for response in responses]
