"""A cluster's link: a WebSocket from a gateway to the internal port of a replica of match."""

import asyncio
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from typing import Final

import aiohttp
from aiohttp import web
from yarl import URL

from ..logs import describe
from ..settings import Settings
from ..tls import aiohttp_ssl
from ..tokens import peer_headers
from .link import AcceptLink, Connection

PATH: Final = "/link"
# aiohttp pings after this much silence, and ends the link if half as much again goes by.
_PING_SECONDS: Final = 4
_DIALLING: Final = aiohttp.ClientTimeout(total=4, sock_connect=1)


@dataclass(frozen=True)
class _WebSocketConnection:
    websocket: aiohttp.ClientWebSocketResponse | web.WebSocketResponse

    async def send(self, message: bytes) -> None:
        await self.websocket.send_bytes(message)

    async def receive(self) -> bytes:
        message = await self.websocket.receive()
        if message.type is not aiohttp.WSMsgType.BINARY:
            raise ConnectionError("the link has ended")
        data: bytes = message.data
        return data


async def serve_link(request: web.Request, accept: AcceptLink) -> web.WebSocketResponse:
    websocket = web.WebSocketResponse(
        heartbeat=_PING_SECONDS, timeout=1, compress=False, max_msg_size=0
    )
    await websocket.prepare(request)
    await accept(_WebSocketConnection(websocket))
    return websocket


class WebSocketDialer:
    """Every address that a name in `CUARENTA_MATCH_URL` resolves to is taken for a replica."""

    def __init__(self, settings: Settings) -> None:
        self._urls = [URL(url) for url in settings.match_url]
        self._headers, self._ssl = peer_headers(settings), aiohttp_ssl(settings.match_url)
        self._host_names: dict[str, str | None] = {}

    async def addresses(self) -> list[str]:
        resolve, found = asyncio.get_running_loop().getaddrinfo, {}
        for url in self._urls:
            with suppress(OSError):  # A headless Service has no address while it has no pod.
                for *_, address in await resolve(url.host, url.port, type=socket.SOCK_STREAM):
                    # A certificate names the host, and not the address that is dialled.
                    name = url.host if url.scheme == "https" else None
                    found[str(url.with_host(str(address[0]))).rstrip("/")] = name
        self._host_names = found
        return list(found)

    @asynccontextmanager
    async def connect(self, address: str) -> AsyncIterator[Connection]:
        try:
            async with (
                aiohttp.ClientSession(headers=self._headers, timeout=_DIALLING) as session,
                session.ws_connect(
                    address + PATH,
                    ssl=self._ssl,
                    server_hostname=self._host_names.get(address),
                    heartbeat=_PING_SECONDS,
                    timeout=aiohttp.ClientWSTimeout(ws_close=1),
                    max_msg_size=0,
                ) as websocket,
            ):
                yield _WebSocketConnection(websocket)
        except (aiohttp.ClientError, TimeoutError) as error:
            raise ConnectionError(describe(error)) from error
