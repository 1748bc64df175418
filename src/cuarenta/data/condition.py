"""The state of one database, found without changing it."""

from pathlib import Path
from typing import NamedTuple

from sqlalchemy import Connection

from cuarenta_runtime.restore_mark import is_marked
from cuarenta_runtime.storage import Schema, Store
from cuarenta_runtime.storage.integrity import sqlite_fault

from .stores import STORES, Databases, Stores
from .unfinished import UnfinishedRestoreError, refuse_noted


class Condition(NamedTuple):
    """`absence` says how a database holds nothing at all, and `fault` how it is damaged."""

    absence: str | None = None
    fault: str | None = None
    has_data: bool = False
    is_current: bool = False
    is_being_restored: bool = False


def files_of(database: Path) -> list[Path]:
    """Those that exist, of an SQLite database and its journals."""
    names = (database.name + ending for ending in ("", "-wal", "-shm", "-journal"))
    return [file for file in map(database.with_name, names) if file.exists()]


async def condition_of(
    stores: Stores, databases: Databases, service: str, every_page: bool = False
) -> Condition:
    """It refuses what an unfinished restore has left, which only another restore may use."""
    refuse_noted(stores.folder, stores.mode)
    found = await look_at(stores, databases, service, every_page)
    if found.is_being_restored:
        raise UnfinishedRestoreError(stores.name(service), stores.folder, stores.mode)
    return found


async def look_at(
    stores: Stores, databases: Databases, service: str, every_page: bool = False
) -> Condition:
    if file := stores.file(service):
        if not file.exists() or not file.stat().st_size:
            absence = "is empty" if file.exists() else "is missing"
            # Opening it would make it anew, and delete the journal with its latest changes.
            journal = file.with_name(f"{file.name}-wal")
            if journal.exists() and journal.stat().st_size:
                return Condition(fault=f"{absence}, and only {journal.name} is left of it")
            return Condition(absence)
        if fault := sqlite_fault(file, every_page):
            return Condition(fault=f"is damaged ({fault})")
    async with databases[service].snapshot(patience=None) as connection:
        return await connection.run_sync(_tables_condition, STORES[service])


def _tables_condition(connection: Connection, store: Store) -> Condition:
    if is_marked(connection):
        return Condition(is_being_restored=True)
    schema = Schema(connection, store)
    has_data = schema.has_data(connection)
    if schema.revision is None:
        if not schema.names:
            return Condition(f"has none of {store.service}'s tables")
        if not has_data:
            return Condition("has been emptied")
        return Condition(fault="has lost the note of its revision", has_data=True)
    if schema.missing and not schema.is_newer:
        lack = f"lacks the table {schema.missing[0]}"
        return Condition(fault=lack, has_data=True) if has_data else Condition(lack)
    return Condition(has_data=has_data, is_current=schema.revision == schema.known[0])
