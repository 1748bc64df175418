"""How long a gateway gathers commands between two batches."""

import asyncio
import time

import pytest

from cuarenta_contracts.announcements import MatchUpdate
from cuarenta_contracts.base import Occupant, Problem
from cuarenta_contracts.commands import AbandonMatch
from cuarenta_gateway.live.congestion import Congestion
from cuarenta_gateway.live.dispatch import Dispatcher
from cuarenta_runtime.interest import Interest
from cuarenta_runtime.memory_bus import MemoryBus

ANA = Occupant(id="ana", kind="guest")


@pytest.mark.parametrize(
    ("commands", "answered", "followed", "seconds"),
    [
        pytest.param(1, 0, 1, 0, id="a lone player"),
        pytest.param(50, 50, 50, 0.02, id="a batch that is answered meanwhile"),
        pytest.param(50, 24, 50, 0.04, id="a batch that is half answered"),
        pytest.param(500, 0, 500, 0.06, id="a queue"),
        pytest.param(1, 1, 1000, 0.04, id="a crowd"),
        pytest.param(500, 0, 10_000, 0.06, id="a crowd and a queue"),
    ],
)
async def test_the_pause_after_a_batch(monkeypatch, commands, answered, followed, seconds):
    dispatcher = Dispatcher(MemoryBus(), Interest(), Congestion(1), time.time, lambda: followed)
    pauses, refusal, sleep = [], Problem("no", "No."), asyncio.sleep

    async def answer_instead_of_sleeping(pause):
        pauses.append(pause)
        for n in range(answered):
            dispatcher.hear(MatchUpdate(match_id=f"m{n}", command_id="c", refusal=refusal))

    monkeypatch.setattr(asyncio, "sleep", answer_instead_of_sleeping)
    for n in range(commands):
        dispatcher.send(AbandonMatch(id="c", match_id=f"m{n}", player=ANA), lambda _: None)
    await sleep(0)
    assert pauses
    assert sum(pauses) == pytest.approx(seconds, abs=1e-4)
