"""What every request passes through. Plain ASGI, since each layer is on a guess's path."""
