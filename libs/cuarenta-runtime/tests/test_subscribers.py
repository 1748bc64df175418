"""Subscribers, on a real Kafka."""

import asyncio
import contextvars
import secrets
import weakref
from contextlib import asynccontextmanager

import pytest
from aiokafka import AIOKafkaConsumer, AIOKafkaProducer
from aiokafka.cluster import ClusterMetadata
from aiokafka.errors import KafkaError

from cuarenta_contracts.base import UnavailableError
from cuarenta_contracts.commands import Command, WakeMatch
from cuarenta_contracts.topics import COMMANDS
from cuarenta_contracts.wire import encode
from cuarenta_runtime.bus import Outgoing, Subscription
from cuarenta_runtime.kafka.admin import read_dead_letters
from cuarenta_runtime.kafka.bus import KafkaBus
from cuarenta_runtime.kafka.connection import client_options, running, topic_name
from cuarenta_runtime.kafka.router import ServiceRouter
from cuarenta_runtime.settings import Settings, load_settings
from tests.support import servers

pytestmark = pytest.mark.server

KINDS = ["typed", "exclusive", "in a group", "reads all"]


@pytest.fixture
def settings(monkeypatch):
    for name, value in servers.kafka_settings().items():
        monkeypatch.setenv(name, value)
    prefix = servers.RUN + secrets.token_hex(4)
    return load_settings(Settings, secret="-" * 32, topic_prefix=prefix, kafka_partitions=2)


class Replica:
    """It reads `commands` in one of the `KINDS` of way, and keeps the ids of each batch."""

    def __init__(self, settings, kind="in a group", max_records=500):
        self.bus, self.batches, self.assignments = KafkaBus(settings), [], []
        self.unstuck, self.outages = asyncio.Event(), 0
        self.unstuck.set()
        if kind in ("typed", "exclusive"):
            router, exclusive = ServiceRouter("test", settings), kind == "exclusive"

            @router.subscriber(COMMANDS, batch=True, max_records=max_records, exclusive=exclusive)
            async def on_commands(commands: list[Command]) -> None:
                await self._handle(commands)

            [self.subscription] = router.subscriptions
        else:
            self.subscription = Subscription(
                "test",
                COMMANDS,
                self._handle,
                reads_all=kind == "reads all",
                max_records=max_records,
            )
        self.subscription.on_assign = lambda partitions: self.assignments.append([*partitions])

    async def _handle(self, commands):
        await self.unstuck.wait()
        if self.outages:
            self.outages -= 1
            raise UnavailableError("down")
        if "boom" in (ids := [command.id for command in commands]):
            raise KeyError("boom")
        self.batches.append(ids)

    @property
    def handled(self):
        return [id for batch in self.batches for id in batch]

    async def send(self, *ids):
        await self.bus.publish([Outgoing(COMMANDS, "m", command(id)) for id in ids])


def command(id):
    return WakeMatch(id=id, match_id="m" * 64, seq=1)


async def until(condition):
    async with asyncio.timeout(60):
        while not condition():
            await asyncio.sleep(0.02)


@asynccontextmanager
async def consuming(bus, subscription):
    stop = asyncio.Event()
    async with asyncio.timeout(120), asyncio.TaskGroup() as tasks:
        tasks.create_task(bus.run([subscription], stop))
        await until(lambda: bus.consuming if subscription.may_join() else bus.connected)
        yield
        stop.set()


async def produce(settings, records, **options):
    """Values with their headers, in one batch on one partition, as another client might send."""
    producer = AIOKafkaProducer(**client_options(settings), **options)
    async with running(producer.start, producer.stop):
        batch = producer.create_batch()
        for value, headers in records:
            batch.append(key=None, value=value, headers=headers, timestamp=None)
        await (await producer.send_batch(batch, topic_name(settings, COMMANDS), partition=0))


@pytest.mark.parametrize("kind", KINDS)
async def test_every_compression_is_read(settings, kind):
    replica, codecs = Replica(settings, kind), ["gzip", "lz4", "zstd", "snappy"]
    async with consuming(replica.bus, replica.subscription):
        for codec in codecs:
            await produce(settings, [(encode(command(codec)), [])] * 10, compression_type=codec)
        await until(lambda: len(replica.handled) == 40)
    assert replica.handled == [codec for codec in codecs for _ in range(10)]


@pytest.mark.parametrize("kind", KINDS)
async def test_bad_messages_are_set_aside_and_an_outage_loses_none(settings, kind):
    replica = Replica(settings, kind)
    replica.outages = 3
    odd_headers = [("traceparent", b"\xff"), ("reply_to", b"nowhere"), ("empty", None)]
    a, boom, b, c = (encode(command(id)) for id in ("a", "boom", "b", "c"))
    records = [(a, []), (b"\xff", []), (boom, []), (b, odd_headers), (None, []), (c, [])]
    async with consuming(replica.bus, replica.subscription):
        await produce(settings, records)
        await until(lambda: "c" in replica.handled)
    assert replica.handled == ["a", "b", "c"]
    assert [(letter.offset, letter.reason) async for letter in read_dead_letters(settings)] == [
        (1, "message: Invalid JSON"),
        (2, "KeyError: 'boom'"),
        (4, "message: Invalid JSON"),
    ]


async def test_a_batch_is_whatever_has_arrived_up_to_its_limit(settings):
    replica = Replica(settings, "typed", max_records=4)
    async with consuming(replica.bus, replica.subscription):
        await replica.send(*"abcdefghij")
        await until(lambda: len(replica.handled) == 10)
    assert replica.batches == [[*"abcd"], [*"efgh"], [*"ij"]]


async def test_a_quiet_topic_gives_no_empty_poll_after_which_faststream_would_sleep(
    settings, monkeypatch
):
    replica, polls, getmany = Replica(settings, "typed"), [], AIOKafkaConsumer.getmany

    async def counted(*args, **options):
        polls.append(len(polled := await getmany(*args, **options)))
        return polled

    monkeypatch.setattr(AIOKafkaConsumer, "getmany", counted)
    async with consuming(replica.bus, replica.subscription):
        await asyncio.sleep(2.5)
        await replica.send("a")
        await until(lambda: replica.handled)
        assert polls == [1]


async def test_a_consumer_that_fails_for_good_is_replaced(settings, monkeypatch):
    replica, polled, getmany = Replica(settings, "typed"), [], AIOKafkaConsumer.getmany

    async def first_is_broken(consumer, **options):
        polled.append(consumer)
        if consumer is polled[0]:
            raise KafkaError("its coordinator has died")
        return await getmany(consumer, **options)

    monkeypatch.setattr(AIOKafkaConsumer, "getmany", first_is_broken)
    async with consuming(replica.bus, replica.subscription):
        await until(lambda: len(set(polled)) == 2)
        await replica.send("a")
        await until(lambda: replica.handled)
    assert [] not in replica.assignments


async def test_a_stop_finishes_the_batch_in_hand_and_the_next_replica_goes_on_from_there(settings):
    first, second = Replica(settings, max_records=2), Replica(settings)
    first.unstuck.clear()
    async with consuming(first.bus, first.subscription):
        await first.send(*"abcde")
        await until(lambda: first.subscription.busy_since)
        asyncio.get_running_loop().call_later(0.2, first.unstuck.set)
    async with consuming(second.bus, second.subscription):
        await until(lambda: "e" in second.handled)
    assert (first.handled, second.handled) == ([*"ab"], [*"cde"])


async def test_a_replica_joins_when_it_may_and_a_pause_gives_its_batch_to_another(settings):
    first, second = Replica(settings), Replica(settings)
    second.subscription.may_join = lambda: False
    first.unstuck.clear()
    async with (
        consuming(first.bus, first.subscription),
        consuming(second.bus, second.subscription),
    ):
        await first.send("a")
        await until(lambda: first.subscription.busy_since)
        await asyncio.sleep(1.5)  # Long enough for a commit, which must not pass the batch.
        assert second.assignments == []
        first.subscription.paused, second.subscription.may_join = True, lambda: True
        await until(lambda: "a" in second.handled and second.assignments[-1] == [0, 1])
        assert first.assignments == [[0, 1], []]
        first.subscription.paused = False
        await until(lambda: len(first.assignments) == 3 and len(second.assignments[-1]) == 1)
        assert sorted(first.assignments[-1] + second.assignments[-1]) == [0, 1]
        assert [] not in second.assignments


async def test_of_two_exclusive_replicas_one_has_every_partition(settings):
    first, second = Replica(settings, "exclusive"), Replica(settings, "exclusive")
    async with (
        consuming(first.bus, first.subscription),
        consuming(second.bus, second.subscription),
    ):
        await until(lambda: len(first.assignments) > 1)
        assert sorted([first.assignments[-1], second.assignments[-1]]) == [[], [0, 1]]


async def test_partitions_are_dealt_though_the_consumers_metadata_lacks_the_topic(
    settings, monkeypatch
):
    first, second = Replica(settings), Replica(settings)
    async with consuming(first.bus, first.subscription):
        async with consuming(second.bus, second.subscription):
            await until(lambda: len(first.assignments) == 2)
            monkeypatch.setattr(ClusterMetadata, "partitions_for_topic", lambda *_: None)
        await until(lambda: len(first.assignments) == 3)
    assert list(map(len, first.assignments)) == [2, 1, 2]


class Decoded:
    """Unlike a real message, it can have a weak reference."""


async def test_a_timer_that_a_handler_sets_does_not_keep_its_batch_alive(settings):
    """asyncpg sets one for each statement that it prepares, and it lasts five minutes."""
    bus, router, handled = KafkaBus(settings), ServiceRouter("test", settings), asyncio.Queue()

    async def decode(batch):
        return [Decoded() for _ in batch.body]

    @router.subscriber(COMMANDS, batch=True, max_records=1, decoder=decode)
    async def handle(batch: list[Decoded]) -> None:
        # A timer holds a copy of the context in which it was set.
        handled.put_nowait((contextvars.copy_context(), weakref.ref(batch[0])))

    async with consuming(bus, *router.subscriptions):
        kept = []
        for _ in range(3):
            await bus.publish([Outgoing(COMMANDS, "m", command("a"))])
            kept.append(await handled.get())
    assert [message() for _, message in kept[:2]] == [None, None]
