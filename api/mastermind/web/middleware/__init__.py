"""What every request passes through.

Every guess pays for each middleware, so they are plain ASGI. One that only passes a request on
returns the next one's awaitable, which is cheaper than being a coroutine itself.
"""
