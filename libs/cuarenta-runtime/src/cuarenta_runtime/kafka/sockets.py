"""Mends to aiokafka's connections, for all of this process's clients.

A broker that is frozen or cut off closes no connection. The cluster moves its partitions within
seconds, but aiokafka waits out each request's time-out. It then connects to the same broker again,
under a lock that holds up its connections to the others.

aiokafka also says "unable to bootstrap" whatever went wrong, so the real cause is kept here.
"""

import asyncio
from collections.abc import Iterable
from typing import Any, Final, TypeAlias
from weakref import WeakSet

from aiokafka.conn import AIOKafkaConnection, CloseReason, collect_hosts
from aiokafka.errors import KafkaConnectionError, KafkaError

from ..logs import describe

Address: TypeAlias = tuple[str, int]

_CONNECT_SECONDS: Final = 4

_connect: Final = AIOKafkaConnection.connect
_send: Final = AIOKafkaConnection.send
_departed: Final[set[Address]] = set()
_connecting: Final[dict[asyncio.Timeout, Address]] = {}
_connected: Final[WeakSet[AIOKafkaConnection]] = WeakSet()
_failures: Final[dict[Address, str]] = {}


def install() -> None:
    AIOKafkaConnection.connect = _connect_unless_departed
    AIOKafkaConnection.send = _send_or_disconnect


def set_departed(brokers: Iterable[Address]) -> None:
    """Make these fail at once, as a dead broker does. The clients then look for the new leaders."""
    _departed.clear()
    _departed.update(brokers)
    for limit, address in _connecting.items():
        if address in _departed and not limit.expired():
            limit.reschedule(0)
    for connection in list(_connected):
        if (connection.host, connection.port) in _departed:
            connection.close(reason=CloseReason.CONNECTION_BROKEN)


def last_failure(servers: Iterable[str]) -> str | None:
    """Why the last connection to one of these failed, such as a certificate that was refused."""
    for host, port, _ in collect_hosts(list(servers), randomize=False):
        if cause := _failures.get((host, port)):
            return f"{host}:{port}: {cause}"
    return None


async def _connect_unless_departed(connection: AIOKafkaConnection) -> Any:
    if (address := (connection.host, connection.port)) in _departed:
        raise KafkaConnectionError(f"the broker at {address} has left the cluster")
    limit = asyncio.timeout(_CONNECT_SECONDS)
    try:
        async with limit:
            _connecting[limit] = address
            streams = await _connect(connection)
    except (OSError, KafkaError) as error:
        _failures[address] = describe(error)
        raise
    finally:
        del _connecting[limit]
    _failures.pop(address, None)
    _connected.add(connection)
    return streams


def _send_or_disconnect(connection: AIOKafkaConnection, *args: Any, **options: Any) -> Any:
    """uvloop refuses a write to a just-closed socket with RuntimeError, not OSError.

    aiokafka doesn't expect that, and would lose its sender or fetcher for good.
    """
    try:
        return _send(connection, *args, **options)
    except KafkaError:
        raise
    except RuntimeError as error:
        connection.close(reason=CloseReason.CONNECTION_BROKEN)
        raise KafkaConnectionError(str(error)) from error
