"""What `cuarenta up` makes sure of before any service opens a database."""

import asyncio
from collections.abc import Sequence

from cuarenta_runtime.migrations import migrate
from cuarenta_runtime.storage.copying import drop_tables

from ..console import say
from ..failures import explained
from .archive import Reader
from .backfill import backfill_matches
from .condition import condition_of
from .damage import (
    Damage,
    damage_in,
    damage_of,
    disagreements,
    losses_of_the_log,
    refusal,
    remedy_for,
    survey,
)
from .removals import apply_missed
from .statistics import recount_statistics
from .stores import STORES, Databases, Stores
from .tournaments import has_tournaments_to_move, move_tournaments


def prepare(stores: Stores, backup: Reader | None, resume_matches: bool = False) -> None:
    """A service would take a lost database for a new one, and say that all is well."""
    with explained():
        if backup:
            from .restore import restore

            restore(stores, backup, resume_matches)
        asyncio.run(migrate_stores(stores))


async def migrate_stores(stores: Stores) -> list[str]:
    """Refuse damaged databases, migrate the others, and return the services that needed it."""
    async with stores.opened() as databases:
        conditions = await survey(stores, databases)
        _refuse_or_mention(stores, damage_in(stores, conditions))
        behind = [service for service, found in conditions.items() if not found.is_current]
        for service in behind:
            await _migrate(stores, databases, service, anew=bool(conditions[service].absence))
        _refuse_or_mention(stores, await disagreements(stores, databases))
        await apply_missed(stores, databases)
        await backfill_matches(databases["match"])
    if stores.folder:
        stores.folder.note_in_use(stores.mode)
    return behind


async def migrate_for_reading(stores: Stores, databases: Databases, service: str) -> None:
    """Migrate the database that a command reads. Match's and season's are migrated together."""
    for each in ("gateway",) if service == "gateway" else ("match", "season"):
        found = await condition_of(stores, databases, each)
        if (damage := damage_of(stores, each, found)) is None:
            await _migrate(stores, databases, each, anew=False)
        elif each == "match":  # Season's tournaments have nowhere to go.
            raise refusal(stores, [damage])


async def _migrate(stores: Stores, databases: Databases, service: str, anew: bool) -> None:
    """Tournaments that were moved into an older copy of the log would be lost with that copy."""
    if service == "season" and await has_tournaments_to_move(databases["season"]):
        _refuse_or_mention(stores, await losses_of_the_log(stores, databases))
    await make_tables(databases, service, anew)


async def make_tables(databases: Databases, service: str, anew: bool) -> None:
    """`anew` is for a database with no data, which may yet have some of its tables."""
    if anew:
        async with databases[service].write(patience=None) as connection:
            await connection.run_sync(drop_tables, STORES[service])
    if service == "season":  # Match comes before it in `STORES`, and so is ready for them.
        await move_tournaments(databases)
        await recount_statistics(databases)
    await migrate(databases[service], service, STORES[service].migrations)


def _refuse_or_mention(stores: Stores, damages: Sequence[Damage]) -> None:
    if any(damage.stops_a_start for damage in damages):
        raise refusal(stores, damages)
    for damage in damages:
        remade = "It is made again from the log."
        remedy = remade if damage.kind == "gone" else None
        say(f"{damage.text}. {remedy or remedy_for(stores, damage)}")
