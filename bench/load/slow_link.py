"""A phone's network, as a relay on loopback.

Chromium's own throttling leaves out a connection's handshake and whatever a service worker fetches.
"""

import asyncio
import re
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from typing import Final

from cuarenta.ports import LOOPBACK, url_of

ROUND_TRIP_SECONDS: Final = 0.150
BYTES_A_SECOND: Final = 1_600_000 / 8
_PACKET: Final = 1460
_REQUEST_LINE: Final = re.compile(rb"^[A-Z]+ /\S* HTTP/1\.1\r\n")


@dataclass
class _Direction:
    """Up or down. All connections share its bandwidth, a packet at a time."""

    free_at: float = 0
    bytes: int = 0
    requests: int = 0


class SlowLink:
    def __init__(self, port: int) -> None:
        self.url = ""
        self.is_slow = True
        """False to set a scene quickly."""
        self.up, self.down = _Direction(), _Direction()
        self._port = port
        self._connections: set[asyncio.Task[None]] = set()

    @asynccontextmanager
    async def open(self) -> AsyncIterator[None]:
        async with await asyncio.start_server(self._accept, LOOPBACK, 0) as server:
            self.url = url_of(LOOPBACK, server.sockets[0].getsockname()[1])
            try:
                yield
            finally:
                self.hang_up()

    def hang_up(self) -> None:
        while self._connections:
            self._connections.pop().cancel()

    def _accept(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._connections.add(asyncio.create_task(self._relay(reader, writer)))

    async def _relay(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        answers, asking = await asyncio.open_connection(LOOPBACK, self._port)
        try:
            await asyncio.sleep(ROUND_TRIP_SECONDS * self.is_slow)  # TCP's handshake.
            await asyncio.gather(
                self._carry(reader, asking, self.up), self._carry(answers, writer, self.down)
            )
        finally:
            asking.close()
            writer.close()

    async def _carry(
        self, source: asyncio.StreamReader, sink: asyncio.StreamWriter, way: _Direction
    ) -> None:
        in_flight = asyncio.Queue[tuple[float, bytes]]()

        async def send() -> None:
            with suppress(ConnectionError):
                while packet := await source.read(_PACKET):
                    way.bytes += len(packet)
                    way.requests += bool(_REQUEST_LINE.match(packet))
                    way.free_at = max(way.free_at, time.monotonic())
                    way.free_at += len(packet) / BYTES_A_SECOND * self.is_slow
                    arrival = way.free_at + ROUND_TRIP_SECONDS / 2 * self.is_slow
                    in_flight.put_nowait((arrival, packet))
                    # Waking a little early keeps the link full, although timers are late.
                    await asyncio.sleep(way.free_at - time.monotonic() - 0.005)
            in_flight.put_nowait((0, b""))

        async def deliver() -> None:
            while True:
                arrival, packet = await in_flight.get()
                await asyncio.sleep(arrival - time.monotonic())
                if not packet or sink.is_closing():
                    return sink.close()
                sink.write(packet)

        await asyncio.gather(send(), deliver())
