"""A match's WebSocket: the first frame seats its sender, and the rest are plays."""

import asyncio
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from typing import Any, Final, TypeVar

from msgspec import Raw
from prometheus_client import Gauge
from pydantic import ValidationError
from starlette.types import Receive, Scope, Send

from cuarenta_contracts.base import Occupant, RefusedError, UnavailableError
from cuarenta_contracts.frames import ErrorFrame, PongFrame, PresenceFrame, Refusal, UpdateFrame
from cuarenta_contracts.views import Progress
from cuarenta_contracts.wire import encode

from ..live.dispatch import Outcome
from ..parts import Gateway
from ..rates import address_of
from . import bodies
from .dependencies import clean_id
from .problems import REFUSALS, as_refusal, invalid, invalid_from
from .wire import Wire

B = TypeVar("B", bound=bodies.Body)

_PATH: Final = re.compile(r"/v1/matches/([^/]+)/stream")
_OVER, _REFUSED, _RESTARTING, _TRY_AGAIN = 1000, 1008, 1012, 1013

SOCKETS = Gauge("cuarenta_sockets", "Open WebSockets")


class Streams:
    def __init__(self, gateway: Gateway) -> None:
        self._gateway = gateway
        self._open: Counter[str] = Counter()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        wire = Wire.of(scope)
        if (path := _PATH.fullmatch(scope["path"])) is None:
            await send({"type": "websocket.close"})
            return
        await _unless_gone(send, type="websocket.accept")
        with SOCKETS.track_inprogress():
            try:
                await self._serve(wire, path[1], address_of(scope))
            except (RefusedError, UnavailableError) as error:
                _refuse(wire, error)
                wire.end(_REFUSED if isinstance(error, RefusedError) else _TRY_AGAIN)
        if code := wire.ended.result():
            await _unless_gone(send, type="websocket.close", code=code)

    async def _serve(self, wire: Wire, id: str, address: str) -> None:
        gateway = self._gateway
        if (first := await self._first_frame(wire)) is None:
            return
        session = await gateway.sessions.authenticate(first.token)
        seat = _Seat(gateway, wire, clean_id(id), session.player, address)
        with (
            self._counted(session.player.id),
            gateway.followers.following(seat.match_id, session, seat) as follower,
            ExitStack() as held,
        ):
            view = await follower.begin(first.after)
            if view.rival is None and not wire.ended.done():
                watcher = seat.show_presence if first.presence else None
                room = gateway.rooms.seated(seat.match_id, view.seat, watcher, len(view.held))
                held.enter_context(room)
            wire.read(seat.take)
            await wire.ended

    async def _first_frame(self, wire: Wire) -> bodies.FirstFrame | None:
        """`None` if the socket ends first."""
        patience = self._gateway.settings.first_frame_seconds
        frame: asyncio.Future[bytes] = wire.loop.create_future()
        wire.read(frame.set_result)
        either: list[asyncio.Future[Any]] = [frame, wire.ended]
        if not (await asyncio.wait(either, timeout=patience, return_when="FIRST_COMPLETED"))[0]:
            raise invalid("frame", f"send the first within {patience:g} s")
        return _parse(bodies.FirstFrame, frame.result()) if frame.done() else None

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


@dataclass(frozen=True, slots=True, eq=False)
class _Seat:
    """One play at a time. Its events reach the socket as anybody's do, by the follower."""

    gateway: Gateway
    wire: Wire
    match_id: str
    player: Occupant
    address: str

    def take(self, text: bytes) -> None:
        try:
            frame = _parse(bodies.Frame, text)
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
            _refuse(self.wire, error)
        self.wire.read(self.take)

    def _go_on(self, outcome: Outcome) -> None:
        if isinstance(outcome, Exception):
            _refuse(self.wire, outcome)
        self.wire.read(self.take)

    def show(self, events: list[Raw], encoded_view: Raw, view: Progress) -> None:
        self.wire.write(encode(UpdateFrame(events, encoded_view)))
        if view.over:
            self.wire.end(_OVER)

    def show_presence(self, connected: list[bool]) -> None:
        self.wire.write(encode(PresenceFrame(connected)))

    def dismiss(self, cause: RefusedError | UnavailableError) -> None:
        if isinstance(cause, RefusedError):
            _refuse(self.wire, cause)
        self.wire.end(_REFUSED if isinstance(cause, RefusedError) else _RESTARTING)


def _parse(kind: type[B], text: bytes) -> B:
    try:
        return kind.model_validate_json(text)
    except ValidationError as error:
        raise invalid_from(error.errors(), "frame") from None


def _refuse(wire: Wire, error: Exception) -> None:
    refusal = as_refusal(error)
    REFUSALS.labels(refusal.code).inc()
    wire.write(encode(ErrorFrame(Refusal(refusal.code, refusal.message))))


async def _unless_gone(send: Send, **message: object) -> None:
    # uvicorn raises one or the other, by how far the connection's end has got.
    with suppress(OSError, RuntimeError):
        await send(message)
