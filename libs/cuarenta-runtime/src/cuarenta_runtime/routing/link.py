"""One link: what its two ends say to each other, and the WebSocket that carries it."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Final, Generic, TypeAlias, TypeVar

from aiohttp import ClientWebSocketResponse, WSMsgType, web
from msgspec import Struct, msgpack

# A release that changes the frames takes a new path. Unlike releases then use the topic.
PATH: Final = "/links/1"
HEARTBEAT_SECONDS: Final = 2
_MOST_UNSENT: Final = 50_000


class _Frame(Struct, array_like=True, tag=True):
    pass


class Follow(_Frame):
    key: str


class Unfollow(_Frame):
    key: str


class FollowOnly(_Frame):
    keys: list[str]


class Question(_Frame):
    number: int
    query: str
    body: bytes


class Claim(_Frame):
    """All the partitions that the sender owns now."""

    partitions: list[int]


class Record(_Frame):
    """A message as the topic has it. It has no place there yet."""

    value: bytes
    headers: list[tuple[str, bytes]]
    partition: int = -1
    offset: int = -1


class Answer(_Frame):
    """`status` and `body` are those that the query would get over HTTP."""

    number: int
    status: int
    body: bytes


ToOwner: TypeAlias = Follow | Unfollow | FollowOnly | Question
ToGateway: TypeAlias = Claim | Record | Answer

Sent = TypeVar("Sent", ToOwner, ToGateway)
Heard = TypeVar("Heard", ToOwner, ToGateway)

_encode: Final = msgpack.Encoder().encode


class Link(Generic[Sent, Heard]):
    """Frames arrive in the order sent. Those of one turn of the event loop share a message."""

    def __init__(self, decoder: "msgpack.Decoder[list[Heard]]") -> None:
        self._decoder: msgpack.Decoder[list[Heard]] = decoder
        self._unsent: list[Sent] = []
        self._has_news = asyncio.Event()
        self._ended: asyncio.Future[None] = asyncio.get_running_loop().create_future()

    def send(self, frame: Sent) -> None:
        """It never waits: a link whose other end can't keep up is ended."""
        self._unsent.append(frame)
        self._has_news.set()
        if len(self._unsent) > _MOST_UNSENT:
            self.end()

    def end(self) -> None:
        if not self._ended.done():
            self._ended.set_result(None)

    async def run(
        self,
        socket: ClientWebSocketResponse | web.WebSocketResponse,
        hear: Callable[[list[Heard]], Awaitable[None]],
    ) -> None:
        """Until either end closes it, or misses a heartbeat."""

        async def read() -> None:
            while (message := await socket.receive()).type is WSMsgType.BINARY:
                await hear(self._decoder.decode(message.data))
            self.end()

        async def write() -> None:
            with suppress(ConnectionError):
                while await self._has_news.wait():
                    self._has_news.clear()
                    frames, self._unsent = self._unsent, []
                    await socket.send_bytes(_encode(frames))
            self.end()

        async with asyncio.TaskGroup() as group:
            tasks = [group.create_task(read()), group.create_task(write())]
            await self._ended
            for task in tasks:
                task.cancel()
