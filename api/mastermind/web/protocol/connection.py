"""One connection: parsing its input a little at a time, and refusing requests over a limit."""

import asyncio
import time
from collections.abc import Callable
from typing import Any

import httptools
from starlette.types import Scope
from uvicorn.protocols.http.flow_control import FlowControl
from uvicorn.protocols.http.httptools_impl import STATUS_LINE, RequestResponseCycle

from mastermind.domain.refusals import Refusal, Unavailable
from mastermind.web.middleware.client_address import UNIX_PEER, client_at
from mastermind.web.middleware.scheduler import Scheduler
from mastermind.web.protocol import limits
from mastermind.web.protocol.open_connections import OpenConnections
from mastermind.web.protocol.upgrades import NeverUpgrades
from mastermind.web.replies.problems import (
    STOPPING,
    BodyTooLarge,
    HeadTooLarge,
    MalformedRequest,
    RequestTimeout,
    problem_reply,
)

TRANSPORT = "mastermind.transport"  # our key in the ASGI scope
END_OF_HEAD = b"\r\n\r\n"
NOTHING = memoryview(b"")


def has_left(scope: Scope) -> bool:
    """Whether a request's client has hung up. Unlike `receive`, this leaves the body alone."""
    return TRANSPORT in scope and scope[TRANSPORT].is_closing()


class ParserFlow(FlowControl):
    """When uvicorn asks to pause or resume reading, this pauses the parser, not the socket."""

    def __init__(self, transport: asyncio.Transport, on_resume: Callable[[], None]) -> None:
        super().__init__(transport)
        self.on_resume = on_resume

    def pause_reading(self) -> None:
        self.read_paused = True

    def resume_reading(self) -> None:
        if self.read_paused:
            self.read_paused = False
            self.on_resume()


class Protocol(NeverUpgrades):
    """One client connection.

    uvicorn calls a request with its reply a cycle. `self.cycle` is the newest that was parsed.
    """

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self.flow = ParserFlow(transport, self._catch_up_soon)
        self._scheduler: Scheduler = self.app_state["scheduler"]
        if "connections" not in self.app_state:
            self.app_state["connections"] = OpenConnections()
        self._connections: OpenConnections = self.app_state["connections"]

        self._unparsed = NOTHING  # a view, since resizing large buffers fragments the heap
        self._catching_up: asyncio.Task[None] | None = None
        self._request_bytes = 0  # of the request that is arriving
        self._serving: RequestResponseCycle | None = None  # the cycle that the app is handling
        self._refused = False  # after a refusal, nothing more is parsed
        self._refusal: Refusal | None = None  # to send after the replies that are still due
        self._unsent_bytes = 0  # at the last check

        self.idle_since = self._last_sent_at = time.monotonic()
        self._arriving_since: float | None = self.idle_since  # None between requests
        self._stopping_since: float | None = None
        self._lingering_since: float | None = None
        self._connections.add(self)

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self._connections.remove(self)
        if self._serving:  # uvicorn tells only the newest cycle
            disconnect(self._serving)
        # These refer back to us, so they would hold their memory until a garbage collection.
        self._forget_arriving_request()
        self.pipeline.clear()
        self._serving = self.cycle = self.flow = None  # type: ignore[assignment]

    def abort(self) -> None:
        self._unparsed = NOTHING  # free it now, since one pass of the loop may abort hundreds
        self.transport.abort()

    # Parsing

    def data_received(self, data: bytes) -> None:
        if self._refused:
            # We read and discard this, since closing with unread input would reset the connection.
            self._request_bytes += len(data)
            if self._request_bytes > 2 * limits.MAX_REQUEST_BYTES:
                self.transport.pause_reading()
        elif (
            self._request_bytes + len(data) <= limits.PARSED_AT_ONCE_BYTES
            and not (self._unparsed or self.pipeline)
            and data.count(END_OF_HEAD) <= 1
        ):
            self._parse(data)  # an ordinary request, which is not worth scheduling
        else:
            self._unparsed = memoryview(bytes(self._unparsed) + data)
            if len(self._unparsed) > limits.MAX_UNPARSED_BYTES:
                self.transport.pause_reading()
            self._connections.note_unparsed(self, len(self._unparsed))
            self._catch_up_soon()

    def _catch_up_soon(self) -> None:
        if self._catching_up is None and self._has_work():
            self._catching_up = self.loop.create_task(self._catch_up())

    def _has_work(self) -> bool:
        if self.transport.is_closing() or (self._serving and not self._serving.more_body):
            return False  # a pipelined request waits until the one before it has its reply
        if self._refused:
            return self._serving is None and self._lingering_since is None
        return bool(self._unparsed) and not self.flow.read_paused

    async def _catch_up(self) -> None:
        """Parse the buffered input, or send the refusal, within the peer's share of the loop.

        The time is charged to the peer, since a forwarded address is not known before parsing.
        """
        share = self._scheduler.share_of(client_at(self.client[0] if self.client else UNIX_PEER))
        try:
            while self._has_work():
                if share.must_wait():
                    await share.wait()
                if self._has_work():
                    began = time.perf_counter()
                    if self._refused:
                        self._send_refusal()
                    else:
                        self._parse_next_part()
                    share.charge(time.perf_counter() - began, is_client=False)
        finally:
            self._catching_up = None

    def _parse_next_part(self) -> None:
        size = limits.PARSED_AT_ONCE_BYTES
        if not self._is_in_body():
            size = min(size, limits.MAX_HEAD_BYTES - self._request_bytes)  # so the limit is exact
        part = bytes(self._unparsed[:size])
        self._unparsed = self._unparsed[size:] or NOTHING
        self._connections.note_unparsed(self, len(self._unparsed))
        if not self._unparsed:
            self.transport.resume_reading()
        self._parse(part)

    def _parse(self, data: bytes) -> None:
        self._request_bytes += len(data)
        try:
            self.feed_parser(data)
        except httptools.HttpParserError:
            if self._has_too_many_fields():
                self._refuse(HeadTooLarge())
            else:
                self._refuse(MalformedRequest(), last_body_ran_over=self._last_body_ran_over())
        if self._request_bytes and not self._refused:
            self._check_sizes()

    def on_message_begin(self) -> None:
        super().on_message_begin()
        self.scope[TRANSPORT] = self.transport  # type: ignore[literal-required]
        self._arriving_since = self._arriving_since or time.monotonic()

    def on_headers_complete(self) -> None:
        if self._has_too_many_fields():
            raise HeadTooLarge  # the parser stops, and reports this as its own error
        super().on_headers_complete()

    def on_message_complete(self) -> None:
        super().on_message_complete()
        if self.cycle:
            self.cycle.more_body = False  # uvicorn does not set this if the reply came first
        self._request_bytes, self._arriving_since = 0, None

    def _is_in_body(self) -> bool:
        return self.cycle is not None and self.cycle.more_body

    def _has_too_many_fields(self) -> bool:
        return len(self.headers or ()) > limits.MAX_HEADER_FIELDS

    def _last_body_ran_over(self) -> bool:
        """Whether the bad bytes came straight after a body that the app has yet to read.

        They are then the rest of that body, whose `Content-Length` was too small.
        """
        return self.cycle is not None and bool(self.cycle.body) and not self.url

    def _check_sizes(self) -> None:
        head_is_full = not self._is_in_body() and self._request_bytes >= limits.MAX_HEAD_BYTES
        if head_is_full or self._has_too_many_fields():
            self._refuse(HeadTooLarge())
        elif self._request_bytes > limits.MAX_REQUEST_BYTES:
            self._refuse(BodyTooLarge())

    # Replying

    def _start_asgi_task(self, cycle: RequestResponseCycle, app: Any) -> None:
        self._serving = cycle
        super()._start_asgi_task(cycle, app)

    def on_response_complete(self) -> None:
        """Like uvicorn's, but with no idle timer: `check_deadlines` enforces that timeout."""
        self.server_state.total_requests += 1
        self._serving, self.idle_since = None, time.monotonic()
        if self._arriving_since is None and not self.pipeline:
            # An idle connection would otherwise keep its last head, which may be large.
            self.cycle = self.scope = self.headers = None  # type: ignore[assignment]
        if self.pipeline and not self.transport.is_closing():
            self._start_asgi_task(*self.pipeline.pop())
        self.flow.read_paused = False
        if self._unparsed or self._refused:
            self._catch_up_soon()

    def is_being_answered(self) -> bool:
        """Whether the client is waiting for us. That is so throughout a stream of events too."""
        cycle = self._serving
        return cycle is not None and (cycle.response_started or not cycle.more_body)

    def pause_writing(self) -> None:
        super().pause_writing()
        self._connections.blocked.add(self)

    def resume_writing(self) -> None:
        super().resume_writing()
        self._connections.blocked.discard(self)
        self._last_sent_at = time.monotonic()

    # Refusing

    def _refuse(self, refusal: Refusal, last_body_ran_over: bool = False) -> None:
        """Refuse the request that is arriving, and end the connection.

        The requests before it get their own replies first, so a client cannot mistake the refusal
        for the reply to a guess that was played.
        """
        self._refused, self._refusal = True, refusal
        self._forget_arriving_request()
        self.transport.resume_reading()
        if self._is_in_body() or last_body_ran_over:
            if self.cycle.response_started:
                self._refusal = None  # it has its reply already
            elif self.cycle is self._serving:
                disconnect(self.cycle)
                self._serving = None
            else:
                self.pipeline.popleft()
        self._catch_up_soon()

    def _forget_arriving_request(self) -> None:
        self._unparsed = NOTHING
        self._connections.note_unparsed(self, 0)
        self.url, self.headers = b"", []
        self.scope = self.parser = None  # type: ignore[assignment]

    def _send_refusal(self) -> None:
        if self._refusal:
            reply = problem_reply(self._refusal, headers={"Connection": "close"})
            headers = [*self.server_state.default_headers, *reply.raw_headers]
            head = STATUS_LINE[reply.status_code] + b"".join(b"%s: %s\r\n" % h for h in headers)
            self.transport.write(head + b"\r\n" + reply.body)
        # Closing while the client still sends would reset the connection, and could lose the reply.
        self._lingering_since = time.monotonic()
        if self.transport.can_write_eof():
            self.transport.write_eof()

    # Deadlines

    def shutdown(self) -> None:
        super().shutdown()
        self._stopping_since = time.monotonic()
        self.app_state["service"].feed.close()  # or the server would wait for streams to end

    def check_deadlines(self, now: float) -> None:
        stopping = self._stopping_since
        must_stop = stopping is not None and now - stopping > limits.SHUTDOWN_SECONDS
        if self._seconds_without_sending(now) > (
            limits.UNREAD_REPLY_SECONDS if stopping is None else limits.SHUTDOWN_SECONDS
        ):
            self.abort()
        elif self._lingering_since is not None:
            if now - self._lingering_since > limits.LINGER_SECONDS:
                self.transport.close()
        elif self._refused or self.transport.is_closing():
            return
        elif self.is_being_answered():
            if self._arriving_since is not None:
                self._arriving_since = now  # a pipelined request is not late while it has to wait
        elif must_stop:
            self._refuse(Unavailable(STOPPING))
        elif self._arriving_since is not None:
            if now - self._arriving_since > limits.REQUEST_SECONDS:
                self._refuse(RequestTimeout())
        elif now - self.idle_since > self.timeout_keep_alive and not self._unparsed:
            self.transport.close()

    def _seconds_without_sending(self, now: float) -> float:
        unsent = self.transport.get_write_buffer_size()
        if not unsent or unsent != self._unsent_bytes:
            self._unsent_bytes, self._last_sent_at = unsent, now
        return now - self._last_sent_at


def disconnect(cycle: RequestResponseCycle) -> None:
    """Tell the app that the client has gone. It then gets no body, and its reply is dropped."""
    cycle.disconnected = True
    cycle.message_event.set()
