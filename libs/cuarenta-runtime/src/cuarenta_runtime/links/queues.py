"""The embedded mode's link: a pair of queues, with the same bytes as a cluster's."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

from .link import AcceptLink, Connection


@dataclass(frozen=True)
class _QueueConnection:
    outgoing: asyncio.Queue[bytes | None]
    incoming: asyncio.Queue[bytes | None]

    async def send(self, message: bytes) -> None:
        self.outgoing.put_nowait(message)

    async def receive(self) -> bytes:
        if (message := await self.incoming.get()) is None:
            raise ConnectionError("the other end has closed")
        return message


@dataclass(frozen=True)
class QueueDialer:
    accept: AcceptLink

    async def addresses(self) -> list[str]:
        return ["this process"]

    @asynccontextmanager
    async def connect(self, address: str) -> AsyncIterator[Connection]:
        there, back = asyncio.Queue[bytes | None](), asyncio.Queue[bytes | None]()
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self.accept(_QueueConnection(back, there))).add_done_callback(
                lambda _: back.put_nowait(None)
            )
            yield _QueueConnection(there, back)
            there.put_nowait(None)
