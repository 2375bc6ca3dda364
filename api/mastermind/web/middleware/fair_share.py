"""Running each request within its client's share of the event loop."""

import asyncio
from collections.abc import Awaitable

from fastapi import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from mastermind.domain.refusals import Unavailable
from mastermind.storage.clients import current_client
from mastermind.web.middleware.client_address import client_of
from mastermind.web.middleware.scheduler import Scheduler, Share
from mastermind.web.protocol import has_left
from mastermind.web.replies.problems import CLIENT_LEFT_STATUS, STOPPING, problem_reply

# Starlette sends a file from another task, whose steps the scheduler cannot time. So the parts
# of such a reply are charged by size, at about the speed at which a file is read and sent.
BYTES_PER_SECOND = 100_000_000


class FairShare:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        scheduler: Scheduler = scope["state"]["scheduler"]
        share = scheduler.share_of(client_of(scope))
        current_client.set(share)
        has_replied, task = False, asyncio.current_task()

        def send_within_share(message: Message) -> Awaitable[None]:
            nonlocal has_replied
            has_replied = True
            if message.get("more_body") and asyncio.current_task() is not task:
                return send_part(share, send, message)
            return send(message)

        try:
            if share.must_wait():
                await share.wait()
                if has_left(scope):  # or requests could pile up faster than they are served
                    return await Response(status_code=CLIENT_LEFT_STATUS)(scope, receive, send)
            await share.run(self.app(scope, receive, send_within_share))
        except asyncio.CancelledError:
            # The server is stopping, and its time for that has run out. It would log a traceback
            # and send a 500 in plain text.
            if not has_replied:
                await problem_reply(Unavailable(STOPPING))(scope, receive, send)


async def send_part(share: Share, send: Send, message: Message) -> None:
    if share.must_wait():
        await share.wait()
    share.charge(len(message["body"]) / BYTES_PER_SECOND)
    await send(message)
