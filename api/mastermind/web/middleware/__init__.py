"""What every request passes through.

Each guess pays for it, so it is plain ASGI, and one that only hands on is not itself a coroutine.
"""
