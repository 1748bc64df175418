"""A player at a human pace, light enough for ten thousand to share two cores with the servers."""

import asyncio
import random
import time
from contextlib import suppress
from typing import Final

from msgspec import Raw, Struct, json
from picows import WSError, WSFrame, WSListener, WSMsgType, WSTransport, ws_connect

from cuarenta_client import ApiError, Client, UnreachableError

from .players import Tally


class _Event(Struct):
    seq: int
    type: str
    seat: int | None = None


class _View(Struct):
    seq: int
    status: str
    legal: list[Raw]


class _Frame(Struct):
    events: list[_Event] = []
    view: _View | None = None
    error: dict[str, str] | None = None


_FRAMES: Final = json.Decoder(_Frame)


class PacedPlayer(WSListener):
    """Plays by a timetable. A span starts when a play was due, so a stall shows in every one.

    Nothing on its socket is tried again: a refusal, a gap or a lost connection counts as an error,
    and costs the player that match.
    """

    def __init__(self, client: Client, url: str, rival: str, tally: Tally, every: float) -> None:
        self._client, self._rival, self._tally, self._every = client, rival, tally, every
        self._url = url.replace("http", "ws", 1)
        self._due, self._seq, self._plays_left = 0.0, 0, -1
        self._waiting_since: float | None = None
        self._timer: asyncio.TimerHandle | None = None

    async def play(self, delay: float, first_match_plays: int) -> None:
        """The first match is left early, so that a crowd's matches end at an even rate."""
        await asyncio.sleep(delay)
        self._plays_left = first_match_plays
        while True:
            try:
                await self._play_match()
            except (ApiError, UnreachableError, WSError, OSError) as error:
                self._tally.errors[str(error) or type(error).__name__] += 1
                await asyncio.sleep(self._every)
            self._plays_left = -1

    async def _play_match(self) -> None:
        match_id = (await self._client.start(self._rival))["id"]
        if self._due < time.monotonic():  # A first match, or one that had to wait for a table.
            self._due = time.monotonic() + self._every * random.random()
        self._seq, self._waiting_since = 0, None
        self._ending: asyncio.Future[str] = asyncio.get_running_loop().create_future()
        socket, _ = await ws_connect(
            lambda: self,
            f"{self._url}/v1/matches/{match_id}/stream",
            read_buffer_init_size=4096,
            use_aiofastnet=False,
        )
        self._tally.seated += 1
        try:
            socket.send(WSMsgType.TEXT, json.encode({"token": self._client.token}))
            ending = await self._ending
        finally:
            self._tally.seated -= 1
            if self._timer:
                self._timer.cancel()
            socket.disconnect()
        await socket.wait_disconnected()
        if ending == "left":
            with suppress(ApiError):
                await self._client.abandon(match_id)
        elif ending != "finished":
            raise ConnectionError(ending)
        self._tally.matches += 1

    def on_ws_frame(self, transport: WSTransport, frame: WSFrame) -> None:
        if frame.msg_type is not WSMsgType.TEXT:
            return self._end(f"the socket closed with {frame.get_close_code()}")
        told = _FRAMES.decode(frame.get_payload_as_bytes())
        if (view := told.view) is None:
            return self._end(told.error["code"] if told.error else "an unknown frame")
        for event in told.events:
            self._seq += 1
            if event.seq != self._seq:
                return self._end("a gap or a repeat")
            if event.type == "card_played":
                self._tally.plays += 1
                if event.seat == 1 and self._waiting_since:
                    self._tally.spans.append(time.monotonic() - self._waiting_since)
                    self._waiting_since = None
        if view.status != "playing":
            self._end(view.status)
        elif view.legal:
            play = b'{"play":{"seq":%d,%b}' % (view.seq, bytes(random.choice(view.legal))[1:])
            wait = self._due - time.monotonic()
            self._timer = asyncio.get_running_loop().call_later(wait, self._send, transport, play)
        return None

    def on_ws_disconnected(self, transport: WSTransport) -> None:
        self._end("the connection was lost")

    def _send(self, socket: WSTransport, play: bytes) -> None:
        due, self._due = self._due, self._due + self._every
        if not self._plays_left:
            return self._end("left")  # In place of this play, which is then not late.
        self._waiting_since, self._plays_left = due, self._plays_left - 1
        return socket.send(WSMsgType.TEXT, play)

    def _end(self, how: str) -> None:
        if not self._ending.done():
            self._ending.set_result(how)
