"""What `cuarenta up` makes sure of before any service opens a database."""

import asyncio
from collections.abc import Sequence

from cuarenta_runtime.migrations import migrate
from cuarenta_runtime.storage.copying import drop_tables

from ..console import say
from ..failures import explained
from .archive import Reader
from .damage import (
    WITHOUT_TOURNAMENTS,
    Damage,
    damage_in,
    disagreements,
    refusal,
    remedy_for,
    survey,
)
from .stores import STORES, Databases, Stores


def prepare(stores: Stores, backup: Reader | None) -> None:
    """A service would take a lost database for a new one, and say that all is well."""
    with explained():
        if backup:
            from .restore import restore

            restore(stores, backup)
        asyncio.run(migrate_stores(stores))


async def migrate_stores(stores: Stores) -> list[str]:
    """Refuse damaged databases, migrate the others, and return the services that needed it."""
    async with stores.opened() as databases:
        conditions = await survey(stores, databases)
        _refuse_or_mention(stores, damage_in(stores, conditions))
        behind = [service for service, found in conditions.items() if not found.is_current]
        for service in behind:
            await make_tables(databases, service, anew=bool(conditions[service].absence))
        _refuse_or_mention(stores, await disagreements(stores, databases))
    if stores.folder:
        stores.folder.note_in_use(stores.mode)
    return behind


async def make_tables(databases: Databases, service: str, anew: bool) -> None:
    """`anew` is for a database with no data, which may yet have some of its tables."""
    if anew:
        async with databases[service].write(patience=None) as connection:
            await connection.run_sync(drop_tables, STORES[service])
    await migrate(databases[service], service, STORES[service].migrations)


def _refuse_or_mention(stores: Stores, damages: Sequence[Damage]) -> None:
    if any(damage.stops_a_start for damage in damages):
        raise refusal(stores, damages)
    for damage in damages:
        remade = f"It is made again from the log, {WITHOUT_TOURNAMENTS}."
        remedy = remade if damage.kind == "gone" else None
        say(f"{damage.text}. {remedy or remedy_for(stores, damage)}")
