"""Running each request within its client's share of the event loop."""

from fastapi import Response
from starlette.types import ASGIApp, Receive, Scope, Send

from mastermind.storage.clients import current_client
from mastermind.web.middleware.client_address import client_of
from mastermind.web.middleware.scheduler import Share
from mastermind.web.responses.problems import CLIENT_LEFT_STATUS

TRANSPORT = "mastermind.transport"  # our protocol puts it in the ASGI scope


def share_of(scope: Scope) -> Share:
    share: Share = scope["state"]["scheduler"].share_of(client_of(scope))
    return share


class FairShare:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        share = share_of(scope)
        current_client.set(share)
        if share.must_wait():
            await share.wait()
            # Otherwise the requests of a client that hangs up could pile up without end.
            if TRANSPORT in scope and scope[TRANSPORT].is_closing():
                return await Response(status_code=CLIENT_LEFT_STATUS)(scope, receive, send)
        await share.run(self.app(scope, receive, send))
