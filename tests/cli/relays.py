"""A reverse proxy in front of a service."""

import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer


@contextmanager
def relay(api, authorization=None, loses=lambda request: False):
    """It may demand an `Authorization` header, and lose the responses to some requests."""

    class Relay(BaseHTTPRequestHandler):
        def pass_on(self):
            proxy.asked.append(self.path)
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            if authorization and self.headers["Authorization"] != authorization:
                return self.respond(401, b"<h1>Authorization Required</h1>")
            headers = self.headers.items()
            response = api.request(self.command, self.path, content=body, headers=headers)
            if not loses(self):
                self.respond(response.status_code, response.content)

        def respond(self, status, body):
            self.send_response_only(status)
            self.end_headers()
            self.wfile.write(body)

        do_GET = do_POST = pass_on

    with HTTPServer(("127.0.0.1", 0), Relay) as proxy:
        proxy.asked, proxy.url = [], f"http://127.0.0.1:{proxy.server_port}"
        threading.Thread(target=proxy.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield proxy
        finally:
            proxy.shutdown()
