"""uvicorn's HTTP/1.1 protocol, with limits on what a client sends and on how long it takes.

uvicorn's name for a request and its response is a *cycle*. `self.cycle` is the last one parsed.
"""

import asyncio
import heapq
from time import monotonic
from typing import Any, cast

import httptools
from uvicorn.protocols.http.httptools_impl import (
    STATUS_LINE,
    HttpToolsProtocol,
    RequestResponseCycle,
)

from mastermind.domain.refusals import Refusal
from mastermind.service.open_files import room_for_connections
from mastermind.web import limits
from mastermind.web.costs import FRAME_BYTES
from mastermind.web.middleware.holding import HELD
from mastermind.web.middleware.rate_limit import CHUNKED_BYTES
from mastermind.web.responses.problems import (
    TOO_MANY_CHUNKS,
    BodyTooLarge,
    HeadTooLarge,
    MalformedRequest,
    RequestTimeout,
    problem_response,
)

CHECK_EVERY_SECONDS = 0.5
LINGER_SECONDS = 1.0  # closing while the client still sends could make it lose the refusal


class HeadWithBody:
    """A cycle's transport, which sends a response's head together with its body.

    uvicorn writes the two separately, and each write costs a system call and a packet.
    """

    def __init__(self, transport: asyncio.Transport) -> None:
        self.transport, self.close, self.is_closing = (
            transport,
            transport.close,
            transport.is_closing,
        )
        self.head: bytes | None = None  # None until the first write, and empty once it is sent

    def write(self, data: bytes) -> None:
        if self.head is None and b"\r\ncontent-length: " in data:
            self.head = data
        else:
            self.transport.write(self.head + data if self.head else data)
            self.head = b""


class Protocol(HttpToolsProtocol):
    serving: RequestResponseCycle | None = None  # the cycle that the app is handling
    is_ending = False
    request_bytes = head_bytes = chunks = 0  # of the request that is arriving
    pipelined_bytes = unsent_bytes = 0

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        # The system gives out the lowest free descriptor, so its number shows how many are in use.
        if transport.get_extra_info("socket").fileno() >= room_for_connections():
            close_longest_idle(cast(set[Protocol], self.connections))
        super().connection_made(transport)
        self.idle_since = self.last_sent_at = monotonic()
        self.arriving_since: float | None = self.idle_since  # None between requests
        self.timer = self.loop.call_later(CHECK_EVERY_SECONDS, self.check_deadlines)

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self.timer.cancel()
        self.drop_serving()  # uvicorn reports the disconnect only to the newest cycle
        self.pipeline.clear()  # break the reference cycles, so that memory is freed at once
        self.cycle = None  # type: ignore[assignment]

    def data_received(self, data: bytes) -> None:
        self.request_bytes += len(data)
        if self.is_ending:
            if self.request_bytes > 2 * limits.MAX_REQUEST_BYTES:
                self.flow.pause_reading()
            return
        self.arriving_since = self.arriving_since or monotonic()
        try:
            self.parse(data)
        except httptools.HttpParserError as error:
            cause = error.__context__  # what a callback below has raised, if any
            return self.end(cause if isinstance(cause, Refusal) else MalformedRequest())
        if self.request_bytes > limits.MAX_HEAD_BYTES and not self.is_in_body():
            self.end(HeadTooLarge())
        elif self.request_bytes > limits.MAX_REQUEST_BYTES:
            self.end(BodyTooLarge())

    def parse(self, data: bytes) -> None:
        """Feed the parser. httptools skips the body of an `Upgrade` request, so parse that again.

        The second parse leaves the `Upgrade` header out.
        """
        while data:
            try:
                return self.parser.feed_data(data)
            except httptools.HttpParserUpgrade as upgrade:
                method, version = self.parser.get_method(), self.parser.get_http_version()
                if method == b"CONNECT":
                    raise httptools.HttpParserError from None
                head = [b"%s %s HTTP/%s" % (method, self.url, version.encode())]
                head += [b"%s: %s" % header for header in self.headers if header[0] != b"upgrade"]
                data = b"\r\n".join([*head, b"", data[upgrade.args[0] :]])
                self.parser = httptools.HttpRequestParser(self)

    def _should_upgrade(self) -> bool:
        return True  # so that uvicorn does not start the app on the first parse

    def on_message_begin(self) -> None:
        super().on_message_begin()
        self.arriving_since = self.arriving_since or monotonic()

    def on_header(self, name: bytes, value: bytes) -> None:
        if len(self.headers) >= limits.MAX_HEADER_FIELDS:
            raise HeadTooLarge
        self.head_bytes += len(name) + len(value)
        super().on_header(name, value)

    def on_headers_complete(self) -> None:
        self.head_bytes += len(self.url)
        if self.head_bytes > limits.MAX_HEAD_BYTES:
            raise HeadTooLarge
        super().on_headers_complete()

    def on_chunk_header(self) -> None:
        self.chunks += 1
        if self.chunks > limits.MAX_BODY_CHUNKS + 1:  # an empty one ends the body
            raise BodyTooLarge(TOO_MANY_CHUNKS)
        self.scope[CHUNKED_BYTES] = self.request_bytes + FRAME_BYTES * self.chunks  # type: ignore[literal-required]

    def on_message_complete(self) -> None:
        super().on_message_complete()
        if self.cycle:
            self.cycle.more_body = False  # uvicorn does not set this if the response came first
        if self.pipeline:
            framing = len(b": \r\n") * len(self.headers)
            self.pipelined_bytes += self.head_bytes + framing + len(self.cycle.body)
            too_many = len(self.pipeline) >= limits.MAX_PIPELINED_REQUESTS
            if too_many or self.pipelined_bytes > limits.MAX_PIPELINED_BYTES:
                # This only stops the parser; the request is served, as the last one.
                raise BodyTooLarge
        else:
            self.pipelined_bytes = 0
        self.request_bytes = self.head_bytes = self.chunks = 0
        self.arriving_since = None

    def is_in_body(self) -> bool:
        return self.cycle is not None and self.cycle.more_body

    def _start_asgi_task(self, cycle: RequestResponseCycle, app: Any) -> None:
        self.serving = cycle
        if cycle.scope["method"] != "HEAD":  # no body would follow
            cycle.transport = cast(asyncio.Transport, HeadWithBody(self.transport))
        super()._start_asgi_task(cycle, app)

    def on_response_complete(self) -> None:
        """Replace uvicorn's idle timer with `check_deadlines`.

        uvicorn's timer is cancelled for good if a body is still arriving after its response.
        """
        self.server_state.total_requests += 1
        self.serving, self.idle_since = None, monotonic()
        if self.transport.is_closing():
            return
        self.flow.resume_reading()
        if self.pipeline:
            self._start_asgi_task(*self.pipeline.pop())
        elif not self.arriving_since:
            # An idle connection would otherwise keep its last head, which may be large.
            self.cycle = self.scope = self.headers = None  # type: ignore[assignment]

    def awaits_response(self) -> bool:
        """Whether the client is waiting for a response, or is receiving a stream of events."""
        return self.serving is not None and not self.serving.more_body

    def may_be_dropped(self) -> bool:
        """Whether the connection is idle, is not being read, or only waits to be refused."""
        is_held = self.serving is not None and HELD in self.serving.scope
        return is_held or self.flow.write_paused or not self.awaits_response()

    def drop_serving(self) -> None:
        """Tell the app that the client has gone. It gets no body, and its response is dropped."""
        if self.serving:
            self.serving.disconnected = True
            self.serving.message_event.set()
            self.serving = None

    def end(self, refusal: Refusal) -> None:
        """Drop the request that is arriving, and take no more.

        If earlier requests still wait for their responses, this one gets none, since the client
        could mistake it for one of those.
        """
        self.is_ending = True
        # Unparseable bytes straight after an unread body mean that its Content-Length was too
        # small.
        is_cut_short = self.is_in_body() or (self.cycle and self.cycle.body and not self.url)
        if is_cut_short and self.pipeline:
            self.pipeline.popleft()
        elif is_cut_short:
            self.drop_serving()
        self.url, self.headers, self.scope = b"", [], None  # type: ignore[assignment]
        if self.serving:
            (self.pipeline[0][0] if self.pipeline else self.serving).keep_alive = False
            return
        if not (is_cut_short and self.cycle.response_started):
            response = problem_response(refusal, headers={"Connection": "close"})
            headers = [*self.server_state.default_headers, *response.raw_headers]
            lines = [STATUS_LINE[response.status_code], *(b"%s: %s\r\n" % h for h in headers)]
            self.transport.write(b"".join([*lines, b"\r\n", response.body]))
        self.loop.call_later(LINGER_SECONDS, self.transport.close)

    def check_deadlines(self) -> None:
        self.timer = self.loop.call_later(CHECK_EVERY_SECONDS, self.check_deadlines)
        now, unsent = monotonic(), self.transport.get_write_buffer_size()
        if not unsent or unsent != self.unsent_bytes:
            self.unsent_bytes, self.last_sent_at = unsent, now
        if now - self.last_sent_at > limits.UNREAD_RESPONSE_SECONDS:
            self.transport.abort()
        elif self.awaits_response() or self.is_ending or self.transport.is_closing():
            # Time spent waiting for an earlier response does not count toward the request timeout.
            self.arriving_since = self.arriving_since and now
        elif self.arriving_since:
            if now - self.arriving_since > limits.REQUEST_SECONDS:
                self.end(RequestTimeout())
        elif now - self.idle_since > self.timeout_keep_alive:
            self.transport.close()


def close_longest_idle(connections: set[Protocol]) -> None:
    """Close the connections that have been idle longest. The search is slow, so close several."""
    idle = (each for each in connections if each.may_be_dropped())
    for each in heapq.nsmallest(1 + len(connections) // 50, idle, key=lambda each: each.idle_since):
        connections.remove(each)
        each.transport.abort()
