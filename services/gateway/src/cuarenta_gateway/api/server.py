"""The public port."""

import asyncio
import socket
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Final

import uvicorn
from starlette.types import ASGIApp

from cuarenta_runtime.settings import PREFIX, SettingsError

from ..live.dispatch import DEADLINE_SECONDS
from ..parts import Gateway
from ..settings import GatewaySettings
from .connections import Requests
from .socket_limits import MAX_FRAME_BYTES, LimitedWebSocket

# libuv accepts one connection for each listener in a turn of the loop, and a busy turn is long.
# Windows has no libuv here, and can't give two copies of one socket to its own loop.
_ACCEPTORS: Final = 1 if sys.platform == "win32" else 16
_MACOS_OPEN_MAX: Final = 10_240
_PING_SECONDS: Final = 25


class _Server(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        yield  # The host takes them, and stops things in order.


async def serve(app: ASGIApp, gateway: Gateway, stop: asyncio.Event) -> None:
    settings = gateway.settings
    _allow_many_sockets()
    server = _Server(
        uvicorn.Config(
            app,
            lifespan="off",
            log_config=None,
            access_log=False,
            server_header=False,
            proxy_headers=bool(settings.trusted_proxies),
            forwarded_allow_ips=list(settings.trusted_proxies),
            http=Requests,
            ws=LimitedWebSocket,
            ws_max_size=MAX_FRAME_BYTES,
            ws_ping_interval=_PING_SECONDS,
            ws_ping_timeout=_PING_SECONDS,
            ws_per_message_deflate=False,
            timeout_keep_alive=75,
            # By then a command has lapsed, and can't take effect after its 503.
            timeout_graceful_shutdown=DEADLINE_SECONDS,
        )
    )
    async with asyncio.TaskGroup() as tasks:
        listener = _listen(settings)
        tasks.create_task(
            server.serve([listener, *(listener.dup() for _ in range(_ACCEPTORS - 1))])
        )
        gateway.readiness.listening = True
        await stop.wait()
        gateway.readiness.listening, server.should_exit = False, True
        gateway.followers.dismiss_all()
        gateway.broadcasts.dismiss_all()


def _listen(settings: GatewaySettings) -> socket.socket:
    try:
        family = socket.getaddrinfo(settings.host or None, None, flags=socket.AI_PASSIVE)[0][0]
        return socket.create_server((settings.host, settings.port), family=family, backlog=2048)
    except OSError as error:
        raise SettingsError(f"{PREFIX}HOST, {PREFIX}PORT: {error.strerror}") from None


def _allow_many_sockets() -> None:
    if sys.platform != "win32":
        import resource

        now, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        # macOS says that there is no limit, and refuses to be asked for none.
        wanted = max(now, _MACOS_OPEN_MAX) if most == resource.RLIM_INFINITY else most
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))
