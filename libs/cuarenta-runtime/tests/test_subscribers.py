"""Subscribers, on a real Kafka."""

import asyncio
import contextvars
import secrets
import time
import weakref
from contextlib import asynccontextmanager

import pytest

from cuarenta_contracts.announcements import AccountDeleted
from cuarenta_contracts.topics import ACCOUNTS
from cuarenta_runtime.bus import Outgoing, Subscription
from cuarenta_runtime.kafka.bus import KafkaBus
from cuarenta_runtime.settings import Settings, load_settings
from tests.support import servers

pytestmark = pytest.mark.server


class Decoded:
    """Unlike a real message, it can have a weak reference."""


@pytest.fixture
def bus(monkeypatch):
    for name, value in servers.kafka_settings().items():
        monkeypatch.setenv(name, value)
    monkeypatch.setenv("CUARENTA_TOPIC_PREFIX", servers.RUN + secrets.token_hex(4))
    monkeypatch.setenv("CUARENTA_SECRET", secrets.token_hex())
    return KafkaBus(load_settings(Settings, "kafka_servers"))


@asynccontextmanager
async def consuming(bus, subscription):
    stop = asyncio.Event()
    async with asyncio.timeout(120), asyncio.TaskGroup() as tasks:
        tasks.create_task(bus.run([subscription], stop))
        while not bus.consuming:
            await asyncio.sleep(0.1)
        yield
        stop.set()


async def test_a_timer_that_a_handler_sets_does_not_keep_its_batch_alive(bus):
    """asyncpg sets one for each statement that it prepares, and it lasts five minutes."""
    handled = asyncio.Queue()

    async def handle(batch):
        # A timer holds a copy of the context in which it was set.
        handled.put_nowait((contextvars.copy_context(), weakref.ref(batch[0][0])))

    subscription = Subscription("test", ACCOUNTS, handle, decode=lambda _: Decoded())
    async with consuming(bus, subscription):
        kept = []
        for _ in range(3):
            await bus.publish([Outgoing(ACCOUNTS, "a", AccountDeleted(player="a" * 16))])
            kept.append(await handled.get())
    assert [message() for _, message in kept[:2]] == [None, None]


async def test_one_that_gathers_gets_a_trickle_in_order_and_in_few_batches(bus):
    batches, players = [], [str(n) for n in range(30)]

    async def handle(batch):
        batches.append([news.player for news, _ in batch])

    subscription = Subscription("test", ACCOUNTS, handle, reads_all=True, gathering_seconds=0.5)
    async with consuming(bus, subscription):
        began = time.monotonic()
        for player in players:
            await bus.publish([Outgoing(ACCOUNTS, "a", AccountDeleted(player=player))])
        while sum(map(len, batches)) < len(players):
            await asyncio.sleep(0.05)
        # A slow machine allows more batches, and never fails it.
        assert len(batches) <= 2 + (time.monotonic() - began) / subscription.gathering_seconds
    assert [player for batch in batches for player in batch] == players
