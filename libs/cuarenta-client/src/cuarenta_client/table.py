"""One seat at a live match, over a WebSocket that comes back by itself."""

import asyncio
import json
from collections.abc import AsyncIterator
from contextlib import suppress
from typing import Final, Self

import aiohttp

from .errors import ApiError
from .link import LOST, Link, Retries
from .types import Json, Play, Update, View

_HEARTBEAT_SECONDS: Final = 40
_HANDSHAKE_SECONDS: Final = 10
_CLOSING: Final = aiohttp.ClientWSTimeout(ws_close=1)
# The match has moved on, and an update says how.
_OVERTAKEN: Final = ("stale_seq", "match_over")


class Table:
    """Iterate for each `Update`, in order and with no gap or repeat, until the match is over."""

    def __init__(self, link: Link, path: str, token: str, after: int) -> None:
        self._link, self._path, self._token, self._seq = link, path, token, after
        self._url, self._retries = link.urls[0], Retries(link)
        self._socket: aiohttp.ClientWebSocketResponse | None = None
        self._view: View | None = None
        self._unanswered: Json | None = None

    @property
    def view(self) -> View:
        """The latest view."""
        if self._view is None:
            raise RuntimeError("There is no view until the first update: iterate over the table.")
        return self._view

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._disconnect()

    def __aiter__(self) -> Self:
        return self

    async def __anext__(self) -> Update:
        if self._view and self._view["status"] in ("finished", "abandoned"):
            raise StopAsyncIteration
        while True:
            try:
                if update := await self._take(await self._receive()):
                    return update
            except LOST as error:
                await self._disconnect()
                await self._retries.pause(self._url, str(error) or type(error).__name__)

    async def turns(self) -> AsyncIterator[View]:
        """Only the views in which this seat must play."""
        async for _, view in self:
            if view["legal"]:
                yield view

    async def play(self, play: Play) -> None:
        """Play on the latest view. It is sent again until an update shows the match has moved."""
        self._unanswered = {"play": {**play, "seq": self.view["seq"]}}
        await self._send_unanswered()

    async def _take(self, frame: Json) -> Update | None:
        if "view" in frame:
            if self._view and frame["view"]["seq"] == self._seq:
                # Connected again, and nothing has happened meanwhile.
                if self._unanswered is None:
                    self._retries.count = 0
                await self._send_unanswered()
                return None
            self._view, self._seq = frame["view"], frame["view"]["seq"]
            self._unanswered, self._retries.count = None, 0
            return Update(frame["events"], frame["view"])
        code = frame.get("error", {}).get("code")
        if code == "unavailable" and self._unanswered is None:
            # Nothing of ours has failed. Either a rival is late, and an update comes when it is
            # back, or the server is about to close the socket, and the next read notices.
            return None
        if code == "unavailable" and len(self._link.urls) > 1:
            raise ConnectionResetError(code)  # It may be this gateway alone that is cut off.
        if code in ("unavailable", "rate_limited"):
            await self._retries.pause(self._url, code)
            await self._send_unanswered()
        elif code == "resync":
            self._seq = 0
            raise ConnectionResetError(code)
        elif code and code not in _OVERTAKEN:
            self._unanswered = None
            raise ApiError(code, frame["error"].get("message", ""))
        return None

    async def _receive(self) -> Json:
        if self._socket is None:
            self._url = self._link.urls[0]
            async with asyncio.timeout(_HANDSHAKE_SECONDS):
                self._socket = await self._link.session.ws_connect(
                    self._url + self._path, heartbeat=_HEARTBEAT_SECONDS, timeout=_CLOSING
                )
            await self._socket.send_json({"token": self._token, "after": self._seq})
        message = await self._socket.receive()
        if message.type is not aiohttp.WSMsgType.TEXT:
            # aiohttp's own code turns to 1006 if the server has left before it could answer.
            told = message.type is aiohttp.WSMsgType.CLOSE
            code = message.data if told else self._socket.close_code
            raise ConnectionResetError(f"the socket closed with {code}")
        frame: Json = json.loads(message.data)
        return frame

    async def _send_unanswered(self) -> None:
        if self._socket and self._unanswered:
            with suppress(*LOST):  # The next read notices.
                await self._socket.send_json(self._unanswered)

    async def _disconnect(self) -> None:
        socket, self._socket = self._socket, None
        if socket:
            await socket.close()
