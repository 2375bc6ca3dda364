"""uvicorn's HTTP/1.1 protocol, mended where it answers before the app can."""

import httptools
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from mastermind.web.problems import MalformedRequest, problem_reply


class Protocol(HttpToolsProtocol):
    """Declines an offer to upgrade, such as Java's HttpClient and `curl --http2` make.

    The parser skips the body of such a request, so it is parsed again without the offer.
    """

    def _should_upgrade(self) -> bool:
        return True  # so that uvicorn does not start the app on the first parse

    def data_received(self, data: bytes) -> None:
        self._unset_keepalive_if_required()
        while data:
            try:
                return self.parser.feed_data(data)
            except httptools.HttpParserError:
                return self.send_400_response("")
            except httptools.HttpParserUpgrade as upgrade:
                method, version = self.parser.get_method(), self.parser.get_http_version()
                if method == b"CONNECT":
                    return self.send_400_response("")
                head = [b"%s %s HTTP/%s" % (method, self.url, version.encode())]
                head += [b"%s: %s" % header for header in self.headers if header[0] != b"upgrade"]
                data = b"\r\n".join([*head, b"", data[upgrade.args[0] :]])
                self.parser = httptools.HttpRequestParser(self)

    def send_400_response(self, msg: str) -> None:
        reply = problem_reply(MalformedRequest(), headers={"Connection": "close"})
        head = [b"HTTP/1.1 400 Bad Request", *(b"%s: %s" % header for header in reply.raw_headers)]
        self.transport.write(b"\r\n".join([*head, b"", reply.body]))
        self.transport.close()
