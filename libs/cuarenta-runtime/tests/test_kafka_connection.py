import asyncio
import socket

import pytest
from aiokafka.conn import AIOKafkaConnection
from aiokafka.errors import KafkaConnectionError
from aiokafka.protocol.admin import ApiVersionRequest

import cuarenta_runtime.kafka.connection  # noqa: F401
from cuarenta_runtime.kafka.sockets import set_departed

uvloop = pytest.importorskip("uvloop")


def test_a_write_to_a_connection_that_has_just_closed_is_a_connection_error():
    """Any other error would end aiokafka's sender or fetcher for good."""

    async def write():
        near, far = socket.socketpair()
        connection = AIOKafkaConnection("127.0.0.1", 0)
        connection._reader, connection._writer = await asyncio.open_connection(sock=near)
        connection._read_task = asyncio.create_task(asyncio.sleep(0))
        connection._writer.transport.abort()
        await asyncio.sleep(0)
        with far, pytest.raises(KafkaConnectionError):
            await connection.send(ApiVersionRequest())
        assert not connection.connected()

    uvloop.run(write())


async def test_nobody_waits_for_a_frozen_broker_once_it_has_left_the_cluster():
    """Unmended, each try would wait out its time-out, which here is longer than the test's."""
    with socket.create_server(("127.0.0.1", 0)) as frozen:
        address = frozen.getsockname()
        first, second = (AIOKafkaConnection(*address, request_timeout_ms=10**6) for _ in range(2))
        under_way = asyncio.create_task(first.connect())
        while not first.connected():
            await asyncio.sleep(0.001)
        set_departed([address])
        try:
            done, _ = await asyncio.wait([under_way], timeout=60)
            assert done and isinstance(under_way.exception(), TimeoutError)
            with pytest.raises(KafkaConnectionError, match="has left the cluster"):
                await second.connect()
        finally:
            set_departed(())
            first.close()
