"""`app`, for `uvicorn mastermind.asgi:app`, and what a worker process does beyond serving it.

It takes its settings from the environment.
"""

import asyncio
import gc
import os
import signal
import threading
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import partial
from types import FrameType

from mastermind.service.bootstrap import Service, open_service
from mastermind.service.feed import Feed
from mastermind.service.lifeline import end_with_parent
from mastermind.service.open_files import raise_file_limit
from mastermind.settings import MIGRATED_VARIABLE, Settings
from mastermind.storage.connections.database import TIMEOUT_SECONDS
from mastermind.web.app import create_app
from mastermind.web.middleware.request_log import silence_uvicorn_paths

SignalHandler = Callable[[int, FrameType | None], object]

# At the default threshold, the garbage collector runs several times in each batch of guesses, and
# finds nothing to free.
GC_THRESHOLD = 10_000

settings = Settings.read()


def close_streams_on_signal(feed: Feed) -> None:
    """End the event streams on a stop signal. Otherwise uvicorn would wait for them for ever."""
    if threading.current_thread() is not threading.main_thread():
        return  # then uvicorn handles no signals either
    loop = asyncio.get_running_loop()

    def close_first(handler: SignalHandler, number: int, frame: FrameType | None) -> None:
        if not loop.is_closed():
            loop.call_soon_threadsafe(feed.close)
        handler(number, frame)

    for number in (signal.SIGTERM, signal.SIGINT):
        if callable(handler := signal.getsignal(number)):
            signal.signal(number, partial(close_first, handler))


@asynccontextmanager
async def open_worker() -> AsyncIterator[Service]:
    silence_uvicorn_paths()
    end_with_parent()
    raise_file_limit()
    # A thread that hangs on the database cannot be stopped, and would block the exit.
    # Its request has had a 503 by then, and the database rolls its work back.
    forced_exit = threading.Timer(2 * TIMEOUT_SECONDS, os._exit, [1])
    try:
        async with open_service(settings, migrated=MIGRATED_VARIABLE in os.environ) as service:
            close_streams_on_signal(service.feed)
            # Otherwise each full collection would walk all that was imported, and raise the p99.
            gc.freeze()
            gc.set_threshold(GC_THRESHOLD)
            try:
                yield service
            finally:
                forced_exit.start()
    finally:
        forced_exit.cancel()


app = create_app(settings, open_worker)
