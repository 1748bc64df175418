"""Migrating the Kafka topics, and keeping old ones away from a restored log.

Old topics hold events that the backup doesn't, under cursors that the restored log will give out
again.
"""

import asyncio
import logging
import shutil
from contextlib import aclosing
from typing import Any, cast

from cuarenta_contracts.base import UnavailableError
from cuarenta_contracts.topics import ACCOUNTS, EVENTS
from cuarenta_runtime.logs import describe
from cuarenta_runtime.settings import Settings, SettingsError, load_settings

from ..console import CommandError, say
from ..folder import STAND_IN_SECRET, DataFolder, given


def names_a_kafka() -> bool:
    return bool(given("CUARENTA_KAFKA_SERVERS"))


def update_topics(**settings: str) -> None:
    """Migrate them, and say what was deleted. `settings` take the place of the variables."""
    from cuarenta_runtime.topic_migration import migrate_topics

    logging.getLogger("aiokafka").setLevel(logging.CRITICAL)  # A failure is raised as well.
    done = asyncio.run(migrate_topics(load_settings(Settings, secret=STAND_IN_SECRET, **settings)))
    if done.deleted:
        say(f"Deleted the retired topics {', '.join(done.deleted)}.")
    if done.warning:
        say(f"Warning: {done.warning}")


def try_to_update_users_topics() -> None:
    """For a command that has other work, which a Kafka out of reach must not undo or hold up."""
    try:
        if names_a_kafka():
            update_topics()
    except (UnavailableError, SettingsError) as error:
        say(f"Warning: the topics are not migrated ({error}). Run `cuarenta migrate` later.")


async def require_unused_topics() -> None:
    """On the user's own Kafka, where others may be reading them and so nothing is deleted."""
    if not names_a_kafka():
        return
    from aiokafka.errors import KafkaError

    from cuarenta_runtime.kafka.admin import read_topic
    from cuarenta_runtime.kafka.connection import topic_name

    settings = load_settings(Settings, secret=STAND_IN_SECRET)
    try:
        # An idle deployment leaves these two empty.
        for topic in (EVENTS, ACCOUNTS):
            async with aclosing(cast(Any, read_topic(settings, topic))) as records:
                if await anext(records, None):
                    raise CommandError(
                        f"the topic {topic_name(settings, topic)} has messages from before, which"
                        " don't fit the restored log, so nothing was restored. Delete the topics"
                        f" and groups {settings.topic_prefix}.*, or set a new"
                        " CUARENTA_TOPIC_PREFIX."
                    )
    except (KafkaError, OSError) as error:
        raise CommandError(
            f"can't see whether Kafka holds old messages ({describe(error)}), so nothing was"
            " restored. Start it, or mend CUARENTA_KAFKA_SERVERS."
        ) from None


def clear_own_topics(folder: DataFolder) -> None:
    """The folder's own Kafka is stopped, and is set up anew at its next start."""
    if not names_a_kafka() and (kafka := folder.path / "kafka").exists():
        shutil.rmtree(kafka)
