"""An owner's end of its links: the gateways, and what each follows."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterable, Iterator, Sequence
from typing import Final, TypeAlias

from aiohttp import web
from msgspec import Raw, msgpack
from msgspec.structs import replace

from cuarenta_contracts.topics import UPDATES

from ..bus import Outgoing
from . import link as frames
from .link import HEARTBEAT_SECONDS, Link, ToGateway, ToOwner

log = logging.getLogger(__name__)

Answerer: TypeAlias = Callable[[str, bytes], Awaitable[tuple[int, bytes]]]
"""From a query's name and its question to a status and a body."""

_DECODER: Final = msgpack.Decoder(list[ToOwner])


class _Gateway:
    def __init__(self, answer: Answerer, tasks: asyncio.TaskGroup) -> None:
        self.link: Link[ToGateway, ToOwner] = Link(_DECODER)
        self.follows: set[str] = set()
        self._answer, self._tasks = answer, tasks

    async def hear(self, heard: list[ToOwner]) -> None:
        """A match is followed before a question behind it is answered, so no update is missed."""
        for frame in heard:
            match frame:
                case frames.Follow(key):
                    self.follows.add(key)
                case frames.Unfollow(key):
                    self.follows.discard(key)
                case frames.FollowOnly(keys):
                    self.follows = set(keys)
                case frames.Question():
                    self._tasks.create_task(self._reply(frame))

    async def _reply(self, question: frames.Question) -> None:
        try:
            status, body = await self._answer(question.query, question.body)
        except Exception:
            log.exception("a query failed", extra={"query": question.query})
            status, body = 500, b""
        self.link.send(frames.Answer(question.number, status, body))


class Gateways:
    def __init__(self) -> None:
        self._by_address: dict[str, _Gateway] = {}
        self._claim = frames.Claim([])

    def claim(self, partitions: Sequence[int]) -> None:
        self._claim = frames.Claim([*partitions])
        for gateway in self._by_address.values():
            gateway.link.send(self._claim)

    def route(self, messages: Iterable[Outgoing]) -> Iterator[Outgoing]:
        """Send each update to those that need it, and pass every message on for its topic."""
        for outgoing in messages:
            if outgoing.topic is not UPDATES:
                yield outgoing
                continue
            record = frames.Record(outgoing.encode(), [*outgoing.headers])
            for address, gateway in self._by_address.items():
                if outgoing.key in gateway.follows or address in outgoing.reply_to:
                    gateway.link.send(record)
            yield replace(outgoing, message=Raw(record.value))

    async def serve(self, request: web.Request, answer: Answerer) -> web.StreamResponse:
        """A gateway can't choose a replica behind a load balancer, so it may come here twice."""
        if (address := request.query.get("from", "")) in self._by_address:
            return web.Response(status=409, text="this gateway has a link here already")
        socket = web.WebSocketResponse(
            heartbeat=HEARTBEAT_SECONDS, timeout=1, compress=False, max_msg_size=0
        )
        if not socket.can_prepare(request):
            return web.Response(status=400, text="a link is a WebSocket")
        async with asyncio.TaskGroup() as tasks:
            self._by_address[address] = gateway = _Gateway(answer, tasks)
            try:
                await socket.prepare(request)
                gateway.link.send(self._claim)
                await gateway.link.run(socket, gateway.hear)
            finally:
                del self._by_address[address]
        return socket

    def end_links(self) -> None:
        for gateway in self._by_address.values():
            gateway.link.end()
