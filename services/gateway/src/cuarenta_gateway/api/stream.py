"""A seat's WebSocket: the first frame seats its sender, and the rest are plays."""

import asyncio
from collections import Counter
from collections.abc import Iterator
from contextlib import AsyncExitStack, contextmanager

from fastapi import APIRouter, WebSocket
from msgspec import Raw

from cuarenta_contracts.base import Occupant, RefusedError, UnavailableError
from cuarenta_contracts.frames import PongFrame, PresenceFrame, UpdateFrame
from cuarenta_contracts.views import Progress
from cuarenta_contracts.wire import encode

from ..parts import Gateway
from ..strangers.attendance import waits_for_strangers
from . import bodies, sockets
from .dependencies import Address, Parts, clean_id
from .problems import invalid
from .sockets import Socket

router = APIRouter()


@router.websocket("/v1/matches/{id}/stream")
async def stream(websocket: WebSocket, id: str, gateway: Parts, address: Address) -> None:
    settings, open_sockets = gateway.settings, websocket.app.state.open_sockets
    async with sockets.accepted(websocket) as socket, AsyncExitStack() as held:
        first = await socket.first_frame(bodies.FirstFrame, settings.first_frame_seconds)
        session = await gateway.sessions.authenticate(first.token)
        match_id, player, seat = clean_id(id), session.player, _Seat(socket)
        held.enter_context(_counted(open_sockets, player.id, settings.max_sockets_per_player))
        follower = held.enter_context(gateway.followers.following(match_id, session, seat))
        await follower.begin(first.after, is_connected=True, wants_presence=first.presence)
        if seat.is_waiting:
            attending = gateway.attendance.connected(match_id, player.id, seat.still_waits)
            await held.enter_async_context(attending)
        # In a task of its own, so that a play doesn't resume all of FastAPI's middleware twice.
        await asyncio.create_task(_take_plays(socket, gateway, match_id, player, address))


async def _take_plays(
    socket: Socket, gateway: Gateway, match_id: str, player: Occupant, address: str
) -> None:
    """One play at a time. Its events reach the socket through the follower, as anybody's do."""
    async for message in socket:
        try:
            frame = sockets.parse(bodies.Frame, message)
            if frame.play:
                await gateway.actions.play(match_id, player, frame.play, "", address)
            elif frame.ping:
                gateway.rates.spend("plays", player.id)
                socket.send(encode(PongFrame(True)))
            else:
                raise invalid("play", "Field required")
        except (RefusedError, UnavailableError) as error:
            socket.refuse(error)


@contextmanager
def _counted(open_sockets: Counter[str], player: str, limit: int) -> Iterator[None]:
    if open_sockets[player] >= limit:
        raise RefusedError("too_many_sockets", f"You have {limit} sockets open: close one.")
    open_sockets[player] += 1
    try:
        yield
    finally:
        open_sockets[player] -= 1
        if not open_sockets[player]:
            del open_sockets[player]


class _Seat:
    """The follower's audience, which turns a match's news into frames."""

    def __init__(self, socket: Socket) -> None:
        self.is_waiting = False
        self._socket = socket

    def show(self, events: list[Raw], encoded_view: Raw, view: Progress) -> None:
        self._socket.send(encode(UpdateFrame(events, encoded_view)))
        self.is_waiting = waits_for_strangers(view)
        if view.over:
            self._socket.close(sockets.OVER)

    def show_presence(self, connected: list[bool]) -> None:
        self._socket.send(encode(PresenceFrame(connected)))

    def warn(self, trouble: RefusedError) -> None:
        self._socket.refuse(trouble)

    def dismiss(self, cause: RefusedError | UnavailableError) -> None:
        self._socket.dismiss(cause)

    def still_waits(self) -> bool:
        """A socket that this replica closes as it stops will be back, so it keeps its seat."""
        return self.is_waiting and self._socket.close_code != sockets.RESTARTING
