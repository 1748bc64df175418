"""Handing records to a handler."""

import pytest

from cuarenta_contracts.base import UnavailableError
from cuarenta_contracts.commands import WakeMatch
from cuarenta_contracts.topics import COMMANDS
from cuarenta_contracts.wire import encode
from cuarenta_runtime.bus import Subscription
from cuarenta_runtime.memory_bus import MemoryRecord, deliver


class Letters(list):
    async def publish(self, messages):
        self.extend(outgoing.message for outgoing in messages)


def records(*values):
    encoded = (
        each if isinstance(each, bytes) else encode(WakeMatch(id="w", match_id=each, seq=1))
        for each in values
    )
    return [MemoryRecord(0, offset, value) for offset, value in enumerate(encoded)]


async def test_bad_messages_are_set_aside_and_the_rest_handled_in_order():
    handled, letters = [], Letters()

    async def handle(batch):
        if "boom" in (ids := [message.match_id for message in batch]):
            raise KeyError("boom")
        handled.extend(ids)

    mistyped = b'{"type": "wake_match", "id": "w", "match_id": "x", "seq": "one"}'
    batch = records("a", b"\xff", "b", "boom", mistyped, "c")
    await deliver(Subscription("test", COMMANDS, handle), batch, letters)
    assert handled == ["a", "b", "c"]
    assert {letter.offset: letter.reason.partition(":")[0] for letter in letters} == {
        1: "message",
        3: "KeyError",
        4: "seq",
    }


@pytest.mark.parametrize(
    ("value", "reason"),
    [
        (b"", "message: Invalid JSON"),
        (b'{"type": "wake_match", "match_id": "\xff"}', "message: Invalid JSON"),
        (b'{"type": "wake_match", "more": ' + b"[" * 100_000, "message: Invalid JSON"),
        (
            b'{"type": "wake_match", "id": "w", "seq": 1}',
            "message: Object missing required field `match_id`",
        ),
        (b'{"type": "wake_match", "match_id": "7H\\n"}', "match_id: Expected `str` matching"),
    ],
    ids=["empty", "not UTF-8", "too deep", "incomplete", "an id with a line break"],
)
async def test_a_dead_letter_names_the_cause_and_quotes_no_text(value, reason):
    await deliver(Subscription("test", COMMANDS, None), records(value), letters := Letters())
    (letter,) = letters
    assert letter.reason.startswith(reason) and "7H" not in letter.reason


async def test_an_outage_is_waited_out_and_sets_nothing_aside():
    attempts, letters = [], Letters()

    async def handle(batch):
        attempts.append(len(batch))
        if len(attempts) < 3:
            raise UnavailableError("down")

    await deliver(Subscription("test", COMMANDS, handle), records("a", "b"), letters)
    assert (attempts, letters) == ([2, 2, 2], [])
