"""`cuarenta migrate`. Each step is whole or not made, so it can be stopped and run again."""

import asyncio
from argparse import Namespace

from ..console import CommandError
from ..data.damage import survey
from ..data.start import migrate_stores
from ..data.stores import Stores
from ..data.topics import names_a_kafka, update_topics
from .target import Target, targeted


def run(args: Namespace) -> int:
    with targeted(args) as target:
        is_served = target.folder is not None and not target.stopped
        with target.served(alone=target.stopped) as stores:
            if is_served and not asyncio.run(_are_current(stores)):
                raise target.other_release_runs()
            for service in asyncio.run(migrate_stores(stores)):
                print(f"Migrated {stores.name(service)}.", flush=True)
            if not target.embedded:
                _migrate_topics(target)
    print("Ready for this release.")
    return 0


async def _are_current(stores: Stores) -> bool:
    async with stores.opened() as databases:
        conditions = await survey(stores, databases, every_page=False)
    return all(each.is_current for each in conditions.values())


def _migrate_topics(target: Target) -> None:
    if names_a_kafka():
        update_topics()
    elif target.folder:
        from ..cluster.topics import migrate_own_topics

        migrate_own_topics(target.folder)
    else:
        raise CommandError(
            "the databases are up to date, but not the topics. Set CUARENTA_KAFKA_SERVERS, and run"
            " this again."
        )
