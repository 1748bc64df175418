"""A wire answers any frames, sound or not, as the `websockets` library's own server does."""

import asyncio
import re
from unittest.mock import Mock

from hypothesis import assume, given, settings
from hypothesis import strategies as st
from websockets.frames import DATA_OPCODES, Close, Frame, Opcode
from websockets.protocol import OPEN
from websockets.server import ServerProtocol

from cuarenta_gateway.api.wire import MAX_FRAME_BYTES, Wire

FINAL, RESERVED_BIT, RESERVED_OPCODE = 0x80, 0x40, 0x03


def frame(first_byte, payload):
    return bytes([first_byte]) + Frame(Opcode.BINARY, payload).serialize(mask=True)[1:]


def message(kind, parts, between):
    last = len(parts) - 1
    return between.join(
        frame((Opcode.CONT if n else kind) | (FINAL if n == last else 0), part)
        for n, part in enumerate(parts)
    )


HALVES_OF_A_LETTER = [b"\xc3", b"\xad"]
AROUND_THE_LIMITS = [b"x" * size for size in (0, 125, 126, MAX_FRAME_BYTES // 2 + 1)]
REASONS_TO_CLOSE = [Close(1000, "bye").serialize(), b"\x03\xe8\xff", b"\x03\xed"]
payloads = st.sampled_from([b"caida", *HALVES_OF_A_LETTER, *AROUND_THE_LIMITS, *REASONS_TO_CLOSE])
messages = st.builds(
    message,
    st.sampled_from([Opcode.TEXT, Opcode.BINARY]),
    st.lists(payloads, min_size=1, max_size=3),
    st.sampled_from([b"", frame(FINAL | Opcode.PING, b"there?"), frame(FINAL | Opcode.PONG, b"")]),
)
first_bytes = st.builds(
    int.__or__,
    st.sampled_from([*Opcode, RESERVED_OPCODE]),
    st.sampled_from([FINAL, FINAL, 0, FINAL | RESERVED_BIT]),
)


def as_the_library_answers(data):
    server = ServerProtocol(state=OPEN, max_size=MAX_FRAME_BYTES)
    heard, parts = [], []
    for each in data:
        server.receive_data(each)
        for found in server.events_received():
            parts += [found] if found.opcode in DATA_OPCODES else []
            if found.opcode in DATA_OPCODES and found.fin:
                whole, kind, parts = b"".join(part.data for part in parts), parts[0].opcode, []
                # The library leaves this check to whoever joins the frames.
                if kind is Opcode.TEXT and whole.decode(errors="ignore").encode() != whole:
                    server.fail(1007)
                else:
                    heard.append(whole)
        if server.state is not OPEN:
            break
    return heard, server.data_to_send()


async def as_a_wire_answers(data):
    heard, written, transport = [], [], Mock()
    transport.write, transport.is_closing = written.append, lambda: transport.close.called
    wire = Wire(transport, set())

    def take(message):
        heard.append(message)
        wire.read(take)

    wire.read(take)
    for each in data:
        wire.data_received(each)
    wire.connection_lost(None)
    return heard, written


def without_reasons(written):
    """The text after a closing frame's code is free."""
    return [
        (each[0], each[2:4] if each[0] == FINAL | Opcode.CLOSE else each[2:])
        for each in written
        if each
    ]


@settings(max_examples=300, deadline=None)
@given(st.lists(messages | st.builds(frame, first_bytes, payloads), max_size=6))
def test_it_hears_and_answers_what_the_library_does(data):
    heard, written = asyncio.run(as_a_wire_answers(data))
    expected_heard, expected_written = as_the_library_answers(data)
    assert heard == expected_heard
    assert [each[0] for each in written] == [each[0] for each in expected_written if each]
    # Inside a message, a frame may have two faults or be a closing one. Either code is then right.
    assume(not re.search(b"after reading|incomplete fragmented", b"".join(expected_written)))
    assert without_reasons(written) == without_reasons(expected_written)
