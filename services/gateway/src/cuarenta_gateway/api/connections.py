"""uvicorn's HTTP/1.1, mended to keep the body of a request that offers another protocol."""

import httptools
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol


class Requests(HttpToolsProtocol):
    """Java's client and `curl --http2` offer `Upgrade: h2c`, and expect an answer in HTTP/1.1.

    The parser takes all that follows such a request's head for the other protocol, body included.
    So the request is parsed again, without the offer.
    """

    def data_received(self, data: bytes) -> None:
        self._unset_keepalive_if_required()
        while data:
            try:
                self.parser.feed_data(data)
            except httptools.HttpParserError:
                self.send_400_response("Invalid HTTP request received.")
            except httptools.HttpParserUpgrade as upgrade:
                if self._declines_offer():
                    data = self._head_without_offer() + data[upgrade.args[0] :]
                    self.parser = httptools.HttpRequestParser(self)
                    self.parser.set_dangerous_leniencies(lenient_data_after_close=True)
                    continue
                if self._should_upgrade():
                    self.handle_websocket_upgrade()
            return

    def on_headers_complete(self) -> None:
        if not self._declines_offer():
            super().on_headers_complete()

    def on_message_complete(self) -> None:
        if not self._declines_offer():
            super().on_message_complete()

    def _declines_offer(self) -> bool:
        offers = self.parser.should_upgrade() and b"upgrade" in dict(self.headers)
        return offers and not self._should_upgrade()

    def _head_without_offer(self) -> bytes:
        version = self.parser.get_http_version().encode()
        lines = [b"%b %b HTTP/%b" % (self.parser.get_method(), self.url, version)]
        lines += [name + b": " + value for name, value in self.headers if name != b"upgrade"]
        return b"\r\n".join([*lines, b"", b""])
