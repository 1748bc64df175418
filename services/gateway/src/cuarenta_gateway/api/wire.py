"""A WebSocket whose frames are plain calls, each way.

ASGI opens and closes it. Through ASGI a frame would also cost a queue, two wakings of a task and
two system calls, and every play is three frames.
"""

import asyncio
import socket
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Final, Self, cast

from starlette.types import Scope
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.protocol import State

MAX_UNREAD_BYTES: Final = 256 * 1024
_IN_SCOPE: Final = "cuarenta.wire"
_NOT_UTF8: Final = 1007


class Wire(WebSocketsSansIOProtocol):
    """`ended` gets the code to close with, or `None` if the client has gone."""

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.ended: asyncio.Future[int | None] = self.loop.create_future()
        self._unread: deque[bytes] = deque()
        self._reader: Callable[[bytes], None] | None = None
        self._has_spoken = False

    @classmethod
    def of(cls, scope: Scope) -> Self:
        return cast("Self", scope.pop(_IN_SCOPE))

    def read(self, reader: Callable[[bytes], None]) -> None:
        """Give `reader` the next frame, and that one alone."""
        if self._unread:
            # By the loop, which a flood of frames must not keep to itself.
            self.loop.call_soon(self._read_unread, reader)
        elif not self.ended.done():
            self._reader = reader

    def write(self, text: bytes) -> None:
        """It never waits: a client that has stopped reading is dropped."""
        if self.conn.state is State.OPEN and not (self.ended.done() or self.transport.is_closing()):
            self.conn.send_text(text)
            self.transport.writelines(self.conn.data_to_send())

    def end(self, code: int | None) -> None:
        self._reader = None
        if not self.ended.done():
            self.ended.set_result(code)

    def _read_unread(self, reader: Callable[[bytes], None]) -> None:
        if self.ended.done():
            return
        frame = self._unread.popleft()
        if not self._unread:
            self.read_paused = False
            self.transport.resume_reading()
        reader(frame)

    # uvicorn calls the rest.

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self.transport.set_write_buffer_limits(MAX_UNREAD_BYTES)
        # Left alone, the system would hold megabytes more.
        raw = transport.get_extra_info("socket")
        with suppress(OSError):
            raw.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 64 * 1024)

    async def run_asgi(self) -> None:
        cast("Scope", self.scope)[_IN_SCOPE] = self
        await super().run_asgi()

    def send_receive_event_to_app(self) -> None:
        frame, self.frames, self._has_spoken = b"".join(self.frames), [], True
        if self.curr_msg_data_type == "text" and not (frame.isascii() or _is_utf8(frame)):
            self.end(_NOT_UTF8)
        elif reader := self._reader:
            self._reader = None
            reader(frame)
        elif not self.ended.done():
            self._unread.append(frame)
            self.read_paused = True
            self.transport.pause_reading()

    def send_keepalive_ping(self) -> None:
        """A client that is playing needs no asking whether it is there."""
        if self._has_spoken:
            self._has_spoken = False
            self.schedule_ping()
        else:
            super().send_keepalive_ping()

    def pause_writing(self) -> None:
        """The client has stopped reading. It can resume from its last `seq`."""
        self.transport.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self.end(None)
        self.conn.parser.close()  # It points back at its owner, which would keep both in memory.


def _is_utf8(frame: bytes) -> bool:
    try:
        frame.decode()
    except UnicodeDecodeError:
        return False
    return True
