"""The bus of the embedded mode: queues in one process, with Kafka's bytes and handlers."""

import asyncio
from collections.abc import Iterable, Sequence
from functools import partial
from itertools import count
from typing import Any, NamedTuple

from faststream.context import ContextRepo

from cuarenta_contracts.topics import Topic

from .bus import LAG, Batch, Bus, Headers, Outgoing, Subscription
from .middleware import Next, middleware_for
from .parsing import decoder_for, parse


class MemoryRecord(NamedTuple):
    partition: int
    offset: int
    value: bytes
    headers: Headers = ()


class MemoryBus:
    """What is queued dies with the process, and is sent again or read from the history."""

    connected = True

    def __init__(self) -> None:
        self._queues: dict[Subscription[Any], asyncio.Queue[MemoryRecord | None]] = {}
        self._in_hand: dict[Subscription[Any], int] = {}
        self._offsets = count()

    @property
    def consuming(self) -> bool:
        return bool(self._queues)

    def partitions(self, topic: Topic[Any]) -> int:
        return 1

    async def publish(self, messages: Iterable[Outgoing]) -> None:
        for outgoing in messages:
            record = MemoryRecord(0, next(self._offsets), outgoing.encode(), outgoing.headers)
            for subscription, queue in self._queues.items():
                if subscription.topic is outgoing.topic:
                    queue.put_nowait(record)

    async def run(self, subscriptions: Sequence[Subscription[Any]], stop: asyncio.Event) -> None:
        self._queues = {subscription: asyncio.Queue() for subscription in subscriptions}
        async with asyncio.TaskGroup() as tasks:
            for subscription in subscriptions:
                LAG.labels(subscription.topic.name).set_function(
                    partial(self._lag, subscription.topic)
                )
                subscription.on_assign([0])
                tasks.create_task(self._consume(subscription))
            await stop.wait()
            for queue in self._queues.values():
                queue.put_nowait(None)
        for topic in {subscription.topic for subscription in subscriptions}:
            LAG.remove(topic.name)

    def _lag(self, topic: Topic[Any]) -> int:
        """Of the topic's slowest reader."""
        return max(
            queue.qsize() + self._in_hand.get(subscription, 0)
            for subscription, queue in self._queues.items()
            if subscription.topic is topic
        )

    async def _consume(self, subscription: Subscription[Any]) -> None:
        queue = self._queues[subscription]
        while True:
            batch = [await queue.get()]
            batch += [queue.get_nowait() for _ in range(queue.qsize())]
            self._in_hand[subscription] = len(batch)
            await deliver(subscription, [record for record in batch if record], self)
            self._in_hand[subscription] = 0
            if None in batch:
                return


async def deliver(
    subscription: Subscription[Any], records: Sequence[MemoryRecord], bus: Bus
) -> None:
    """Take records through the parser, middleware, decoder and handler that serve on Kafka.

    It returns once each record is handled or dead-lettered, however long an outage lasts.
    """

    async def handle(batch: Batch) -> None:
        await subscription.handle(await batch.decode() or [])

    context = ContextRepo({"subscription": subscription, "bus": bus})
    for start in range(0, len(records), subscription.max_records):
        batch = await parse(records[start : start + subscription.max_records])
        batch.set_decoder(decoder_for(subscription))
        call: Next = handle
        for middleware in reversed(middleware_for([subscription])):
            call = partial(middleware(batch.raw_message, context=context).consume_scope, call)
        await call(batch)
