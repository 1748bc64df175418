"""The bus as services see it.

Delivery is at least once, and in order within a key. A message may also be lost, so whoever
depends on one sends it again until it is answered.
"""

import asyncio
from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING, Any, Generic, Protocol, TypeAlias, TypeVar
from zlib import crc32

from msgspec import Struct
from prometheus_client import Counter, Gauge

from cuarenta_contracts.base import Encoded
from cuarenta_contracts.topics import Topic
from cuarenta_contracts.wire import encode

if TYPE_CHECKING:
    from faststream import StreamMessage
    from opentelemetry.trace import Tracer

    from .kafka.router import ServiceRouter

M = TypeVar("M")
Headers: TypeAlias = Sequence[tuple[str, bytes]]

DEAD_LETTER_COUNT = Counter("cuarenta_dead_letters", "Messages set aside as unusable", ["topic"])
LAG = Gauge("cuarenta_consumer_lag", "Messages that this replica has yet to handle", ["topic"])


class Outgoing(Struct, frozen=True):
    topic: Topic[Any]
    key: str
    message: Struct | Encoded
    headers: Headers = ()

    def encode(self) -> bytes:
        return encode(self.message)

    def partition_among(self, partitions: int) -> int:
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


Batch: TypeAlias = "StreamMessage[Sequence[RawRecord]]"
"""FastStream's message: `body` lists the records' values, and `batch_headers` their headers."""

Decoder: TypeAlias = Callable[[Batch], Awaitable[list[Any]]]
"""It gives a handler's argument, with one item for each record, or raises `MalformedError`."""


@dataclass(eq=False)
class Subscription(Generic[M]):
    """A service's replicas share the topic's partitions, unless each `reads_all` that is new.

    If it is `exclusive`, one replica has all the partitions and the others stand by.
    `handle` gets whatever has arrived, up to `max_records`, and may get any batch again. It raises
    `UnavailableError` to wait out an outage.
    `on_assign` is told all of this replica's partitions at each assignment, and none when it
    pauses. It is told nothing when a rebalance begins or Kafka is lost, so the last word stands.
    The replica stays out of the group until it `may_join`. The host sets `paused` while the
    service's database is out of this replica's reach, so that its partitions go to another.
    With a `decoder`, `handle` gets what that gives in place of the topic's own messages.
    """

    reader: str
    topic: Topic[Any]
    handle: Callable[[list[M]], Awaitable[None]]
    reads_all: bool = False
    exclusive: bool = False
    on_assign: Callable[[Sequence[int]], None] = lambda partitions: None
    may_join: Callable[[], bool] = lambda: True
    max_records: int = 500
    decoder: Decoder | None = None
    router: "ServiceRouter | None" = None
    tracer: "Tracer | None" = None
    paused: bool = False
    busy_since: float | None = None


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
