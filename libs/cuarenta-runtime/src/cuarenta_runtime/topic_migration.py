"""Bringing the topics to this release: deleting the retired ones, and making the missing ones."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from aiokafka import TopicPartition
from aiokafka.admin import AIOKafkaAdminClient, RecordsToDelete
from aiokafka.errors import (
    ClusterAuthorizationFailedError,
    KafkaError,
    PolicyViolationError,
    TopicAuthorizationFailedError,
    UnknownTopicOrPartitionError,
)

from cuarenta_contracts.base import UnavailableError
from cuarenta_contracts.topics import COMMANDS, TURNS

from .kafka.admin import admin_client, ensure_topics
from .kafka.connection import topic_name
from .logs import describe
from .settings import Settings

RETIRED: Final = ("updates", "presence", "results")
"""The topics that only 1.x used. `updates` holds people's hands."""

_NOT_ALLOWED: Final = (
    TopicAuthorizationFailedError,
    ClusterAuthorizationFailedError,
    PolicyViolationError,
)
_GONE: Final = (0, UnknownTopicOrPartitionError.errno)
_EVERY_RECORD: Final = RecordsToDelete(before_offset=-1)


class TopicMigration(NamedTuple):
    """There is a `warning` if Kafka didn't let the retired topics be deleted."""

    deleted: Sequence[str] = ()
    warning: str | None = None


async def migrate_topics(settings: Settings) -> TopicMigration:
    """It may be stopped and run again, and several may run at once."""
    try:
        async with admin_client(settings) as admin:
            outcome = await _retire(admin, settings)
            await ensure_topics(admin, settings)
    except (KafkaError, OSError) as error:
        raise UnavailableError(f"Kafka: {describe(error)}", "kafka") from error
    return outcome


async def _retire(admin: AIOKafkaAdminClient, settings: Settings) -> TopicMigration:
    """A retired topic shows that 1.x ran here, and so `commands` and `turns` are emptied too.

    They may hold unread messages that this release doesn't know, such as heartbeats. Emptying them
    loses nothing: a client repeats an unanswered play, and a timer repeats a rival's turn. The
    retired topics are deleted last, so that a run which was stopped is finished by the next.
    """
    found = {each["topic"]: each["partitions"] for each in await admin.describe_topics()}
    retired = [name for each in RETIRED if (name := f"{settings.topic_prefix}.{each}") in found]
    if not retired:
        return TopicMigration()
    stale = [topic_name(settings, topic) for topic in (COMMANDS, TURNS)]
    places = [TopicPartition(name, p["partition"]) for name in stale for p in found.get(name, ())]
    try:
        await admin.delete_records(dict.fromkeys(places, _EVERY_RECORD))
    except _NOT_ALLOWED as error:
        return TopicMigration(warning=_warning(retired, stale, describe(error)))
    answers = (await admin.delete_topics(retired)).topic_error_codes
    codes = {name: code for name, code, *_ in answers if code not in _GONE}
    if codes:
        cause = f"error code {max(codes.values())}"
        return TopicMigration(warning=_warning(list(codes), stale, cause))
    return TopicMigration(retired)


def _warning(retired: Sequence[str], stale: Sequence[str], cause: str) -> str:
    return (
        f"Kafka didn't allow deleting {', '.join(retired)} ({cause}). Nothing uses them any more,"
        " but players' hands stay there until they expire, and what 1.x left unread on"
        f" {' and '.join(stale)} may become harmless dead letters. Grant Delete on the topics and"
        " migrate again, or delete the retired ones by hand."
    )
