"""What a match's two WebSockets share: opening, the first frame, refusals and closing."""

import asyncio
import logging
import re
from collections.abc import Awaitable, Callable, Mapping
from typing import Final, TypeAlias, TypeVar

from pydantic import ValidationError
from starlette.types import Receive, Scope, Send

from cuarenta_contracts.base import RefusedError, UnavailableError
from cuarenta_contracts.frames import ErrorFrame, Refusal
from cuarenta_contracts.wire import encode

from ..rates import address_of
from . import bodies
from .handshake import IN_SCOPE
from .problems import REFUSALS, as_refusal, invalid, invalid_from
from .wire import Wire

log = logging.getLogger(__name__)

B = TypeVar("B", bound=bodies.Body)
Serve: TypeAlias = Callable[[Wire, str, str], Awaitable[None]]
"""It opens a socket, given the match's id as it was typed and the client's address.

The socket outlasts the call: from then on its messages and its end are callbacks.
"""

_PATH: Final = re.compile(r"/v1/matches/([^/]+)/([a-z]+)")
OVER, REFUSED, FAILED, RESTARTING, TRY_AGAIN = 1000, 1008, 1011, 1012, 1013


class Sockets:
    """`kinds` goes by the last part of the path."""

    def __init__(self, kinds: Mapping[str, Serve]) -> None:
        self._kinds = kinds

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if (path := _PATH.fullmatch(scope["path"])) is None or path[2] not in self._kinds:
            scope[IN_SCOPE].refuse()
            return
        if (wire := scope.pop(IN_SCOPE).accept(scope)) is None:
            return
        try:
            await self._kinds[path[2]](wire, path[1], address_of(scope))
        except (RefusedError, UnavailableError) as error:
            refuse(wire, error)
            wire.end(REFUSED if isinstance(error, RefusedError) else TRY_AGAIN)
        except Exception:
            log.exception("a socket failed")
            wire.end(FAILED)


async def first_frame(wire: Wire, kind: type[B], patience: float) -> B | None:
    """`None` if the socket ends first."""
    frames: asyncio.Queue[bytes | None] = asyncio.Queue()
    wire.read(frames.put_nowait)
    wire.on_end(lambda: frames.put_nowait(None))
    try:
        async with asyncio.timeout(patience):
            frame = await frames.get()
    except TimeoutError:
        raise invalid("frame", f"send the first within {patience:g} s") from None
    return None if frame is None else parse(kind, frame)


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
