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
from websockets.frames import DATA_OPCODES, Close, CloseCode, Frame, Opcode
from websockets.streams import StreamReader

MAX_FRAME_BYTES: Final = 4096
MAX_UNREAD_BYTES: Final = 256 * 1024
_LONGEST_HEADER: Final = 14
# A flood of frames, the protocol's own too, must not keep the event loop to itself.
_FRAMES_AT_ONCE: Final = 32
_REST_SECONDS: Final = 0.002
_CODES: Final = {
    PayloadTooBig: CloseCode.MESSAGE_TOO_BIG,
    UnicodeDecodeError: CloseCode.INVALID_DATA,
    ProtocolError: CloseCode.PROTOCOL_ERROR,
}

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
        self._received, self._part_of_a_message = bytearray(), b""
        self._message_kind: Opcode | None = None
        self._has_spoken = self._owes_answer = self._awaits_reader = False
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
        if not self.has_ended:
            self._reader = reader
        self._stop_awaiting_reader()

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
            self._stop_awaiting_reader()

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
        self._received += data
        self._take_frames()

    def pause_writing(self) -> None:
        """The client has stopped reading. It can resume from its last `seq`."""
        self._transport.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        self._connections.discard(self)
        SOCKETS.dec()
        self._note_end(None)

    def _take_frames(self) -> None:
        """The connection is read only while all that has come is dealt with."""
        for _ in range(_FRAMES_AT_ONCE):
            if self._transport.is_closing():
                return
            if not (self._received and self._take_frame()):
                if self._awaits_reader:
                    self._transport.pause_reading()
                else:
                    self._transport.resume_reading()
                return
        self._transport.pause_reading()
        asyncio.get_running_loop().call_later(_REST_SECONDS, self._take_frames)

    def _take_frame(self) -> bool:
        """False if it isn't all here, or is a message's and there is no reader for that."""
        try:
            if (found := _first_frame(self._received)) is None:
                return False
            frame, length = found
            if frame.opcode in DATA_OPCODES and not (self._reader or self.has_ended):
                self._awaits_reader = True
                return False
            del self._received[:length]
            message = self._take(frame)
        except (PayloadTooBig, UnicodeDecodeError, ProtocolError) as fault:
            self._hang_up(_CODES[type(fault)])
            return True
        if message is not None and (reader := self._reader):
            self._reader = None
            reader(message)
        return True

    def _stop_awaiting_reader(self) -> None:
        if self._awaits_reader:
            self._awaits_reader = False
            asyncio.get_running_loop().call_soon(self._take_frames)

    def _take(self, frame: Frame) -> bytes | None:
        """Answer a control frame, or return the message that a data frame completes."""
        self._owes_answer &= self.has_ended  # Only closing answers a closing frame.
        if frame.opcode in DATA_OPCODES:
            return self._assemble(frame)
        if frame.opcode is Opcode.PING:
            self._send(Opcode.PONG, bytes(frame.data))
        elif frame.opcode is Opcode.CLOSE:
            Close.parse(frame.data)
            self._send(Opcode.CLOSE, bytes(frame.data))
            self._transport.close()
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

    def _send(self, opcode: Opcode, data: bytes) -> None:
        if not (self.has_ended or self._transport.is_closing()):
            self._transport.write(Frame(opcode, data).serialize(mask=False))

    def _hang_up(self, code: int) -> None:
        self.end(code)
        self._transport.close()

    def _note_end(self, code: int | None) -> None:
        if not self.has_ended:
            self.has_ended, self.code, listener = True, code, self._on_end
            self._reader = self._on_end = None
            if listener:
                self.on_end(listener)


def _first_frame(data: bytearray) -> tuple[Frame, int] | None:
    """With its length, if it is all there."""
    stream, start = StreamReader(), data[: _LONGEST_HEADER + MAX_FRAME_BYTES]
    stream.feed_data(start)
    try:
        next(Frame.parse(stream.read_exact, mask=True, max_size=MAX_FRAME_BYTES))
    except StopIteration as parsed:
        return parsed.value, len(start) - len(stream.buffer)
    return None
