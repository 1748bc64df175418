"""What a match's two WebSockets share: opening, the first frame, refusals and closing."""

import asyncio
import re
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from typing import Any, Final, TypeAlias, TypeVar

from prometheus_client import Gauge
from pydantic import ValidationError
from starlette.types import Receive, Scope, Send

from cuarenta_contracts.base import RefusedError, UnavailableError
from cuarenta_contracts.frames import ErrorFrame, Refusal
from cuarenta_contracts.wire import encode

from ..rates import address_of
from . import bodies
from .problems import REFUSALS, as_refusal, invalid, invalid_from
from .wire import Wire

B = TypeVar("B", bound=bodies.Body)
Serve: TypeAlias = Callable[[Wire, str, str], Awaitable[None]]
"""It takes a socket, the match's id as it was typed and the client's address."""

_PATH: Final = re.compile(r"/v1/matches/([^/]+)/([a-z]+)")
OVER, REFUSED, RESTARTING, TRY_AGAIN = 1000, 1008, 1012, 1013

SOCKETS = Gauge("cuarenta_sockets", "Open WebSockets")


class Sockets:
    """`kinds` goes by the last part of the path."""

    def __init__(self, kinds: Mapping[str, Serve]) -> None:
        self._kinds = kinds

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        wire = Wire.of(scope)
        if (path := _PATH.fullmatch(scope["path"])) is None or path[2] not in self._kinds:
            await send({"type": "websocket.close"})
            return
        await _unless_gone(send, type="websocket.accept")
        with SOCKETS.track_inprogress():
            try:
                await self._kinds[path[2]](wire, path[1], address_of(scope))
            except (RefusedError, UnavailableError) as error:
                refuse(wire, error)
                wire.end(REFUSED if isinstance(error, RefusedError) else TRY_AGAIN)
        if code := wire.ended.result():
            await _unless_gone(send, type="websocket.close", code=code)


async def first_frame(wire: Wire, kind: type[B], patience: float) -> B | None:
    """`None` if the socket ends first."""
    frame: asyncio.Future[bytes] = wire.loop.create_future()
    wire.read(frame.set_result)
    either: list[asyncio.Future[Any]] = [frame, wire.ended]
    if not (await asyncio.wait(either, timeout=patience, return_when="FIRST_COMPLETED"))[0]:
        raise invalid("frame", f"send the first within {patience:g} s")
    return parse(kind, frame.result()) if frame.done() else None


def parse(kind: type[B], text: bytes) -> B:
    try:
        return kind.model_validate_json(text)
    except ValidationError as error:
        raise invalid_from(error.errors(), "frame") from None


def refuse(wire: Wire, error: Exception) -> None:
    refusal = as_refusal(error)
    REFUSALS.labels(refusal.code).inc()
    wire.write(encode(ErrorFrame(Refusal(refusal.code, refusal.message))))


def dismiss(wire: Wire, cause: RefusedError | UnavailableError) -> None:
    if isinstance(cause, RefusedError):
        refuse(wire, cause)
    wire.end(REFUSED if isinstance(cause, RefusedError) else RESTARTING)


async def _unless_gone(send: Send, **message: object) -> None:
    # uvicorn raises one or the other, by how far the connection's end has got.
    with suppress(OSError, RuntimeError):
        await send(message)
