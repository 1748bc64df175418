"""A seat's WebSocket: the first frame seats its sender, and the rest are plays."""

from collections import Counter
from collections.abc import Iterator
from contextlib import AsyncExitStack, contextmanager
from dataclasses import dataclass

from msgspec import Raw

from cuarenta_contracts.base import Occupant, RefusedError, UnavailableError
from cuarenta_contracts.frames import PongFrame, PresenceFrame, UpdateFrame
from cuarenta_contracts.views import Progress
from cuarenta_contracts.wire import encode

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
        seat = _Seat(gateway, wire, clean_id(id), session.player, address)
        async with AsyncExitStack() as held:
            held.enter_context(self._counted(session.player.id))
            follower = held.enter_context(gateway.followers.following(seat.match_id, session, seat))
            view = await follower.begin(first.after)
            if view.rival is None and not wire.ended.done():
                watcher = seat.show_presence if first.presence else None
                room = gateway.rooms.seated(seat.match_id, view.seat, watcher, len(view.held))
                held.enter_context(room)
            wire.read(seat.take)
            if seat.is_waiting:
                await held.enter_async_context(
                    gateway.attendance.connected(seat.match_id, session.player.id, seat.still_waits)
                )
            await wire.ended

    @contextmanager
    def _counted(self, player: str) -> Iterator[None]:
        if self._open[player] >= (limit := self._gateway.settings.max_sockets_per_player):
            raise RefusedError("too_many_sockets", f"You have {limit} sockets open: close one.")
        self._open[player] += 1
        try:
            yield
        finally:
            self._open[player] -= 1
            if not self._open[player]:
                del self._open[player]


@dataclass(slots=True, eq=False)
class _Seat:
    """One play at a time. Its events reach the socket as anybody's do, by the follower."""

    gateway: Gateway
    wire: Wire
    match_id: str
    player: Occupant
    address: str
    is_waiting: bool = False

    def still_waits(self) -> bool:
        """For strangers. A socket that this replica closes as it stops will be back."""
        ended = self.wire.ended
        return self.is_waiting and not (ended.done() and ended.result() == sockets.RESTARTING)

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
        if view.over:
            self.wire.end(sockets.OVER)

    def show_presence(self, connected: list[bool]) -> None:
        self.wire.write(encode(PresenceFrame(connected)))

    def dismiss(self, cause: RefusedError | UnavailableError) -> None:
        sockets.dismiss(self.wire, cause)
