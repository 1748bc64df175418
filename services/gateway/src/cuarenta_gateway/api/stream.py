"""A match's WebSocket, in plain ASGI: every play crosses it, so no framework stands between."""

import asyncio
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import AsyncExitStack, contextmanager, suppress
from typing import Final, TypeVar

from prometheus_client import Gauge
from pydantic import ValidationError
from pydantic_core import to_json
from starlette.types import Message, Receive, Scope, Send

from cuarenta_contracts.base import Json, RefusedError, UnavailableError

from ..accounts.sessions import Session
from ..live.long_poll import is_over
from ..parts import Gateway
from . import bodies
from .needs import clean_id
from .problems import REFUSALS, as_refusal, invalid, invalid_from

B = TypeVar("B", bound=bodies.Body)

_PATH: Final = re.compile(r"/v1/matches/([^/]+)/stream")
_OVER, _REFUSED, _RESTARTING, _TRY_AGAIN = 1000, 1008, 1012, 1013

SOCKETS = Gauge("cuarenta_sockets", "Open WebSockets")


class Streams:
    def __init__(self, gateway: Gateway) -> None:
        self._gateway = gateway
        self._open: Counter[str] = Counter()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await receive()
        if (path := _PATH.fullmatch(scope["path"])) is None:
            await send({"type": "websocket.close"})
            return
        socket = _Socket(receive, send)
        await socket.accept()
        with SOCKETS.track_inprogress():
            try:
                await self._serve(socket, path[1])
            except (RefusedError, UnavailableError) as error:
                await socket.refuse(error)
                await socket.close(_REFUSED if isinstance(error, RefusedError) else _TRY_AGAIN)

    async def _serve(self, socket: "_Socket", id: str) -> None:
        gateway, patience = self._gateway, self._gateway.settings.first_frame_seconds
        try:
            async with asyncio.timeout(patience):
                first = await socket.read(bodies.FirstFrame)
        except TimeoutError:
            raise invalid("frame", f"send the first within {patience:g} s") from None
        if first is None:
            return
        session = await gateway.sessions.authenticate(first.token)
        match_id = clean_id(id)
        async with AsyncExitStack() as held:
            held.enter_context(self._counted(session.player.id))
            follower = held.enter_context(gateway.followers.following(match_id, session, socket))
            view = await follower.begin(first.after)
            if view["rival"] is None and not socket.closed:
                watcher = socket.show_presence if first.presence else None
                await held.enter_async_context(
                    gateway.rooms.seated(match_id, view["seat"], watcher)
                )
            del view, first  # Ten thousand of these wait here.
            await self._take_frames(socket, match_id, session)

    async def _take_frames(self, socket: "_Socket", match_id: str, session: Session) -> None:
        """One play at a time. Its events reach the socket as anybody's do, by the follower."""
        actions, rates, player = self._gateway.actions, self._gateway.rates, session.player
        while not socket.closed:
            try:
                if (frame := await socket.read(bodies.Frame)) is None:
                    return
                if play := frame.play:
                    await actions.play(match_id, player, play.card, play.take, play.seq)
                elif frame.ping:
                    rates.spend("plays", player.id)
                    await socket.write({"pong": True})
                else:
                    raise invalid("play", "Field required")
            except (RefusedError, UnavailableError) as error:
                await socket.refuse(error)
                await asyncio.sleep(0)  # A flood of bad frames must not keep the loop to itself.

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


class _Socket:
    """Writing never waits: the server drops a client that has stopped reading."""

    def __init__(self, receive: Receive, send: Send) -> None:
        self.closed = False
        self._receive, self._send = receive, send

    async def accept(self) -> None:
        await self._emit({"type": "websocket.accept"})

    async def read(self, kind: type[B]) -> B | None:
        """`None` once the socket has closed."""
        message = await self._receive()
        if message["type"] == "websocket.disconnect" or self.closed:
            self.closed = True
            return None
        try:
            return kind.model_validate_json(message.get("text") or message.get("bytes") or "")
        except ValidationError as error:
            raise invalid_from(error.errors(), "frame") from None

    async def write(self, frame: Json) -> None:
        await self._emit({"type": "websocket.send", "text": to_json(frame).decode()})

    async def show(self, events: list[Json], view: Json) -> None:
        await self.write({"events": events, "view": view})
        if is_over(view):
            await self.close(_OVER)

    async def show_presence(self, connected: list[bool]) -> None:
        await self.write({"presence": connected})

    async def refuse(self, error: Exception) -> None:
        refusal = as_refusal(error)
        REFUSALS.labels(refusal.code).inc()
        await self.write({"error": {"code": refusal.code, "message": refusal.message}})

    async def dismiss(self, cause: RefusedError | UnavailableError) -> None:
        if isinstance(cause, RefusedError):
            await self.refuse(cause)
        await self.close(_REFUSED if isinstance(cause, RefusedError) else _RESTARTING)

    async def close(self, code: int) -> None:
        await self._emit({"type": "websocket.close", "code": code})
        self.closed = True

    async def _emit(self, message: Message) -> None:
        if not self.closed:
            # uvicorn raises one or the other, by how far the connection's end has got.
            with suppress(OSError, RuntimeError):
                await self._send(message)
