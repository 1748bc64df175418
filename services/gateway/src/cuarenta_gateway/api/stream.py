"""A seat's WebSocket: the first frame seats its sender, and the rest are plays."""

import asyncio
from collections import Counter

from msgspec import Raw

from cuarenta_contracts.base import RefusedError, UnavailableError
from cuarenta_contracts.frames import PongFrame, PresenceFrame, UpdateFrame
from cuarenta_contracts.views import Progress
from cuarenta_contracts.wire import encode

from ..accounts.sessions import Session
from ..live.dispatch import Outcome
from ..parts import Gateway
from ..strangers.attendance import waits_for_strangers
from . import bodies, sockets
from .dependencies import clean_id
from .problems import invalid
from .wire import Wire


class Streams:
    def __init__(self, gateway: Gateway) -> None:
        self._gateway = gateway
        self._open: Counter[str] = Counter()

    async def serve(self, wire: Wire, id: str, address: str) -> None:
        gateway = self._gateway
        patience = gateway.settings.first_frame_seconds
        if (first := await sockets.first_frame(wire, bodies.FirstFrame, patience)) is None:
            return
        session = await gateway.sessions.authenticate(first.token)
        seat = _Seat(gateway, wire, clean_id(id), session, address, self._open)
        wire.on_end(seat.leave)
        view = await seat.follower.begin(first.after)
        if view.rival is None and not wire.has_ended:
            seat.enter_room(view, first.presence)
        wire.read(seat.take)
        if seat.is_waiting:
            await seat.wait_for_strangers()


class _Seat:
    """One play at a time. Its events reach the socket as anybody's do, by the follower.

    `open_sockets` counts each player's, and has this one until `leave`.
    """

    def __init__(
        self,
        gateway: Gateway,
        wire: Wire,
        match_id: str,
        session: Session,
        address: str,
        open_sockets: Counter[str],
    ) -> None:
        if open_sockets[session.player.id] >= (limit := gateway.settings.max_sockets_per_player):
            raise RefusedError("too_many_sockets", f"You have {limit} sockets open: close one.")
        open_sockets[session.player.id] += 1
        self.gateway, self.wire, self._open_sockets = gateway, wire, open_sockets
        self.match_id, self.player, self.address = match_id, session.player, address
        self.follower = gateway.followers.add(match_id, session, self)
        self.is_waiting = False
        self._seat_in_room: int | None = None
        self._wait_is_over: asyncio.Event | None = None

    def enter_room(self, view: Progress, wants_presence: bool) -> None:
        watcher = self.show_presence if wants_presence else None
        self.gateway.rooms.enter(self.match_id, view.seat, watcher, len(view.held))
        self._seat_in_room = view.seat

    async def wait_for_strangers(self) -> None:
        """Until the cards are dealt, or the socket ends."""
        self._wait_is_over = asyncio.Event()
        async with self.gateway.attendance.connected(
            self.match_id, self.player.id, self._still_waits
        ):
            if not self.wire.has_ended:
                await self._wait_is_over.wait()
        self._wait_is_over = None

    def leave(self) -> None:
        if self._wait_is_over:
            self._wait_is_over.set()
        if self._seat_in_room is not None:
            self.gateway.rooms.leave(self.match_id, self._seat_in_room, self.show_presence)
        self.gateway.followers.remove(self.follower)
        del self.follower  # It points back here, which would keep both in memory.
        self._open_sockets[self.player.id] -= 1
        if not self._open_sockets[self.player.id]:
            del self._open_sockets[self.player.id]

    def _still_waits(self) -> bool:
        """A socket that this replica closes as it stops will be back."""
        return self.is_waiting and self.wire.code != sockets.RESTARTING

    def take(self, text: bytes) -> None:
        try:
            frame = sockets.parse(bodies.Frame, text)
            if frame.play:
                self.gateway.actions.send_play(
                    self.match_id, self.player, frame.play, self.address, self._go_on
                )
                return
            if not frame.ping:
                raise invalid("play", "Field required")
            self.gateway.rates.spend("plays", self.player.id)
            self.wire.write(encode(PongFrame(True)))
        except (RefusedError, UnavailableError) as error:
            sockets.refuse(self.wire, error)
        self.wire.read(self.take)

    def _go_on(self, outcome: Outcome) -> None:
        if isinstance(outcome, Exception):
            sockets.refuse(self.wire, outcome)
        self.wire.read(self.take)

    def show(self, events: list[Raw], encoded_view: Raw, view: Progress) -> None:
        self.wire.write(encode(UpdateFrame(events, encoded_view)))
        self.is_waiting = waits_for_strangers(view)
        if self._wait_is_over and view.status == "playing":
            self._wait_is_over.set()
        if view.over:
            self.wire.end(sockets.OVER)

    def show_presence(self, connected: list[bool]) -> None:
        self.wire.write(encode(PresenceFrame(connected)))

    def dismiss(self, cause: RefusedError | UnavailableError) -> None:
        sockets.dismiss(self.wire, cause)
