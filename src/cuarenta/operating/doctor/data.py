"""The doctor's look for lost and damaged data. It reads every page of each database."""

import os
from collections import defaultdict
from collections.abc import AsyncIterator, Iterator

from sqlalchemy.exc import DBAPIError

from cuarenta_contracts.base import UnavailableError
from cuarenta_runtime.database import Database
from cuarenta_runtime.disk import has_room
from cuarenta_runtime.storage import Schema
from cuarenta_runtime.storage.integrity import postgresql_fault

from ...console import CommandError
from ...data.damage import find_damage, remedy_for, survey
from ...data.removals import missed_by_gateway
from ...data.stores import STORES, Databases, Stores
from ...data.unbacked import unbacked
from ...data.unfinished import UnfinishedRestoreError
from ...folder import SECRET_DERIVES, STAND_IN_SECRET, given
from ..target import Target
from .findings import Finding, fault, warning

_MEND_POSTGRESQL = (
    "If the damage is in an index, REINDEX that table. If it is in the table, keep a copy of the"
    " server's files, and restore a backup into new databases: `cuarenta restore FILE`."
)


def check_folder(target: Target) -> Iterator[Finding]:
    if not (folder := target.folder):
        return
    if not has_room(folder.path):
        remedy = "Make room. Nothing is lost, and play goes on by itself."
        yield fault("disk", f"the disk of {folder.path} is full, so no play can be stored", remedy)
    try:
        target.use_secret()
    except CommandError as error:
        remedy = f"Put it back. Or else the next start makes another, and {SECRET_DERIVES} change."
        yield fault("secret", str(error).rstrip("."), remedy)
        os.environ["CUARENTA_SECRET"] = STAND_IN_SECRET  # So that the other checks can run.
    if target.embedded:
        return
    from ...cluster.databases import SECRET_FILE, server_folder_fault, server_folder_remedy

    if not folder.stored_secret(SECRET_FILE):
        remedy = "Put it back. Or else the next start gives PostgreSQL new passwords."
        yield warning("PostgreSQL", f"{folder.path / SECRET_FILE} is missing or empty", remedy)
    if not given("CUARENTA_POSTGRES_URL") and (found := server_folder_fault(folder)):
        yield fault("PostgreSQL", found, server_folder_remedy(folder))


async def check_data(target: Target) -> dict[str, list[Finding]]:
    """By the service whose database is unusable, or else under "older copies"."""
    findings = defaultdict(list)
    try:
        async with (stores := target.stores()).opened() as databases:
            for service, database in databases.items():
                async for found in _damaged_tables(service, database):
                    text = f"{stores.name(service)} is damaged: {found}"
                    findings[service].append(fault(f"{service}'s data", text, _MEND_POSTGRESQL))
            for damage in await find_damage(stores, databases):
                remedy = remedy_for(stores, damage)
                findings[damage.service].append(
                    fault(f"{damage.service}'s data", damage.text, remedy)
                )
            if not findings:
                async for finding in _older_copies(stores, databases):
                    findings["older copies"].append(finding)
    except UnfinishedRestoreError as error:
        return {service: [fault("data", error.text, error.remedy)] for service in STORES}
    except (CommandError, UnavailableError, DBAPIError):
        pass  # Each database's own check says why it is out of reach.
    return findings


async def _older_copies(stores: Stores, databases: Databases) -> AsyncIterator[Finding]:
    """What season shows to be missing from databases that are otherwise sound."""
    conditions = await survey(stores, databases, every_page=False)
    if not all(each.is_current for each in conditions.values()):
        return
    if text := (await missed_by_gateway(databases)).finding(stores):
        remedy = f"Put the newer one back, or have them applied again: {stores.command('migrate')}."
        yield fault("gateway's data", text, remedy)
    for text in await unbacked(stores, databases):
        remedy = "If it is an older copy, put the newer one back. Nothing else has what it lacks."
        yield warning("data", text, remedy)


async def _damaged_tables(service: str, database: Database) -> AsyncIterator[str]:
    if database.is_sqlite:
        return  # Its pages are read with its file.
    async with database.read() as connection:
        schema = await connection.run_sync(Schema, STORES[service])
        tables = await connection.run_sync(schema.tables)
    for table in tables:
        if found := await postgresql_fault(database, table):
            yield found
