"""Reading a topic.

FastStream reads for a group that can wait a moment. Where a player is waiting, aiokafka is polled
directly: a FastStream batch subscriber sleeps after an empty poll, which costs latency or idle CPU.
"""

import asyncio
import time
from collections.abc import AsyncIterator, Coroutine, Iterable
from contextlib import asynccontextmanager, suppress
from itertools import chain
from typing import Any, Final

from aiokafka import AIOKafkaConsumer, ConsumerRebalanceListener, TopicPartition
from aiokafka.errors import KafkaError

from ..bus import LAG, Bus, Handler, Subscription, deliver
from ..settings import Settings
from .assignors import ExclusiveAssignor
from .connection import PATIENCE_SECONDS, client_options, group_name, running, topic_name
from .lag import group_lag

_COMMIT_SECONDS: Final = 1.0
_PAUSE_CHECK_SECONDS: Final = 0.5
_LAG_SECONDS: Final = 2.0


class Reader(ConsumerRebalanceListener):  # type: ignore[misc]
    """One subscription's consumer, for as long as one connection to the broker lasts."""

    def __init__(self, subscription: Subscription[Any], settings: Settings, bus: Bus) -> None:
        self.placed = False
        self._subscription, self._settings, self._bus = subscription, settings, bus
        self._topic = topic_name(settings, subscription.topic)
        self._consumer: AIOKafkaConsumer | None = None
        self._handling = asyncio.Lock()
        self._assigned: list[TopicPartition] = []
        self._handled: dict[TopicPartition, int] = {}
        self._committed: dict[TopicPartition, int] = {}

    async def run(self, stop: asyncio.Event) -> None:
        async with _meanwhile(self._measure_lag()):
            if self._subscription.reads_all:
                await self._poll(stop)
            elif self._subscription.topic.urgent:
                await self._poll_unless_paused(stop)
            else:
                await self._subscribe_with_faststream(stop)

    async def on_partitions_revoked(self, revoked: object) -> None:
        # Kafka calls this while a batch may still be in hand.
        async with self._handling:
            await self._commit()
            self._handled, self._committed = {}, {}

    async def on_partitions_assigned(self, assigned: Iterable[TopicPartition]) -> None:
        async with self._handling:
            self._assigned = list(assigned)
            self._subscription.on_assign([each.partition for each in self._assigned])
            self.placed = True

    async def _measure_lag(self) -> None:
        while True:
            await asyncio.sleep(_LAG_SECONDS)
            # A rebalance may take a partition away in the middle of it.
            with suppress(KafkaError, OSError, AssertionError):
                async with asyncio.timeout(2 * PATIENCE_SECONDS):
                    LAG.labels(self._subscription.topic.name).set(await self._lag())

    async def _lag(self) -> int:
        if (consumer := self._consumer) is None:
            return await group_lag(self._settings, self._subscription, self._assigned)
        if consumer.paused():
            return 0
        ends = {place: consumer.highwater(place) for place in consumer.assignment()}
        if self._handling.locked() and ends:
            # The high-water mark comes with a fetch, and a consumer that is stuck makes none.
            ends = await consumer.end_offsets(list(ends))
        lag = 0
        for place, end in ends.items():
            if end is not None:
                handled = self._handled.get(place)
                lag += max(
                    0, end - (await consumer.position(place) if handled is None else handled)
                )
        return lag

    async def _handle(self, records: list[Any], through: Handler[Any] | None = None) -> None:
        async with self._handling:
            for number, start in {r.partition: r.offset for r in reversed(records)}.items():
                self._handled.setdefault(TopicPartition(self._topic, number), start)
            await deliver(self._subscription, records, self._bus, through)
            for number, last in {r.partition: r.offset for r in records}.items():
                self._handled[TopicPartition(self._topic, number)] = last + 1

    async def _handle_and_gather(
        self, records: list[Any], through: Handler[Any] | None = None
    ) -> None:
        began, subscription = time.monotonic(), self._subscription
        await self._handle(records, through)
        if subscription.gathering_seconds and len(records) < subscription.largest_batch:
            await asyncio.sleep(began + subscription.gathering_seconds - time.monotonic())

    async def _keep_committing(self) -> None:
        while not self._subscription.reads_all:
            await asyncio.sleep(_COMMIT_SECONDS)
            await self._commit()

    async def _commit(self) -> None:
        """Only what has been handled. A commit that fails just means some repeats."""
        if self._consumer is None or self._subscription.reads_all:
            return
        mine = self._consumer.assignment()
        offsets = {place: offset for place, offset in self._handled.items() if place in mine}
        if offsets and offsets != self._committed:
            with suppress(KafkaError, TimeoutError):
                async with asyncio.timeout(2):
                    await self._consumer.commit(offsets)
                self._committed = offsets

    def _options(self) -> dict[str, Any]:
        session_ms = int(self._settings.kafka_session_seconds * 1000)
        subscription = self._subscription
        options: dict[str, Any] = {
            "auto_offset_reset": "earliest",
            # Above the session, since joining a group may wait that long for the other members.
            "request_timeout_ms": session_ms + 4000,
            "fetch_max_wait_ms": 400 if subscription.topic.urgent else 2000,
            # The fetcher is woken by whatever concerns it, and else looks around this often.
            "consumer_timeout_ms": 2000,
        }
        if not subscription.reads_all:
            options |= {
                "group_id": group_name(self._settings, subscription.reader, subscription.topic),
                "session_timeout_ms": session_ms,
                "heartbeat_interval_ms": session_ms // 6,
            }
        if subscription.exclusive:
            options["partition_assignment_strategy"] = (ExclusiveAssignor,)
            # A round makes one fetch, which must be able to hold all that came meanwhile.
            options["max_partition_fetch_bytes"] = 8 * 2**20
        return options

    async def _poll_unless_paused(self, stop: asyncio.Event) -> None:
        """Pausing leaves the group. Another replica then gets the batch in hand."""
        while not stop.is_set():
            if self._subscription.paused or not self._subscription.may_join():
                await asyncio.sleep(_PAUSE_CHECK_SECONDS / 5)
                continue
            polling = asyncio.create_task(self._poll(stop))
            try:
                while not (polling.done() or self._subscription.paused):
                    await asyncio.wait([polling], timeout=_PAUSE_CHECK_SECONDS)
            finally:
                polling.cancel()
                if self._subscription.paused:
                    self._subscription.on_assign(())
                await asyncio.wait([polling])
                self._consumer, self._handled, self._committed = None, {}, {}
            if not polling.cancelled():
                polling.result()

    async def _poll(self, stop: asyncio.Event) -> None:
        consumer = self._consumer = AIOKafkaConsumer(
            **client_options(self._settings), **self._options(), enable_auto_commit=False
        )
        if not self._subscription.reads_all:
            consumer.subscribe([self._topic], listener=self)
        async with running(consumer.start, consumer.stop):
            if self._subscription.reads_all:
                await self._start_at_the_end(consumer)
            # Apart from the polling, so that no play waits while the group's coordinator moves.
            async with _meanwhile(self._keep_committing()):
                while not stop.is_set():
                    if polled := await consumer.getmany(timeout_ms=1000):
                        await self._handle_and_gather([*chain.from_iterable(polled.values())])
            await self._commit()

    async def _start_at_the_end(self, consumer: AIOKafkaConsumer) -> None:
        count = self._bus.partitions(self._subscription.topic)
        partitions = [TopicPartition(self._topic, number) for number in range(count)]
        consumer.assign(partitions)
        await consumer.seek_to_end(*partitions)
        # Until a position is known, a message sent now could be skipped.
        for partition in partitions:
            await consumer.position(partition)
        await self.on_partitions_assigned(partitions)

    async def _subscribe_with_faststream(self, stop: asyncio.Event) -> None:
        from .subscribers import subscribed

        options = self._options() | {"listener": self}
        async with subscribed(
            self._subscription, self._settings, self._handle_and_gather, options
        ) as self._consumer:
            await stop.wait()


@asynccontextmanager
async def _meanwhile(work: Coroutine[Any, Any, None]) -> AsyncIterator[None]:
    async with asyncio.TaskGroup() as tasks:
        task = tasks.create_task(work)
        yield
        task.cancel()
