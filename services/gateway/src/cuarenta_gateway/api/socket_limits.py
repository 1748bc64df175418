"""uvicorn's `websockets-sansio` protocol, with limits for which uvicorn has no setting.

Left alone, it parses all that one read brings, which can be 40,000 frames, while every other
player waits. It also buffers pongs without end for a client that doesn't read them, and waits for
ever to close such a connection. Pings and pongs never reach a route, so no route can prevent this.
"""

import asyncio
import logging
import socket
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Final, cast

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

MAX_FRAME_BYTES: Final = 4096
MAX_UNREAD_BYTES: Final = 256 * 1024
_SYSTEM_BUFFER_BYTES: Final = 64 * 1024  # By default the system would hold megabytes more.
_BYTES_AT_ONCE: Final = 192  # A play or a first frame fits, and so do 32 of the smallest frames.
_REST_SECONDS: Final = 0.002
_CLOSING_SECONDS: Final = 5

# The client is told with 1007. uvicorn would also log a traceback, as if the server had failed.
logging.getLogger("uvicorn.error").addFilter(lambda line: "Invalid UTF-8" not in str(line.msg))


class LimitedWebSocket(WebSocketsSansIOProtocol):
    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        transport = cast(asyncio.Transport, transport)
        transport.set_write_buffer_limits(MAX_UNREAD_BYTES)
        with suppress(OSError):
            transport.get_extra_info("socket").setsockopt(
                socket.SOL_SOCKET, socket.SO_SNDBUF, _SYSTEM_BUFFER_BYTES
            )
        self._paced = _PacedTransport(transport)
        super().connection_made(cast(asyncio.Transport, self._paced))

    def data_received(self, data: bytes) -> None:
        if not self.handshake_initiated:
            super().data_received(data)
        elif len(self.frames) > MAX_FRAME_BYTES:
            # Empty fragments add nothing to a message's size, but uvicorn keeps each one.
            self.transport.abort()
        else:
            self._paced.pass_on(data, super().data_received)

    def pause_writing(self) -> None:
        """The client has `MAX_UNREAD_BYTES` to read. It can resume from its last `seq`."""
        self.transport.abort()

    def eof_received(self) -> None:
        self.transport.close()  # The event loop would close it too, but with no time limit.

    def shutdown(self) -> None:
        if not self.transport.is_closing():  # uvicorn raises if the client has just closed.
            super().shutdown()

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self._paced.release()
        # The parser is in a reference cycle, which would last until the hourly garbage collection.
        self.conn.parser.close()
        self.conn.parser_exc = None


class _PacedTransport:
    """The transport as uvicorn sees it: input comes in small pieces, and closing has a time limit.

    The connection is not read while a part of the last read is waiting, so TCP holds back the rest.
    """

    def __init__(self, transport: asyncio.Transport) -> None:
        self._transport = transport
        self._wants_data = True
        self._waiting: tuple[bytes | memoryview, Callable[[bytes], None]] | None = None
        self._deadline: asyncio.TimerHandle | None = None

    def __getattr__(self, name: str) -> Any:
        return getattr(self._transport, name)

    def pass_on(self, data: bytes | memoryview, parse: Callable[[bytes], None]) -> None:
        if self._transport.is_closing():
            return
        if self._wants_data:
            parse(bytes(data[:_BYTES_AT_ONCE]))
            data = memoryview(data)[_BYTES_AT_ONCE:]
        if not data:
            self._transport.resume_reading()
            return
        self._transport.pause_reading()
        self._waiting = data, parse
        if self._wants_data:
            self.resume_reading()

    def pause_reading(self) -> None:
        """uvicorn calls it when it has a message that the route has not taken yet."""
        self._wants_data = False

    def resume_reading(self) -> None:
        waiting, self._waiting, self._wants_data = self._waiting, None, True
        if waiting:
            asyncio.get_running_loop().call_later(_REST_SECONDS, self.pass_on, *waiting)

    def write(self, data: bytes) -> None:
        if not self._transport.is_closing():  # asyncio would log a warning for each frame.
            self._transport.write(data)

    def close(self) -> None:
        if not self._transport.is_closing():
            self._transport.close()
            loop = asyncio.get_running_loop()
            self._deadline = loop.call_later(_CLOSING_SECONDS, self._transport.abort)

    def release(self) -> None:
        self._waiting = None
        if self._deadline:
            self._deadline.cancel()
