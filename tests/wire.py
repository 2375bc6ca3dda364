"""Requests as bytes on a socket, for what a well-behaved client would never send."""

import socket
from http.client import parse_headers

import httpx

HEALTH = b"GET /health HTTP/1.1\r\nHost: test\r\n\r\n"


def post(path, body, length=None):
    length = len(body) if length is None else length
    return f"POST {path} HTTP/1.1\r\nHost: test\r\nContent-Length: {length}\r\n\r\n{body}".encode()


def get(path):
    return f"GET {path} HTTP/1.1\r\nHost: test\r\n\r\n".encode()


class Wire:
    """A connection to the service that `api` calls."""

    def __init__(self, api, data=b""):
        self.api = api
        self.socket = socket.create_connection(("127.0.0.1", api.base_url.port), 30)
        self.incoming = self.socket.makefile("rb")
        self.send(data)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def close(self):
        self.incoming.close()
        self.socket.close()

    def send(self, data):
        self.socket.sendall(data)

    def deliver(self, data):
        """Send, and return once the service has had the time to begin on it."""
        self.send(data)
        for _ in range(2):
            with Wire(self.api, HEALTH) as later:
                later.reply()
        return self

    def reply(self):
        """The next reply, which must have a Content-Length. None if the service has closed."""
        try:
            status_line = self.incoming.readline()
        except ConnectionResetError:
            return None
        if not status_line:
            return None
        headers = parse_headers(self.incoming)
        content = self.incoming.read(int(headers["Content-Length"]))
        return httpx.Response(int(status_line.split()[1]), headers=headers.items(), content=content)

    def statuses(self):
        """Those of all the replies until the service closes the connection."""
        return [reply.status_code for reply in iter(self.reply, None)]
