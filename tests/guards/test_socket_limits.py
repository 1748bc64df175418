"""What a rude client can do to a socket's connection, on the gateway's real server.

The server runs in this process, with a route that echoes, so that a test can see its memory.
"""

import asyncio
import gc
import logging
import socket
from contextlib import suppress
from unittest.mock import Mock

import pytest
from fastapi import FastAPI, WebSocket
from websockets.frames import Close, Frame, Opcode

from cuarenta.ports import LOOPBACK
from cuarenta_gateway.api import server, socket_limits, sockets
from cuarenta_gateway.api.socket_limits import MAX_FRAME_BYTES, MAX_UNREAD_BYTES
from cuarenta_gateway.settings import GatewaySettings

HANDSHAKE = (
    b"GET / HTTP/1.1\r\nHost: cuarenta\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
    b"Sec-WebSocket-Key: Y3VhcmVudGEgeSBvY2hvLg==\r\nSec-WebSocket-Version: 13\r\n"
    b"Sec-WebSocket-Extensions: permessage-deflate\r\n\r\n"
)
KIB = b"x" * 1024
app = FastAPI()


@app.websocket("/")
async def echo(websocket: WebSocket):
    async with sockets.accepted(websocket) as opened:
        async for message in opened:
            match message.split():
                case ["send", kibibytes]:
                    for _ in range(int(kibibytes)):
                        opened.send(KIB)
                case ["sleep", seconds]:
                    await asyncio.sleep(float(seconds))
                case ["fail"]:
                    raise ValueError("a bug in the route")
                case _:
                    opened.send(message.encode() if isinstance(message, str) else message)


def sent(opcode, data=b"", fin=True):
    return Frame(opcode, data, fin).serialize(mask=True)


class Client:
    """It sends exactly the bytes that a test chooses, and reads only when it is asked to."""

    def __init__(self):
        self.raw, self.loop = socket.socket(), asyncio.get_running_loop()
        self.raw.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        self.raw.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 64 * 1024)
        self.raw.setblocking(False)

    async def send(self, data):
        await self.loop.sock_sendall(self.raw, data)

    async def read(self, size):
        data = b""
        while len(data) < size:
            more = await asyncio.wait_for(self.loop.sock_recv(self.raw, size - len(data)), 30)
            assert more, "the connection has ended"
            data += more
        return data

    async def frame(self):
        first, length = await self.read(2)
        return Opcode(first & 15), await self.read(length)

    async def close_code(self):
        opcode, data = await self.frame()
        assert opcode is Opcode.CLOSE
        return Close.parse(data).code


@pytest.fixture
def ping_seconds():
    return 25


@pytest.fixture
async def connect(monkeypatch, caplog, ping_seconds):
    listener, stop, clients = socket.create_server((LOOPBACK, 0)), asyncio.Event(), []
    monkeypatch.setattr(server, "_listen", lambda _: listener)
    monkeypatch.setattr(server, "_PING_SECONDS", ping_seconds)
    monkeypatch.setattr(socket_limits, "_CLOSING_SECONDS", 0.2)
    gateway = Mock(settings=GatewaySettings(secret="s" * 32))
    serving = asyncio.create_task(server.serve(app, gateway, stop))

    async def connect():
        clients.append(client := Client())
        await client.loop.sock_connect(client.raw, listener.getsockname())
        await client.send(HANDSHAKE)
        head = b""
        while not head.endswith(b"\r\n\r\n"):
            head += await client.read(1)
        assert b" 101 " in head and b"deflate" not in head
        return client

    yield connect
    for client in clients:
        client.raw.close()
    stop.set()
    await serving
    errors = [each for each in caplog.get_records("call") if each.levelno >= logging.ERROR]
    assert not errors


def open_sockets():
    return sockets.SOCKETS.collect()[0].samples[0].value


async def all_sockets_end():
    async with asyncio.timeout(30):
        while open_sockets():
            await asyncio.sleep(0.01)


@pytest.mark.parametrize("piece", [1, 7, 1000])
async def test_messages_arrive_whole_and_in_order_however_the_bytes_are_cut(connect, piece):
    client, text, many = await connect(), "caída".encode(), [b"%d" % n for n in range(60)]
    data = sent(Opcode.TEXT, text[:3], fin=False) + sent(Opcode.PONG) + sent(Opcode.CONT, text[3:])
    data += sent(Opcode.TEXT) + b"".join(sent(Opcode.BINARY, each) for each in many)
    for start in range(0, len(data), piece):
        await client.send(data[start : start + piece])
        await asyncio.sleep(0.001)
    assert [(await client.frame())[1] for _ in range(62)] == [text, b"", *many]


@pytest.mark.parametrize(
    ("data", "code"),
    [
        (Frame(Opcode.TEXT, b"unmasked").serialize(mask=False), 1002),
        (sent(Opcode.TEXT, b"\xff"), 1007),
        (sent(Opcode.TEXT, b" " * 100_000)[:20], 1009),
        (sent(Opcode.TEXT, b" " * MAX_FRAME_BYTES, fin=False) + sent(Opcode.CONT, b" "), 1009),
        (sent(Opcode.CLOSE, Close(4000, "").serialize()), 4000),
    ],
    ids=["mask", "utf-8", "frame", "message", "goodbye"],
)
async def test_it_closes_with_the_protocols_own_code_and_logs_no_error(connect, data, code):
    client = await connect()
    await client.send(data)
    assert await client.close_code() == code
    await all_sockets_end()


async def test_a_bug_in_a_route_is_logged_and_closes_with_1011(connect, caplog):
    client = await connect()
    await client.send(sent(Opcode.TEXT, b"fail"))
    assert await client.close_code() == 1011
    assert "a bug in the route" in caplog.text
    caplog.clear()


@pytest.mark.parametrize("ping_seconds", [0.5])
async def test_a_client_is_pinged_and_is_dropped_unless_it_answers(connect):
    client = await connect()
    await client.send(sent(Opcode.PONG, (await client.frame())[1]))
    assert (await client.frame())[0] is Opcode.PING
    assert await client.close_code() == 1011


async def test_a_flood_of_pongs_is_taken_whole_while_another_socket_is_served(connect):
    flooder, other = await connect(), await connect()
    await flooder.send(sent(Opcode.PONG) * 10_000 + sent(Opcode.TEXT, b"behind the flood"))
    answer, turns = asyncio.create_task(flooder.frame()), 0
    while not answer.done():
        await other.send(sent(Opcode.TEXT, b"play"))
        await other.frame()
        turns += 1
    assert answer.result() == (Opcode.TEXT, b"behind the flood")
    assert turns > 20


async def test_messages_that_the_route_has_not_taken_are_not_read(connect):
    client, taken = await connect(), 0
    await client.send(sent(Opcode.TEXT, b"sleep 2") + sent(Opcode.TEXT, b"next"))
    with suppress(TimeoutError):
        async with asyncio.timeout(1.5):
            while taken < 8192:
                await client.send(sent(Opcode.TEXT, KIB))
                taken += 1
    assert taken < 1024
    assert await client.frame() == (Opcode.TEXT, b"next")


async def test_a_message_of_endless_empty_fragments_is_dropped(connect):
    client = await connect()
    await client.send(sent(Opcode.TEXT, fin=False))
    with pytest.raises(ConnectionError):
        await client.send(sent(Opcode.CONT, fin=False) * 300_000)


async def test_a_client_is_dropped_only_once_it_is_too_far_behind(connect):
    client, behind = await connect(), MAX_UNREAD_BYTES // 1024
    await client.send(sent(Opcode.TEXT, b"send %d" % (behind - 8)))
    await asyncio.sleep(0.3)
    assert (await client.read(1028 * (behind - 8))).count(KIB) == behind - 8
    await client.send(sent(Opcode.TEXT, b"send %d" % (behind * 2)))
    await all_sockets_end()


@pytest.mark.parametrize(("ping_seconds", "hangs_up"), [(0.5, False), (25, True)])
async def test_a_client_that_never_reads_cannot_keep_a_closing_socket_open(connect, hangs_up):
    client = await connect()
    await client.send(sent(Opcode.TEXT, b"send 240"))
    await client.read(1)
    if hangs_up:
        client.raw.shutdown(socket.SHUT_WR)
    await all_sockets_end()


@pytest.mark.parametrize(
    "last_words",
    [b"", sent(Opcode.CLOSE), sent(Opcode.TEXT, b" " * 5000), sent(Opcode.TEXT, b"send 600")],
    ids=["gone", "closed", "too large", "too slow"],
)
async def test_a_closed_socket_leaves_nothing_for_the_hourly_garbage_collection(
    connect, last_words
):
    clients = [await connect() for _ in range(20)]
    gc.collect()
    gc.disable()
    try:
        for client in clients:
            await (client.send(last_words) if last_words else asyncio.to_thread(client.raw.close))
        await all_sockets_end()
        await asyncio.sleep(0.3)
        gc.set_debug(gc.DEBUG_SAVEALL)
        gc.collect()
        packages = {type(each).__module__.partition(".")[0] for each in gc.garbage}
        # asyncio's own transport is in a small cycle. A deployment has uvloop's instead.
        assert packages <= {"asyncio", "builtins", "socket"}
    finally:
        gc.set_debug(0)
        gc.garbage.clear()
        gc.enable()
