"""A FastStream subscriber's life in its consumer group: joining, pausing, offsets and lag."""

import asyncio
from collections.abc import AsyncIterator, Coroutine, Iterable, Sequence
from contextlib import asynccontextmanager, suppress
from typing import Any, Final

from aiokafka import ConsumerRebalanceListener, TopicPartition
from aiokafka.errors import KafkaError
from faststream import AckPolicy, kafka

from ..bus import LAG, RawRecord, Subscription
from ..parsing import decoder_for, parse
from ..settings import Settings
from .assignors import Assignor
from .connection import PATIENCE_SECONDS, group_name, running, topic_name
from .lag import group_lag

_COMMIT_SECONDS: Final = 1.0
_PAUSE_CHECK_SECONDS: Final = 0.5
_LAG_SECONDS: Final = 2.0
# FastStream's batch subscriber sleeps after an empty poll, and a player would wait for that. A poll
# returns as soon as it has anything, so with a time-out of fifty years it is never empty.
_POLL_MS: Final = 50 * 365 * 24 * 3_600_000


class Reader(ConsumerRebalanceListener):  # type: ignore[misc]
    """It declares a subscription's `subscriber` on `router`, and starts it on each connection."""

    def __init__(
        self, subscription: Subscription[Any], settings: Settings, router: kafka.KafkaRouter
    ) -> None:
        self.subscription, self.router, self._settings = subscription, router, settings
        self.topic = topic_name(settings, subscription.topic)
        self.placed = self._in_group = False
        self._assignor = Assignor(self.topic, subscription.exclusive)
        self._handling = asyncio.Lock()
        self._assigned: list[TopicPartition] = []
        self._handled: dict[TopicPartition, int] = {}
        self._committed: dict[TopicPartition, int] = {}
        self.subscriber: Any = self._declare()

    def _declare(self) -> Any:
        subscription, session_ms = (
            self.subscription,
            int(self._settings.kafka_session_seconds * 1000),
        )
        topics, options = [self.topic], dict[str, Any]()
        if subscription.reads_all:
            # The other partitions are added at the start, when their number is known.
            options["partitions"] = [kafka.TopicPartition(topics.pop(), 0)]
        else:
            options["group_id"] = group_name(
                self._settings, subscription.reader, subscription.topic
            )
        return kafka.KafkaRouter.subscriber(
            self.router,
            *topics,
            batch=True,
            batch_timeout_ms=_POLL_MS,
            max_records=subscription.max_records,
            parser=parse,
            decoder=decoder_for(subscription),
            no_reply=True,
            # The other policies commit each batch, which the next one would have to wait for.
            ack_policy=AckPolicy.MANUAL,
            auto_offset_reset="earliest",
            listener=self,
            partition_assignment_strategy=[self._assignor],
            session_timeout_ms=session_ms,
            heartbeat_interval_ms=session_ms // 6,
            fetch_max_wait_ms=400 if subscription.topic.urgent else 2000,
            # How often aiokafka's idle fetcher wakes up. Its default of 200 ms only costs CPU.
            consumer_timeout_ms=2000,
            **options,
        )

    async def run(self, partitions: int, stop: asyncio.Event) -> None:
        self._assignor.partitions = partitions
        try:
            async with meanwhile(self._measure_lag()):
                if self.subscription.reads_all:
                    await self._read_from_the_end(partitions, stop)
                else:
                    await self._read_unless_paused(stop)
        finally:
            self.placed = False

    @asynccontextmanager
    async def handling(self, records: Sequence[RawRecord]) -> AsyncIterator[None]:
        """A batch's offsets may be committed once this block has ended well."""
        firsts = {record.partition: record.offset for record in reversed(records)}
        starts = {TopicPartition(self.topic, number): first for number, first in firsts.items()}
        async with self._handling:
            self._handled = starts | self._handled
            try:
                yield
            except Exception:
                # Not even a dead letter could be sent. FastStream would go on to the next batch.
                for place, start in starts.items():
                    self.subscriber.consumer.seek(place, start)
                raise
            for number, last in {record.partition: record.offset for record in records}.items():
                self._handled[TopicPartition(self.topic, number)] = last + 1

    async def on_partitions_revoked(self, revoked: object) -> None:
        # Kafka calls this while a batch may still be in hand.
        async with self._handling:
            await self._commit()
            self._handled, self._committed = {}, {}

    async def on_partitions_assigned(self, assigned: Iterable[TopicPartition]) -> None:
        async with self._handling:
            # A consumer that is slow to stop may still hear of an assignment, which is not ours.
            consumer, assigned = self.subscriber.consumer, set(assigned)
            if self._in_group and consumer and consumer.assignment() == assigned:
                self._take(sorted(assigned))

    def _take(self, assigned: list[TopicPartition]) -> None:
        self._assigned = assigned
        self.subscription.on_assign([each.partition for each in assigned])
        self.placed = True

    async def _read_from_the_end(self, count: int, stop: asyncio.Event) -> None:
        async with running(self._start, self._stop):
            consumer = self.subscriber.consumer
            partitions = [TopicPartition(self.topic, number) for number in range(count)]
            consumer.assign(partitions)
            await consumer.seek_to_end(*partitions)
            # Until a position is known, a message sent now could be skipped.
            for partition in partitions:
                await consumer.position(partition)
            self._take(partitions)
            await stop.wait()
            await self._finish()

    async def _read_unless_paused(self, stop: asyncio.Event) -> None:
        """Pausing leaves the group. Another replica then gets the batch in hand."""
        while not stop.is_set():
            if self.subscription.paused or not self.subscription.may_join():
                await asyncio.sleep(_PAUSE_CHECK_SECONDS / 5)
                continue
            reading, self._in_group = asyncio.create_task(self._read_in_group(stop)), True
            try:
                while not (reading.done() or self.subscription.paused):
                    await asyncio.wait([reading], timeout=_PAUSE_CHECK_SECONDS)
            finally:
                reading.cancel()
                self._in_group = False
                if self.subscription.paused:
                    self.subscription.on_assign(())
                await asyncio.wait([reading])
            if not reading.cancelled():
                reading.result()

    async def _read_in_group(self, stop: asyncio.Event) -> None:
        async with running(self._start, self._stop):
            # Apart from the handler, so that no play waits while the group's coordinator moves.
            async with meanwhile(self._keep_committing()):
                await stop.wait()
            await self._finish()

    async def _start(self) -> None:
        self._handled, self._committed = {}, {}
        await self.subscriber.start()

    async def _finish(self) -> None:
        """Wait for the batch in hand, and take no other."""
        self.subscriber.running = False
        async with self._handling:
            await self._commit()

    async def _stop(self) -> None:
        # With the broker down a consumer is slow to stop. FastStream would wait for that and then
        # forget its consumer, which by then may be the next one.
        consumer, self.subscriber.consumer = self.subscriber.consumer, None
        await self.subscriber.stop()
        if consumer:
            await consumer.stop()

    async def _keep_committing(self) -> None:
        while True:
            await asyncio.sleep(_COMMIT_SECONDS)
            await self._commit()

    async def _commit(self) -> None:
        """Only what has been handled. A commit that fails just means some repeats."""
        if (consumer := self.subscriber.consumer) is None or self.subscription.reads_all:
            return
        mine = consumer.assignment()
        offsets = {place: offset for place, offset in self._handled.items() if place in mine}
        if offsets and offsets != self._committed:
            with suppress(KafkaError, TimeoutError):
                async with asyncio.timeout(2):
                    await consumer.commit(offsets)
                self._committed = offsets

    async def _measure_lag(self) -> None:
        while True:
            await asyncio.sleep(_LAG_SECONDS)
            # A rebalance may take a partition away in the middle of it.
            with suppress(KafkaError, OSError, AssertionError):
                async with asyncio.timeout(2 * PATIENCE_SECONDS):
                    LAG.labels(self.subscription.topic.name).set(await self._lag())

    async def _lag(self) -> int:
        if (consumer := self.subscriber.consumer) is None:
            return await group_lag(self._settings, self.subscription, self._assigned)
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


@asynccontextmanager
async def meanwhile(work: Coroutine[Any, Any, None]) -> AsyncIterator[None]:
    async with asyncio.TaskGroup() as tasks:
        task = tasks.create_task(work)
        yield
        task.cancel()
