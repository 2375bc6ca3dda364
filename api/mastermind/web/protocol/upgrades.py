"""Declining an offer to upgrade, such as Java's HttpClient and `curl --http2` make."""

import httptools
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol


class NeverUpgrades(HttpToolsProtocol):
    """httptools skips the body of a request with `Upgrade`, so we parse it again without that."""

    def _should_upgrade(self) -> bool:
        return True  # so that uvicorn does not start the app on the first parse

    def feed_parser(self, data: bytes) -> None:
        """Raises `HttpParserError` for what is not HTTP/1.1, and for CONNECT."""
        while data:
            try:
                return self.parser.feed_data(data)
            except httptools.HttpParserUpgrade as upgrade:
                method, version = self.parser.get_method(), self.parser.get_http_version()
                if method == b"CONNECT":
                    raise httptools.HttpParserError from None
                head = [b"%s %s HTTP/%s" % (method, self.url, version.encode())]
                head += [b"%s: %s" % header for header in self.headers if header[0] != b"upgrade"]
                data = b"\r\n".join([*head, b"", data[upgrade.args[0] :]])
                self.parser = httptools.HttpRequestParser(self)
