"""A WebSocket whose messages are plain calls, each way. The `websockets` library codes the frames.

Through ASGI a message would cost a queue, two wakings of a task and two system calls. And a full
garbage collection visits every object of every socket, so a wire holds no task, timer or parser.
"""

import asyncio
import socket
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Final

from prometheus_client import Gauge
from websockets.exceptions import PayloadTooBig, ProtocolError
from websockets.frames import Close, CloseCode, Frame, Opcode
from websockets.streams import StreamReader

MAX_FRAME_BYTES: Final = 4096
MAX_UNREAD_BYTES: Final = 256 * 1024

SOCKETS = Gauge("cuarenta_sockets", "Open WebSockets")


class Wire(asyncio.Protocol):
    """It takes over a connection whose handshake is done, and is in `connections` while it lasts.

    Once it `has_ended`, `code` is what it closed with, or `None` if the client left first.
    """

    def __init__(self, transport: asyncio.Transport, connections: set[Any]) -> None:
        self.has_ended = False
        self.code: int | None = None
        self._transport, self._connections = transport, connections
        self._reader: Callable[[bytes], None] | None = None
        self._on_end: Callable[[], None] | None = None
        self._unread: list[bytes] | None = None  # The newest is first.
        self._part_of_a_frame = self._part_of_a_message = b""
        self._message_kind: Opcode | None = None
        self._has_spoken = self._owes_answer = False
        connections.add(self)
        SOCKETS.inc()
        transport.set_protocol(self)
        transport.resume_reading()
        transport.set_write_buffer_limits(MAX_UNREAD_BYTES)
        # Left alone, the system would hold megabytes more.
        with suppress(OSError):
            transport.get_extra_info("socket").setsockopt(
                socket.SOL_SOCKET, socket.SO_SNDBUF, 64 * 1024
            )

    def read(self, reader: Callable[[bytes], None]) -> None:
        """Give `reader` the next message, and that one alone."""
        if self._unread:
            # By the loop, which a flood of messages must not keep to itself.
            asyncio.get_running_loop().call_soon(self._read_unread, reader)
        elif not self.has_ended:
            self._reader = reader

    def write(self, text: bytes) -> None:
        """It never waits: a client that has stopped reading is dropped."""
        self._send(Opcode.TEXT, text)

    def on_end(self, listener: Callable[[], None]) -> None:
        """It replaces the listener before, and is called soon if the wire has ended already."""
        if self.has_ended:
            asyncio.get_running_loop().call_soon(listener)
        else:
            self._on_end = listener

    def end(self, code: int) -> None:
        """The connection lasts until the client answers with its own closing frame."""
        if not self.has_ended:
            self._send(Opcode.CLOSE, Close(code, "").serialize())
            self._note_end(code)
            if not self._transport.is_closing():
                self._transport.resume_reading()

    def keep_alive(self) -> None:
        """Drop a client that still owes an answer, and ping one that has been silent."""
        if self._owes_answer:
            self.end(CloseCode.INTERNAL_ERROR)
            self._transport.abort()
        elif self.has_ended or not self._has_spoken:
            self._owes_answer = True
            self._send(Opcode.PING, b"")
        self._has_spoken = False

    def shutdown(self) -> None:
        """uvicorn calls it as it stops."""
        self._hang_up(CloseCode.SERVICE_RESTART)

    def data_received(self, data: bytes) -> None:
        try:
            frames, self._part_of_a_frame = _whole_frames(self._part_of_a_frame + data)
            messages = [each for each in map(self._take, frames) if each is not None]
        except PayloadTooBig:
            self._hang_up(CloseCode.MESSAGE_TOO_BIG)
        except UnicodeDecodeError:
            self._hang_up(CloseCode.INVALID_DATA)
        except ProtocolError:
            self._hang_up(CloseCode.PROTOCOL_ERROR)
        else:
            self._pass_on(messages)

    def pause_writing(self) -> None:
        """The client has stopped reading. It can resume from its last `seq`."""
        self._transport.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        self._connections.discard(self)
        SOCKETS.dec()
        self._note_end(None)

    def _take(self, frame: Frame) -> bytes | None:
        """Answer a control frame, or return the message that a data frame completes."""
        self._owes_answer &= self.has_ended  # Only closing answers a closing frame.
        if frame.opcode is Opcode.PING:
            self._send(Opcode.PONG, bytes(frame.data))
        elif frame.opcode is Opcode.CLOSE:
            Close.parse(frame.data)
            self._send(Opcode.CLOSE, bytes(frame.data))
            self._transport.close()
        elif frame.opcode is not Opcode.PONG:
            return self._assemble(frame)
        return None

    def _assemble(self, frame: Frame) -> bytes | None:
        if (frame.opcode is Opcode.CONT) == (self._message_kind is None):
            raise ProtocolError("a message's frames are out of order")
        kind, message = self._message_kind or frame.opcode, self._part_of_a_message + frame.data
        if len(message) > MAX_FRAME_BYTES:
            raise PayloadTooBig(len(message), MAX_FRAME_BYTES)
        if not frame.fin:
            self._message_kind, self._part_of_a_message = kind, message
            return None
        self._message_kind, self._part_of_a_message, self._has_spoken = None, b"", True
        if kind is Opcode.TEXT:
            message.decode()  # It raises unless the text is UTF-8.
        return message

    def _pass_on(self, messages: list[bytes]) -> None:
        for index, message in enumerate(messages):
            if reader := self._reader:
                self._reader = None
                reader(message)
            elif not (self.has_ended or self._transport.is_closing()):
                self._unread = [*reversed(messages[index:]), *(self._unread or ())]
                self._transport.pause_reading()
                return

    def _read_unread(self, reader: Callable[[bytes], None]) -> None:
        if self._unread:
            message = self._unread.pop()
            if not (self._unread or self._transport.is_closing()):
                self._unread = None
                self._transport.resume_reading()
            reader(message)

    def _send(self, opcode: Opcode, data: bytes) -> None:
        if not (self.has_ended or self._transport.is_closing()):
            self._transport.write(Frame(opcode, data).serialize(mask=False))

    def _hang_up(self, code: int) -> None:
        self.end(code)
        self._transport.close()

    def _note_end(self, code: int | None) -> None:
        if not self.has_ended:
            self.has_ended, self.code, listener = True, code, self._on_end
            self._reader = self._on_end = self._unread = None
            if listener:
                self.on_end(listener)


def _whole_frames(data: bytes) -> tuple[list[Frame], bytes]:
    """The frames that `data` begins with, and the rest."""
    stream, frames, left = StreamReader(), list[Frame](), len(data)
    stream.feed_data(data)
    while left:
        try:
            next(Frame.parse(stream.read_exact, mask=True, max_size=MAX_FRAME_BYTES))
            break  # The parser waits for more.
        except StopIteration as parsed:
            frames.append(parsed.value)
            left = len(stream.buffer)
    return frames, data[len(data) - left :]
