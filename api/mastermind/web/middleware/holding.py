"""Holding a request back, so that a client that ignores `Retry-After` is slowed down."""

import asyncio

from starlette.types import Receive, Scope

from mastermind.web.reading.body import wait_for_disconnect

HELD = "mastermind.held"  # in the ASGI scope; a worker that is short of files may drop the request
HOLD_SECONDS = 0.9


async def hold(scope: Scope, receive: Receive, seconds: float = float("inf")) -> bool:
    """Wait this long, or `HOLD_SECONDS` if that is less. Return whether the client is still there.

    The wait ends when the client hangs up, so that abandoned requests cannot pile up. To notice
    that, it reads and discards the request's body.
    """
    scope[HELD] = True
    try:
        async with asyncio.timeout(min(seconds, HOLD_SECONDS)):
            await wait_for_disconnect(receive)
    except TimeoutError:
        return True
    finally:
        del scope[HELD]
    return False
