"""Creating and inspecting the topics."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any, Final, cast

from aiokafka import AIOKafkaConsumer, ConsumerRecord, TopicPartition
from aiokafka.admin import AIOKafkaAdminClient, NewPartitions, NewTopic
from aiokafka.errors import (
    ClusterAuthorizationFailedError,
    InvalidConfigurationError,
    InvalidRequestError,
    KafkaConnectionError,
    KafkaError,
    PolicyViolationError,
    TopicAlreadyExistsError,
    TopicAuthorizationFailedError,
    for_code,
)

from cuarenta_contracts.announcements import DeadLetter
from cuarenta_contracts.topics import DEAD_LETTERS, TOPICS, Topic
from cuarenta_contracts.wire import MalformedError

from ..bus import RawRecord
from ..logs import describe
from ..middleware import payload_of
from ..settings import Settings
from .connection import PATIENCE_SECONDS, client_options, running, topic_name
from .sockets import last_failure

log = logging.getLogger(__name__)

# Managed services put a floor under some of a topic's settings, or forbid them.
_SHORTEST_SEGMENT_MS: Final = 4 * 3_600_000
_OPTIONAL: Final = ("segment.ms", "min.insync.replicas")
_REFUSED: Final = (PolicyViolationError, InvalidConfigurationError, InvalidRequestError)
_FORBIDDEN: Final = (TopicAuthorizationFailedError, ClusterAuthorizationFailedError)


@asynccontextmanager
async def admin_client(settings: Settings) -> AsyncIterator[AIOKafkaAdminClient]:
    timeout = int(PATIENCE_SECONDS * 1000)
    admin = AIOKafkaAdminClient(**client_options(settings), request_timeout_ms=timeout)

    async def start() -> None:
        try:
            await admin.start()
        except KafkaConnectionError as error:
            if cause := last_failure(settings.kafka_servers):
                raise KafkaConnectionError(cause) from error
            raise

    async with running(start, admin.close):
        yield admin


async def partition_counts(admin: AIOKafkaAdminClient, settings: Settings) -> dict[Topic[Any], int]:
    """Of those topics that exist."""
    # Asking for all of them, since asking by name may create one with a single partition.
    return count_partitions(await admin.describe_topics(), settings)


def count_partitions(described: list[dict[str, Any]], settings: Settings) -> dict[Topic[Any], int]:
    found = {topic["topic"]: len(topic["partitions"]) for topic in described}
    return {topic: n for topic in TOPICS if (n := found.get(topic_name(settings, topic)))}


async def ensure_topics(admin: AIOKafkaAdminClient, settings: Settings) -> dict[Topic[Any], int]:
    """Create the missing topics, leave the others as they are, and count their partitions."""
    left_out = 0
    while len(counts := await partition_counts(admin, settings)) < len(TOPICS):
        missing = [topic for topic in TOPICS if topic not in counts]
        asked = [_new_topic(topic, settings, _OPTIONAL[:left_out]) for topic in missing]
        errors = [
            for_code(code)(f"creating {name}: {cause}")
            for name, code, *cause in (await admin.create_topics(asked)).topic_errors
            if code not in (0, TopicAlreadyExistsError.errno)
        ]
        if any(isinstance(error, _FORBIDDEN) for error in errors):
            names = ", ".join(topic_name(settings, topic) for topic in missing)
            raise KafkaError(f"grant Create and Describe, or make these topics by hand: {names}")
        if errors and not (isinstance(errors[0], _REFUSED) and left_out < len(_OPTIONAL)):
            raise errors[0]
        if errors:
            fields = {"setting": _OPTIONAL[left_out], "cause": describe(errors[0])}
            log.warning("a topic was refused: leaving a setting to Kafka", extra=fields)
            left_out += 1
        await asyncio.sleep(0.1)
    return counts


async def widen_topics(settings: Settings) -> None:
    """Add partitions to the topics that have fewer than the settings say. It can't be undone."""
    async with admin_client(settings) as admin:
        narrow = {
            topic_name(settings, topic): NewPartitions(settings.kafka_partitions)
            for topic, count in (await partition_counts(admin, settings)).items()
            if topic.partitioned and count < settings.kafka_partitions
        }
        if narrow:
            await admin.create_partitions(narrow)


async def read_topic(settings: Settings, topic: Topic[Any]) -> AsyncIterator[RawRecord]:
    """What the topic still retains: one partition after another, each from its oldest."""
    async with admin_client(settings) as admin:
        count = (await partition_counts(admin, settings)).get(topic, 0)
    consumer = AIOKafkaConsumer(**client_options(settings), auto_offset_reset="earliest")
    async with running(consumer.start, consumer.stop):
        for number in range(count):
            partition = TopicPartition(topic_name(settings, topic), number)
            consumer.assign([partition])
            end = (await consumer.end_offsets([partition]))[partition]
            while await consumer.position(partition) < end:
                yield await consumer.getone()


async def read_dead_letters(settings: Settings) -> AsyncIterator[DeadLetter]:
    """Whatever else was written to the topic is given as a letter too, whose reason says so."""
    async for record in read_topic(settings, DEAD_LETTERS):
        try:
            yield DEAD_LETTERS.decode(record.value or b"")
        except MalformedError as error:
            yield DeadLetter(
                at=max(cast(ConsumerRecord, record).timestamp, 0) / 1000,
                topic=DEAD_LETTERS.name,
                partition=record.partition,
                offset=record.offset,
                reader="operator",
                reason=f"junk, and not a dead letter ({error})",
                payload=payload_of(record),
            )


def _new_topic(topic: Topic[Any], settings: Settings, without: tuple[str, ...]) -> NewTopic:
    configs = _configs_of(topic, settings)
    return NewTopic(
        topic_name(settings, topic),
        settings.kafka_partitions if topic.partitioned else 1,
        settings.kafka_replication,
        topic_configs={name: str(value) for name, value in configs.items() if name not in without},
    )


def _configs_of(topic: Topic[Any], settings: Settings) -> dict[str, int]:
    retention = topic.retention_hours * 3_600_000
    return {
        "retention.ms": retention,
        # Only a closed segment is ever deleted, and the default stays open for a week.
        "segment.ms": max(retention // 24, _SHORTEST_SEGMENT_MS),
        "min.insync.replicas": settings.kafka_min_in_sync,
    }
