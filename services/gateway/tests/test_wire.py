"""A wire on a real connection, whose client sends exactly the bytes that a test chooses."""

import asyncio
import gc
import weakref
from unittest.mock import Mock

import pytest
from websockets.frames import Close, Frame, Opcode

from cuarenta_gateway.api.keep_alive import keep_alive
from cuarenta_gateway.api.wire import MAX_FRAME_BYTES, Wire


def sent(opcode, data=b"", fin=True):
    return Frame(opcode, data, fin).serialize(mask=True)


def closing(code):
    return Opcode.CLOSE, Close(code, "").serialize()


class Client:
    def __init__(self, reader, writer):
        self.reader, self.writer = reader, writer

    async def frame(self):
        first, length = await self.reader.readexactly(2)
        return Opcode(first & 15), await self.reader.readexactly(length)

    async def is_cut_off(self):
        try:
            return await self.reader.read() == b""
        except ConnectionResetError:
            return True


@pytest.fixture
def wires():
    return set()


@pytest.fixture
async def client(wires):
    """Its wire sends each message back."""

    class Opening(asyncio.Protocol):
        def connection_made(self, transport):
            wire = Wire(transport, wires)
            wire.read(Echo(wire).take)
            wire.write(b"hello")

    server = await asyncio.get_running_loop().create_server(Opening, "127.0.0.1", 0)
    client = Client(*await asyncio.open_connection(*server.sockets[0].getsockname()))
    await client.frame()
    yield client
    client.writer.close()
    server.close()


class Echo:
    def __init__(self, wire):
        self.wire = wire

    def take(self, message):
        self.wire.write(message)
        asyncio.get_running_loop().call_soon(self.wire.read, self.take)


@pytest.mark.parametrize("piece", [1, 7, 1000])
async def test_messages_arrive_whole_and_in_order_however_the_bytes_are_cut(client, piece):
    text = "caída".encode()
    data = sent(Opcode.TEXT, text[:3], fin=False) + sent(Opcode.PONG) + sent(Opcode.CONT, text[3:])
    data += sent(Opcode.BINARY, b"\xff") + sent(Opcode.TEXT) + sent(Opcode.TEXT, b"limpia")
    for start in range(0, len(data), piece):
        client.writer.write(data[start : start + piece])
        await asyncio.sleep(0.001)
    assert [(await client.frame())[1] for _ in range(4)] == [text, b"\xff", b"", b"limpia"]


@pytest.mark.parametrize(
    ("data", "code"),
    [
        (Frame(Opcode.TEXT, b"unmasked").serialize(mask=False), 1002),
        (sent(Opcode.CONT, b"of nothing"), 1002),
        (sent(Opcode.TEXT, b"a", fin=False) + sent(Opcode.TEXT, b"b"), 1002),
        (sent(Opcode.CLOSE, b"\x00\x01"), 1002),
        (sent(Opcode.TEXT, b"\xff"), 1007),
        (sent(Opcode.TEXT, b" " * 100_000)[:20], 1009),
        (sent(Opcode.TEXT, b" " * MAX_FRAME_BYTES, fin=False) + sent(Opcode.CONT, b" "), 1009),
        (sent(*closing(4000)), 4000),
    ],
    ids=["mask", "no start", "two starts", "close code", "utf-8", "frame", "message", "goodbye"],
)
async def test_it_closes_with_the_protocols_own_code(client, data, code):
    client.writer.write(data)
    assert await client.frame() == closing(code)
    assert await client.is_cut_off()


async def test_a_flood_of_frames_is_taken_a_few_at_a_time_and_whole(client, wires):
    [wire], heard = wires, []
    wire.read(heard.append)
    wire.data_received(sent(Opcode.PONG) * 1000 + sent(Opcode.TEXT, b"behind the flood"))
    assert not heard

    client.writer.write(sent(Opcode.PING, b"later"))
    assert await client.frame() == (Opcode.PONG, b"later")
    assert heard == [b"behind the flood"]


async def test_a_ping_is_answered(client):
    client.writer.write(sent(Opcode.PING, b"there?"))
    assert await client.frame() == (Opcode.PONG, b"there?")


async def test_only_a_silent_client_is_pinged_and_it_is_dropped_unless_it_answers(client, wires):
    [wire] = wires
    client.writer.write(sent(Opcode.TEXT, b"play"))
    await client.frame()
    for _ in range(2):
        wire.keep_alive()
    assert await client.frame() == (Opcode.PING, b"")

    client.writer.write(sent(Opcode.PONG) + sent(Opcode.PING))
    assert await client.frame() == (Opcode.PONG, b"")
    pinging = asyncio.create_task(keep_alive(wires, every=0.02))
    assert [await client.frame() for _ in range(2)] == [(Opcode.PING, b""), closing(1011)]
    assert await client.is_cut_off()
    pinging.cancel()


async def test_a_round_of_pings_reaches_sockets_that_opened_after_it_began(monkeypatch):
    wires, looked_at, rests = set(), [], []
    monkeypatch.setattr(Wire, "keep_alive", lambda wire: looked_at.append(wire))

    async def rest(seconds):
        if sum(rests) > 24.9:
            raise asyncio.CancelledError
        for _ in range(0 if rests else 100):
            Wire(Mock(), wires)
        rests.append(seconds)

    monkeypatch.setattr("cuarenta_gateway.api.keep_alive.asyncio", Mock(sleep=rest))
    with pytest.raises(asyncio.CancelledError):
        await keep_alive(wires, every=25)
    assert sorted(looked_at, key=id) == sorted(wires, key=id)
    for wire in list(wires):
        wire.connection_lost(None)


async def test_a_client_that_never_answers_the_closing_frame_is_dropped(client, wires):
    [wire] = wires
    wire.end(1000)
    assert await client.frame() == closing(1000)
    wire.keep_alive()
    wire.data_received(sent(Opcode.PONG))
    wire.keep_alive()
    assert await client.is_cut_off()


async def test_an_ended_wire_is_freed_with_no_garbage_collection(client, wires):
    ended, wire = asyncio.Event(), weakref.ref(next(iter(wires)))
    wire().on_end(ended.set)
    gc.disable()
    try:
        client.writer.close()
        await ended.wait()
        assert wire() is None
    finally:
        gc.enable()
