"""What a match's two WebSockets share: the first frame, the outbox, refusals and closing."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Final, Self, TypeVar

from fastapi import WebSocket, WebSocketDisconnect, status
from prometheus_client import Gauge
from pydantic import ValidationError

from cuarenta_contracts.base import RefusedError, UnavailableError
from cuarenta_contracts.frames import ErrorFrame, Refusal
from cuarenta_contracts.wire import encode

from . import bodies
from .problems import as_refusal, invalid, invalid_from, note_refusal

log = logging.getLogger(__name__)

B = TypeVar("B", bound=bodies.Body)

OVER: Final = status.WS_1000_NORMAL_CLOSURE
REFUSED: Final = status.WS_1008_POLICY_VIOLATION
FAILED: Final = status.WS_1011_INTERNAL_ERROR
RESTARTING: Final = status.WS_1012_SERVICE_RESTART
TRY_AGAIN: Final = status.WS_1013_TRY_AGAIN_LATER

SOCKETS = Gauge("cuarenta_sockets", "Open WebSockets")


class Socket:
    """A WebSocket that is written through an outbox, so that whoever has news never waits.

    The outbox stays short, because the server drops a client that stops reading instead of
    waiting for it. Iterating gives the client's messages until either side closes.
    """

    def __init__(self, websocket: WebSocket) -> None:
        self.close_code: int | None = None
        self._websocket = websocket
        # An `asyncio.Queue` would do, but takes 3 KB more for each socket, and more CPU a frame.
        self._outbox: list[bytes] = []
        self._woken: asyncio.Future[None] | None = None

    def __aiter__(self) -> Self:
        return self

    async def __anext__(self) -> str | bytes:
        if self.close_code is None:
            message = await self._websocket.receive()
            if message["type"] == "websocket.disconnect":
                self.close(message["code"])
            elif self.close_code is None:
                return message.get("text") or message.get("bytes") or ""
        raise StopAsyncIteration

    async def first_frame(self, kind: type[B], seconds: float) -> B:
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                async for message in self:
                    return parse(kind, message)
                raise WebSocketDisconnect
        raise invalid("frame", f"send the first within {seconds:g} s")

    def send(self, frame: bytes) -> None:
        if self.close_code is None:
            self._outbox.append(frame)
            self._wake_sender()

    def refuse(self, error: Exception) -> None:
        """Send an error frame, and stay open."""
        refusal = as_refusal(error)
        note_refusal(refusal, error)
        self.send(encode(ErrorFrame(Refusal(refusal.code, refusal.message))))

    def dismiss(self, cause: RefusedError | UnavailableError) -> None:
        if isinstance(cause, RefusedError):
            self.refuse(cause)
        self.close(REFUSED if isinstance(cause, RefusedError) else RESTARTING)

    def close(self, code: int) -> None:
        """Close once the outbox has been sent. Only the first call counts."""
        if self.close_code is None:
            self.close_code = code
            self._wake_sender()

    async def send_outbox(self) -> None:
        try:
            while self._outbox or self.close_code is None:
                if self._outbox:
                    await self._websocket.send_text(self._outbox.pop(0).decode())
                else:
                    self._woken = asyncio.get_running_loop().create_future()
                    await self._woken
            await self._websocket.close(self.close_code or OVER)
        # uvicorn raises RuntimeError if it has closed the socket itself, as for a large frame.
        except (WebSocketDisconnect, RuntimeError):
            self.close(status.WS_1006_ABNORMAL_CLOSURE)

    def _wake_sender(self) -> None:
        if self._woken and not self._woken.done():
            self._woken.set_result(None)


@asynccontextmanager
async def accepted(websocket: WebSocket) -> AsyncIterator[Socket]:
    """Accept a WebSocket. An error in the block closes it with the code that the API documents."""
    await websocket.accept()
    socket = Socket(websocket)
    with SOCKETS.track_inprogress():
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(socket.send_outbox())
            try:
                with suppress(WebSocketDisconnect):
                    yield socket
            except (RefusedError, UnavailableError) as error:
                socket.refuse(error)
                socket.close(REFUSED if isinstance(error, RefusedError) else TRY_AGAIN)
            except Exception:
                log.exception("a socket failed")
                socket.close(FAILED)
            else:
                socket.close(OVER)


def parse(kind: type[B], message: str | bytes) -> B:
    try:
        return kind.model_validate_json(message)
    except ValidationError as error:
        raise invalid_from(error.errors(), "frame") from None
