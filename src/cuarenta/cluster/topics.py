"""Migrating the topics of a data folder's own Kafka."""

import time
from collections.abc import Mapping
from typing import Final

from cuarenta_contracts.base import UnavailableError
from cuarenta_runtime.settings import PREFIX

from ..data.topics import update_topics
from ..folder import DataFolder
from ..ports import free_port
from .kafka import Kafka
from .parts import stop

_PATIENCE_SECONDS: Final = 120


def migrate_own_topics(folder: DataFolder) -> None:
    """Start the stopped broker for it, but only if it has a retired topic.

    The caller holds the folder. The services make the missing topics as they start.
    """
    from cuarenta_runtime.topic_migration import RETIRED

    layout = folder.layout()
    if not layout or not any(any(folder.path.glob(f"kafka/*.{name}-0")) for name in RETIRED):
        return
    port = free_port(preferred=layout.ports.get("kafka-0"))
    kafka = Kafka(folder.path, port, free_port({port}, layout.ports.get("kafka-controller")))
    kafka.start()
    try:
        _update_once_it_answers(kafka, _topic_settings(layout.settings))
    finally:
        stop([kafka])


def _topic_settings(noted: Mapping[str, str]) -> dict[str, str]:
    """As the folder last ran, since that is how its topics were named and made."""
    fields = ("topic_prefix", "kafka_partitions", "kafka_replication", "kafka_min_in_sync")
    return {field: text for field in fields if (text := noted.get(PREFIX + field.upper()))}


def _update_once_it_answers(kafka: Kafka, settings: Mapping[str, str]) -> None:
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while kafka.process and kafka.process.poll() is None and time.monotonic() < deadline:
        try:
            return update_topics(kafka_servers=kafka.servers, **settings)
        except UnavailableError:
            time.sleep(0.2)
    raise kafka.failure("could not be started, so its topics are not migrated")
