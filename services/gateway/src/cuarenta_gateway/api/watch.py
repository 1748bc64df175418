"""A spectator's WebSocket. It needs no token, and after its first frame takes only pings."""

import asyncio
from contextlib import ExitStack
from dataclasses import dataclass
from typing import Final

from cuarenta_contracts.base import RefusedError, UnavailableError
from cuarenta_contracts.frames import PongFrame
from cuarenta_contracts.wire import encode

from ..parts import Gateway
from . import bodies, sockets
from .dependencies import clean_id
from .wire import Wire

_SECONDS_BETWEEN_FRAMES: Final = 1  # A spectator has no token to count a flood against.


async def watch(gateway: Gateway, wire: Wire, id: str, address: str) -> None:
    patience = gateway.settings.first_frame_seconds
    if first := await sockets.first_frame(wire, bodies.WatchFrame, patience):
        spectator, held = _Spectator(wire), ExitStack()
        held.enter_context(
            gateway.broadcasts.watching(clean_id(id), spectator, first.after, address)
        )
        wire.on_end(held.close)
        wire.read(spectator.take)


@dataclass(frozen=True, slots=True, eq=False)
class _Spectator:
    wire: Wire

    def take(self, text: bytes) -> None:
        try:
            sockets.parse(bodies.PingFrame, text)
            self.wire.write(encode(PongFrame(True)))
        except RefusedError as refusal:
            sockets.refuse(self.wire, refusal)
        asyncio.get_running_loop().call_later(_SECONDS_BETWEEN_FRAMES, self.wire.read, self.take)

    def show(self, frame: bytes, is_last: bool) -> None:
        self.wire.write(frame)
        if is_last:
            self.wire.end(sockets.OVER)

    def dismiss(self, cause: RefusedError | UnavailableError) -> None:
        sockets.dismiss(self.wire, cause)
