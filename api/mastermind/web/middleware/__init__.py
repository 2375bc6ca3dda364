"""What every request passes through. It is plain ASGI, for speed, since each guess pays for it."""
