import asyncio
import socket

import pytest
from aiokafka.conn import AIOKafkaConnection
from aiokafka.errors import KafkaConnectionError
from aiokafka.protocol.admin import ApiVersionRequest

import cuarenta_runtime.kafka.connection  # noqa: F401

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
