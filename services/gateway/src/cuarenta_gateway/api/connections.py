"""HTTP/1.1 on a connection: uvicorn's, but for a request that offers another protocol."""

from typing import Any
from urllib.parse import unquote

import httptools
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from .handshake import IN_SCOPE, Handshake


class Requests(HttpToolsProtocol):
    """A request for a WebSocket goes to the application with its `Handshake`.

    Java's client and `curl --http2` offer `Upgrade: h2c`, and expect an answer in HTTP/1.1. The
    parser takes all that follows such a request's head for the other protocol, body included. So
    the request is parsed again, without the offer.
    """

    def data_received(self, data: bytes) -> None:
        self._unset_keepalive_if_required()
        while data:
            try:
                self.parser.feed_data(data)
            except httptools.HttpParserError:
                self.send_400_response("Invalid HTTP request received.")
            except httptools.HttpParserUpgrade as upgrade:
                if (offer := self._offer()) == b"websocket":
                    self._hand_over()
                elif offer is not None:
                    data = self._head_without_offer() + data[upgrade.args[0] :]
                    self.parser = httptools.HttpRequestParser(self)
                    self.parser.set_dangerous_leniencies(lenient_data_after_close=True)
                    continue
            return

    def on_headers_complete(self) -> None:
        if self._offer() is None:
            super().on_headers_complete()

    def on_message_complete(self) -> None:
        if self._offer() is None:
            super().on_message_complete()

    def _offer(self) -> bytes | None:
        """The protocol to which the request would change."""
        if not self.parser.should_upgrade():
            return None
        return next((value.lower() for name, value in self.headers if name == b"upgrade"), None)

    def _hand_over(self) -> None:
        scope: Any = {
            "type": "websocket",
            "method": self.parser.get_method().decode(),
            "path": unquote(self.url.partition(b"?")[0].decode("latin-1")),
            "headers": self.headers,
            "client": self.client,
            IN_SCOPE: Handshake(self.transport, self.connections),
        }
        self.transport.pause_reading()  # What comes next is not HTTP.
        self.connections.discard(self)
        del self.parser  # It points back here, which would keep it all in memory.
        self.cycle = None  # type: ignore[assignment]
        # A wire has no use for ASGI's `receive` and `send`.
        serving = self.loop.create_task(self.app(scope, None, None))
        self.tasks.add(serving)
        serving.add_done_callback(self.tasks.discard)

    def _head_without_offer(self) -> bytes:
        version = self.parser.get_http_version().encode()
        lines = [b"%b %b HTTP/%b" % (self.parser.get_method(), self.url, version)]
        lines += [name + b": " + value for name, value in self.headers if name != b"upgrade"]
        return b"\r\n".join([*lines, b"", b""])
