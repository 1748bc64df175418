"""A bus on Kafka that outlives its broker."""

import asyncio
import logging
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from aiokafka import AIOKafkaProducer
from aiokafka.errors import KafkaError, MessageSizeTooLargeError

from cuarenta_contracts.base import UnavailableError
from cuarenta_contracts.topics import Topic

from ..bus import Outgoing, Subscription
from ..logs import describe
from ..settings import Settings
from .admin import admin_client, ensure_topics
from .broker import read
from .connection import PATIENCE_SECONDS, client_options, running, topic_name
from .consumers import Reader
from .router import readers_of
from .watch import watch_cluster

log = logging.getLogger(__name__)


class KafkaBus:
    """After any outage it makes all its clients anew: the broker may have come back empty."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._producer: AIOKafkaProducer | None = None
        self._partitions: dict[Topic[Any], int] = {}
        self._readers: list[Reader] = []

    @property
    def connected(self) -> bool:
        return self._producer is not None

    @property
    def consuming(self) -> bool:
        return self.connected and all(reader.placed for reader in self._readers)

    def partitions(self, topic: Topic[Any]) -> int:
        return self._partitions.get(topic, 0)

    async def publish(self, messages: Iterable[Outgoing]) -> None:
        if (producer := self._producer) is None:
            if any(messages):
                raise UnavailableError("Kafka is out of reach", "kafka")
            return
        receipts: dict[tuple[str, int], asyncio.Future[object]] = {}
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                # All are queued before any is awaited, so that they share a request.
                for topic, partition, batch in self._batches(producer, messages):
                    name = topic_name(self._settings, topic)
                    if (name, partition) in receipts:
                        # If the batch before it fails, this one must not arrive in its place.
                        await receipts[name, partition]
                    receipts[name, partition] = await producer.send_batch(
                        batch, name, partition=partition
                    )
                for receipt in receipts.values():
                    await receipt
        except MessageSizeTooLargeError:
            raise
        except (KafkaError, TimeoutError) as error:
            raise UnavailableError(f"Kafka: {describe(error)}", "kafka") from error
        finally:
            for receipt in receipts.values():
                if not receipt.cancel() and not receipt.cancelled():
                    receipt.exception()  # Seen, so that asyncio doesn't log each one.

    def _batches(
        self, producer: AIOKafkaProducer, messages: Iterable[Outgoing]
    ) -> Iterator[tuple[Topic[Any], int, Any]]:
        """Each partition's messages, in order, with one receipt between them."""
        filling: dict[tuple[Topic[Any], int], Any] = {}
        for outgoing in messages:
            place = outgoing.topic, outgoing.partition_among(self._partitions[outgoing.topic])
            key, value, headers = outgoing.key.encode(), outgoing.encode(), [*outgoing.headers]
            batch = filling.get(place)
            if (
                batch is None
                or batch.append(key=key, value=value, headers=headers, timestamp=None) is None
            ):
                if batch is not None:
                    yield *place, batch
                filling[place] = producer.create_batch()  # An empty one takes any size.
                filling[place].append(key=key, value=value, headers=headers, timestamp=None)
        for place, batch in filling.items():
            yield *place, batch

    async def run(self, subscriptions: Sequence[Subscription[Any]], stop: asyncio.Event) -> None:
        readers, last_cause = readers_of(subscriptions, self._settings), None
        while not stop.is_set():
            try:
                await self._run_connected(readers, stop)
            except Exception as error:
                if self._readers or describe(error) != last_cause:
                    log.warning("Kafka is out of reach", extra={"cause": describe(error)})
                last_cause, self._readers = describe(error), []
                await asyncio.sleep(0.5)

    async def _run_connected(self, readers: list[Reader], stop: asyncio.Event) -> None:
        async with admin_client(self._settings) as admin:
            self._partitions = await ensure_topics(admin, self._settings)
        # Not idempotent: that kind hangs while the broker is down, and readers drop repeats.
        producer = AIOKafkaProducer(
            **client_options(self._settings),
            acks="all",
            max_batch_size=256 * 1024,
            request_timeout_ms=int(PATIENCE_SECONDS * 1000),
        )
        async with running(producer.start, producer.stop):
            self._readers, self._producer = readers, producer
            log.info("connected to Kafka")
            try:
                async with asyncio.TaskGroup() as tasks:
                    tasks.create_task(read(readers, self._settings, self, stop))
                    try:
                        await watch_cluster(self._settings, self._partitions, stop)
                    except Exception:
                        self._producer = None  # At once: the readers are slow to stop.
                        raise
            finally:
                self._producer = None
