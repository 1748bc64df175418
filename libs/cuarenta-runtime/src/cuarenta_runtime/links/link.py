"""One end of a link, on any kind of connection."""

import asyncio
from collections.abc import Callable, Coroutine
from contextlib import AbstractAsyncContextManager
from typing import Any, Final, Generic, Protocol, TypeAlias, TypeVar

from cuarenta_contracts.wire import encode

Sent = TypeVar("Sent")
Heard = TypeVar("Heard")

_MOST_UNSENT: Final = 200_000


class Connection(Protocol):
    """Messages arrive once and in order, until it breaks. Then both raise `ConnectionError`."""

    async def send(self, message: bytes) -> None: ...

    async def receive(self) -> bytes: ...


AcceptLink: TypeAlias = Callable[[Connection], Coroutine[Any, Any, None]]
"""Match's end of a new link. It returns when the link has ended."""


class Dialer(Protocol):
    """A gateway's way to the replicas of match."""

    async def addresses(self) -> list[str]:
        """One for each replica that can be found just now."""

    def connect(self, address: str) -> AbstractAsyncContextManager[Connection]:
        """It raises `ConnectionError` if the replica doesn't accept."""


class Link(Generic[Sent, Heard]):
    """The frames that are sent in one turn of the event loop travel as one message."""

    def __init__(self, connection: Connection, decode: Callable[[bytes], list[Heard]]) -> None:
        self._connection, self._decode = connection, decode
        self._unsent: list[Sent] = []
        self._has_unsent, self._is_overrun = asyncio.Event(), asyncio.Event()

    def send(self, frame: Sent) -> None:
        """It never waits. A link whose other end can't keep up is ended instead."""
        self._unsent.append(frame)
        self._has_unsent.set()
        if len(self._unsent) > _MOST_UNSENT:
            self._is_overrun.set()

    async def run(self, hear: Callable[[Heard], None]) -> None:
        """Carry frames both ways until the link ends."""
        try:
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(self._read(hear))
                tasks.create_task(self._write())
                await self._is_overrun.wait()
                raise ConnectionError("the other end doesn't keep up")
        except* ConnectionError:
            pass

    async def _read(self, hear: Callable[[Heard], None]) -> None:
        while True:
            for frame in self._decode(await self._connection.receive()):
                hear(frame)

    async def _write(self) -> None:
        while await self._has_unsent.wait():
            self._has_unsent.clear()
            frames, self._unsent = self._unsent, []
            await self._connection.send(encode(frames))
