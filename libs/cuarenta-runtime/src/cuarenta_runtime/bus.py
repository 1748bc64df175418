"""The bus as services see it, and the one way in which any bus hands records to a handler.

Delivery is at least once, and in order within a key. A message may also be lost, so whoever
depends on one sends it again until it is answered.
"""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Final, Generic, Protocol, TypeAlias, TypeVar
from zlib import crc32

from msgspec import Struct
from prometheus_client import Counter, Gauge

from cuarenta_contracts.announcements import DeadLetter
from cuarenta_contracts.base import Encoded, UnavailableError
from cuarenta_contracts.topics import DEAD_LETTERS, Topic
from cuarenta_contracts.wire import MalformedError, encode

from .logs import describe

log = logging.getLogger(__name__)

M = TypeVar("M")
Headers: TypeAlias = Sequence[tuple[str, bytes]]

_LONGEST_PAUSE: Final = 1.0
_PAYLOAD_KEPT: Final = 64 * 1024

DEAD_LETTER_COUNT = Counter("cuarenta_dead_letters", "Messages set aside as unusable", ["topic"])
LAG = Gauge("cuarenta_consumer_lag", "Messages that this replica has yet to handle", ["topic"])


class Outgoing(Struct, frozen=True):
    """`partition` overrides the key's own."""

    topic: Topic[Any]
    key: str
    message: Struct | Encoded
    partition: int | None = None
    headers: Headers = ()

    def encode(self) -> bytes:
        return encode(self.message)

    def partition_among(self, partitions: int) -> int:
        if self.partition is not None:
            return self.partition
        if self.topic.public:
            return _kafkas_hash(self.key) % partitions
        return partition_of(self.key, partitions)


def partition_of(key: str, partitions: int) -> int:
    """On the platform's own topics."""
    return crc32(key.encode()) % partitions


@lru_cache(20_000)
def _kafkas_hash(key: str) -> int:
    """As Kafka's own clients hash a key, so that anybody can tell a match's partition."""
    from aiokafka.partitioner import murmur2

    return int(murmur2(key.encode())) & 0x7FFFFFFF


class RawRecord(Protocol):
    @property
    def partition(self) -> int: ...
    @property
    def offset(self) -> int: ...
    @property
    def value(self) -> bytes | None: ...
    @property
    def headers(self) -> Headers: ...


Delivery: TypeAlias = tuple[M, int]
"""A message and its partition."""

Handler: TypeAlias = Callable[[list[Delivery[M]]], Awaitable[None]]


@dataclass(eq=False)
class Subscription(Generic[M]):
    """A service's replicas share the topic's partitions, unless each `reads_all` that is new.

    If it is `exclusive`, one replica has all the partitions and the others stand by.
    `handle` may get any batch again. It raises `UnavailableError` to wait out an outage.
    `on_assign` is told all of this replica's partitions at each assignment, and none when it
    pauses. It is told nothing when a rebalance begins or Kafka is lost, so the last word stands.
    The replica stays out of the group until it `may_join`.
    `decode` replaces the topic's own decoder. The host sets `paused` while the service's database
    is out of this replica's reach, so that its partitions go to another.
    On Kafka a batch costs much the same whatever its size, so one that no play waits for can ask
    for `gathering_seconds` between its batches.
    """

    reader: str
    topic: Topic[Any]
    handle: Handler[M]
    reads_all: bool = False
    exclusive: bool = False
    on_assign: Callable[[Sequence[int]], None] = lambda partitions: None
    may_join: Callable[[], bool] = lambda: True
    decode: Callable[[RawRecord], M] | None = None
    largest_batch: int = 500
    gathering_seconds: float = 0
    paused: bool = False
    busy_since: float | None = None

    def decoder(self) -> Callable[[RawRecord], M]:
        return self.decode or (lambda record: self.topic.decode(record.value or b""))


class Bus(Protocol):
    @property
    def connected(self) -> bool:
        """Whether `publish` stands a chance."""

    @property
    def consuming(self) -> bool:
        """Whether every subscription has taken its place on its topic."""

    def partitions(self, topic: Topic[Any]) -> int: ...

    async def publish(self, messages: Iterable[Outgoing]) -> None:
        """Return once the bus has them all, or raise `UnavailableError`."""

    async def run(self, subscriptions: Sequence[Subscription[Any]], stop: asyncio.Event) -> None:
        """Deliver until `stop` is set, then finish the batches in hand."""


async def deliver(
    subscription: Subscription[M],
    records: Sequence[RawRecord],
    bus: Bus,
    through: Handler[M] | None = None,
) -> None:
    """Return once each record is handled or dead-lettered, however long an outage lasts.

    `through` is for a framework that calls the subscription's handler itself.
    """
    decode = subscription.decoder()
    for start in range(0, len(records), subscription.largest_batch):
        batch: list[tuple[RawRecord, Delivery[M]]] = []
        for record in records[start : start + subscription.largest_batch]:
            try:
                message = decode(record)
            except MalformedError as error:
                await _dead_letter(subscription, record, str(error), bus)
            else:
                batch.append((record, (message, record.partition)))
        if batch:
            await _handle(subscription, through or subscription.handle, batch, bus)


async def _handle(
    subscription: Subscription[M],
    handle: Handler[M],
    batch: list[tuple[RawRecord, Delivery[M]]],
    bus: Bus,
) -> None:
    deliveries = [delivery for _, delivery in batch]
    try:
        await _outlast_outage(subscription, lambda: handle(deliveries))
    except Exception as error:
        if len(batch) == 1:
            log.exception("a handler failed", extra={"topic": subscription.topic.name})
            await _dead_letter(subscription, batch[0][0], describe(error), bus)
            return
        # Halving finds the message at fault, and lets the others through in order.
        middle = len(batch) // 2
        await _handle(subscription, handle, batch[:middle], bus)
        await _handle(subscription, handle, batch[middle:], bus)


async def _outlast_outage(
    subscription: Subscription[M], attempt: Callable[[], Awaitable[None]]
) -> None:
    pause = 0.0
    while True:
        subscription.busy_since = time.monotonic()
        try:
            return await attempt()
        except UnavailableError as error:
            if not pause:
                fields = {"topic": subscription.topic.name, "cause": str(error)}
                log.warning("a batch waits for an outage to end", extra=fields)
        finally:
            subscription.busy_since = None
        pause = min(pause * 2 or 0.05, _LONGEST_PAUSE)
        await asyncio.sleep(pause)


async def _dead_letter(
    subscription: Subscription[M], record: RawRecord, reason: str, bus: Bus
) -> None:
    topic = subscription.topic.name
    letter = DeadLetter(
        at=time.time(),
        topic=topic,
        partition=record.partition,
        offset=record.offset,
        reader=subscription.reader,
        reason=reason,
        payload=(record.value or b"")[:_PAYLOAD_KEPT].decode(errors="backslashreplace"),
    )
    await _outlast_outage(
        subscription, lambda: bus.publish([Outgoing(DEAD_LETTERS, topic, letter)])
    )
    DEAD_LETTER_COUNT.labels(topic).inc()
    log.error("dead letter", extra={"topic": topic, "offset": record.offset, "reason": reason})
