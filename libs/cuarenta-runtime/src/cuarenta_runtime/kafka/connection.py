"""How clients reach the broker, and how they are let go."""

import asyncio
import ssl
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from typing import Any, Final

from cuarenta_contracts.topics import Topic

from ..settings import Settings
from ..tls import client_context
from .sockets import install

PATIENCE_SECONDS: Final = 5.0

install()


def topic_name(settings: Settings, topic: Topic[Any]) -> str:
    return f"{settings.topic_prefix}.{topic.name}"


def group_name(settings: Settings, reader: str, topic: Topic[Any]) -> str:
    return f"{settings.topic_prefix}.{reader}.{topic.name}"


def tls_context(settings: Settings) -> ssl.SSLContext | None:
    if settings.kafka_security_protocol.endswith("SSL"):
        return client_context(settings.kafka_ca_file)
    return None


def client_options(settings: Settings) -> dict[str, Any]:
    """Arguments for any aiokafka client."""
    options: dict[str, Any] = {
        "bootstrap_servers": list(settings.kafka_servers),
        "security_protocol": settings.kafka_security_protocol,
        "ssl_context": tls_context(settings),
    }
    if settings.kafka_security_protocol.startswith("SASL") and settings.kafka_password:
        options |= {
            "sasl_mechanism": settings.kafka_sasl_mechanism,
            "sasl_plain_username": settings.kafka_username,
            "sasl_plain_password": settings.kafka_password.get_secret_value(),
        }
    return options


@asynccontextmanager
async def running(
    start: Callable[[], Awaitable[object]], stop: Callable[[], Awaitable[object]]
) -> AsyncIterator[None]:
    """Start a client and stop it afterwards. With the broker down, stopping can hang or fail."""
    try:
        await start()
        yield
    finally:
        stopping = asyncio.ensure_future(stop())
        _STOPPING.add(stopping)
        stopping.add_done_callback(_stopped)
        # Left to finish by itself if it is slow: cancelling it would leak its connections.
        await asyncio.wait([stopping], timeout=2)


_STOPPING: Final[set[asyncio.Future[object]]] = set()


def _stopped(stopping: asyncio.Future[object]) -> None:
    _STOPPING.discard(stopping)
    with suppress(asyncio.CancelledError):
        stopping.exception()
