"""uvicorn's HTTP/1.1 protocol, with limits on what a client can make a worker parse and hold."""

from mastermind.web.protocol.connection import Protocol, has_left

__all__ = ["Protocol", "has_left"]
