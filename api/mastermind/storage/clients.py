"""Charging database work to clients, so that a client's costly work delays only that client."""

import time
from collections.abc import Callable
from contextvars import ContextVar
from typing import Any, Generic, Protocol, TypeVar

T = TypeVar("T")


class Client(Protocol):
    """The account of the time that one client has used. The web layer keeps it."""

    def charge(self, seconds: float) -> None: ...

    def rest_seconds(self) -> float: ...


current_client: ContextVar[Client | None] = ContextVar("current_client", default=None)


class Timed(Generic[T]):
    """Wraps a function to measure its processor time in a thread, which the loop cannot see."""

    def __init__(self, work: Callable[..., T]) -> None:
        self.work, self.seconds = work, 0.0

    def __call__(self, *arguments: Any) -> T:
        began = time.thread_time()
        try:
            return self.work(*arguments)
        finally:
            self.seconds += time.thread_time() - began
