"""From an HTTP request to a `Wire`. The application routes it as it does any other request."""

import asyncio
from http import HTTPStatus
from typing import Any, Final

from starlette.types import Scope
from websockets.datastructures import Headers
from websockets.http11 import Request, Response
from websockets.server import ServerProtocol

from .wire import Wire

IN_SCOPE: Final = "cuarenta.handshake"
_OF_THE_PROTOCOL: Final = (
    b"connection",
    b"upgrade",
    b"sec-websocket-key",
    b"sec-websocket-version",
)
_SERVER: Final = ServerProtocol()  # It only makes answers, and so can serve every connection.


class Handshake:
    """A connection that has asked for a WebSocket, and awaits the answer."""

    def __init__(self, transport: asyncio.Transport, connections: set[Any]) -> None:
        self._transport, self._connections = transport, connections

    def accept(self, scope: Scope) -> Wire | None:
        """`None` if the request breaks the protocol, which the client is told, or if it is gone."""
        headers = Headers(
            (name.decode(), value.decode("latin-1"))
            for name, value in scope["headers"]
            if name in _OF_THE_PROTOCOL
        )
        is_open = self._answer(_SERVER.accept(Request(scope["path"], headers, scope["method"])))
        return Wire(self._transport, self._connections) if is_open else None

    def refuse(self) -> None:
        self._answer(_SERVER.reject(HTTPStatus.FORBIDDEN, ""))

    def _answer(self, response: Response) -> bool:
        if not self._transport.is_closing():
            self._transport.write(response.serialize())
        if response.status_code != HTTPStatus.SWITCHING_PROTOCOLS:
            self._transport.close()
        return not self._transport.is_closing()
