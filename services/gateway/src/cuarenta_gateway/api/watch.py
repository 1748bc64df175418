"""A spectator's WebSocket. It needs no token, and after its first frame takes only pings."""

import asyncio
from dataclasses import dataclass
from typing import Final

from fastapi import APIRouter, WebSocket

from cuarenta_contracts.base import RefusedError, UnavailableError
from cuarenta_contracts.frames import PongFrame
from cuarenta_contracts.wire import encode

from . import bodies, sockets
from .dependencies import Address, Parts, clean_id
from .sockets import Socket

_SECONDS_BETWEEN_FRAMES: Final = 1  # A spectator has no token to count a flood against.

router = APIRouter()


@router.websocket("/v1/matches/{id}/watch")
async def watch(websocket: WebSocket, id: str, gateway: Parts, address: Address) -> None:
    async with sockets.accepted(websocket) as socket:
        first = await socket.first_frame(bodies.WatchFrame, gateway.settings.first_frame_seconds)
        with gateway.broadcasts.watching(clean_id(id), _Spectator(socket), first.after, address):
            async for message in socket:
                try:
                    sockets.parse(bodies.PingFrame, message)
                    socket.send(encode(PongFrame(True)))
                except RefusedError as refusal:
                    socket.refuse(refusal)
                await asyncio.sleep(_SECONDS_BETWEEN_FRAMES)


@dataclass(frozen=True, slots=True, eq=False)
class _Spectator:
    socket: Socket

    def show(self, frame: bytes, is_last: bool) -> None:
        self.socket.send(frame)
        if is_last:
            self.socket.close(sockets.OVER)

    def dismiss(self, cause: RefusedError | UnavailableError) -> None:
        self.socket.dismiss(cause)
