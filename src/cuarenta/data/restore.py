"""Filling an empty deployment from a backup, wholly or not at all."""

import asyncio
import sys
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import AsyncExitStack, contextmanager, nullcontext
from pathlib import Path
from typing import BinaryIO, Final

from sqlalchemy import Connection, Table
from sqlalchemy.ext.asyncio import AsyncConnection

from cuarenta_runtime.bulk import Step, write_rows
from cuarenta_runtime.migrations import known_revisions, migrate_within
from cuarenta_runtime.restore_mark import mark, unmark
from cuarenta_runtime.storage import Schema
from cuarenta_runtime.storage.copying import allow_long_work, lock_tables, refilling

from ..console import CommandError, plain, say
from ..folder import SECRET_DERIVES, given_secret, write_private
from ..progress import progress
from .archive import Header, Reader, hash_of
from .backfill import backfill_matches
from .condition import files_of, look_at
from .removals import apply_missed
from .statistics import recount_statistics_within
from .stores import STORES, Databases, Stores
from .topics import clear_own_topics, require_unused_topics
from .tournaments import move_tournaments_within
from .unfinished import note_of
from .voiding import void_live

# The log is the largest, so its commit is the likeliest to fail. Season is last: it can be remade.
_COMMIT_ORDER: Final = ("match", "gateway", "season")
_RESUMED: Final = "The matches that were live go on."


@contextmanager
def opened_backup(file: Path) -> Iterator[Reader]:
    """A file is read to its end first, so that a bad one is refused before anything is made."""
    piped = str(file) == "-"
    name = "standard input" if piped else str(file)
    try:
        source = nullcontext(sys.stdin.buffer) if piped else file.open("rb")
    except OSError as error:
        raise CommandError(f"can't read {file}: {error.strerror}.") from None
    with source as stream:
        if stream.seekable():
            reader = _reader(stream, name)
            with progress("Checking", reader.header.rows, "rows") as bar:
                for batch in reader.batches():
                    bar.update(len(batch.rows))
            stream.seek(0)
        yield _reader(stream, name)


def _reader(stream: BinaryIO, name: str) -> Reader:
    reader = Reader(stream, name)
    for service, listing in reader.header.stores.items():
        store = STORES.get(service)
        if store is None or listing.revision not in known_revisions(store.migrations):
            raise CommandError(
                f"{name} has {plain(service)}'s tables at revision {plain(listing.revision)}, which"
                " is newer than this release. Restore it with a newer one."
            )
    return reader


def restore(stores: Stores, backup: Reader, resume_matches: bool = False) -> None:
    """Whoever calls this for a data folder holds that folder."""
    new_files = [file for file in map(stores.file, STORES) if file and not files_of(file)]
    try:
        about_matches = asyncio.run(_restore(stores, backup, resume_matches))
    except Exception:
        for file in new_files:
            for each in files_of(file):
                each.unlink()
        raise
    if stores.folder:
        stores.folder.note_in_use(stores.mode)
    made_at = plain(backup.header.made_at)
    say(
        f"Restored {backup.header.rows:,} rows, as they were at {made_at}, in {stores.mode} mode.\n"
        "Whatever came after that instant is undone: plays and results, new accounts, changed"
        " passwords, deletions and bans. A reader of the feed that has got further is told to"
        f" resync.\n{about_matches}"
    )


async def _restore(stores: Stores, backup: Reader, resume_matches: bool) -> str:
    """The databases are marked from before the first change until after the last."""
    async with stores.opened() as databases:
        fresh = await _require_empty(stores, databases)
        if stores.mode == "cluster":
            await require_unused_topics()
        await _change_marks(databases, fresh, mark)
        if stores.folder:
            note_of(stores.folder, stores.mode).unlink(missing_ok=True)
        try:
            await _replace_tables(stores, databases, backup, fresh)
        except CommandError:  # It was refused and rolled back, so these are as they were found.
            await _change_marks(databases, fresh, unmark)
            raise
        await apply_missed(stores, databases)
        await backfill_matches(databases["match"])
        about_matches = _RESUMED if resume_matches else await void_live(databases["match"])
        _adopt_secret(stores, backup.header)
        await _change_marks(databases, STORES, unmark)
    return about_matches


async def _require_empty(stores: Stores, databases: Databases) -> list[str]:
    """Returns the services whose databases no earlier restore has left unfinished."""
    fresh = []
    for service in STORES:
        found = await look_at(stores, databases, service)
        if found.has_data or found.fault:
            raise _not_empty(stores, service)
        if not found.is_being_restored:
            fresh.append(service)
    return fresh


async def _change_marks(
    databases: Databases, services: Iterable[str], change: Callable[[Connection], None]
) -> None:
    """The commits come together at the end, which leaves a kill the least time to part them."""
    async with AsyncExitStack() as transactions:
        for service in services:
            connection = await transactions.enter_async_context(databases[service].write())
            await connection.run_sync(change)


async def _replace_tables(
    stores: Stores, databases: Databases, backup: Reader, fresh: Collection[str]
) -> None:
    async with AsyncExitStack() as transactions:
        connections = {}
        for service in sorted(STORES, key=_COMMIT_ORDER.index, reverse=True):
            writing = databases[service].write(patience=None)
            connections[service] = await transactions.enter_async_context(writing)
            await _claim(stores, service, connections[service], must_be_empty=service in fresh)
        await _fill(databases, connections, backup)
        await _migrate(databases, connections)
        if stores.folder and stores.mode == "cluster":
            clear_own_topics(stores.folder)


async def _claim(
    stores: Stores, service: str, connection: AsyncConnection, must_be_empty: bool
) -> None:
    """Look again with the tables locked, since a service may be running on them."""
    await allow_long_work(connection)
    schema = await connection.run_sync(Schema, STORES[service])
    await lock_tables(connection, schema)
    if schema.is_newer:
        raise CommandError(f"{stores.name(service)} is newer than this release: restore with that.")
    if must_be_empty and await connection.run_sync(schema.has_data):
        raise _not_empty(stores, service)


async def _fill(
    databases: Databases, connections: Mapping[str, AsyncConnection], backup: Reader
) -> None:
    async with AsyncExitStack() as filling:
        tables: dict[tuple[str, str], Table] = {}
        for service, listing in backup.header.stores.items():
            emptied = refilling(connections[service], STORES[service], listing.revision)
            made = await filling.enter_async_context(emptied)
            listed = {name: table.columns for name, table in listing.tables.items()}
            if listed != {table.name: table.c.keys() for table in made}:
                raise CommandError(
                    f"{backup.name} has other tables or columns than {service}'s migrations make."
                    " Those of the database that it came from were changed by hand."
                )
            tables |= {(service, table.name): table for table in made}
        with progress("Restoring", backup.header.rows, "rows") as bar:
            for batch in backup.batches():
                table = tables.get((batch.service, batch.table))
                if table is None or any(len(row) != len(table.c) for row in batch.rows):
                    raise CommandError(f"{backup.name} is damaged: it has rows that fit no table.")
                step = {Step("insert", table): batch.rows}
                await write_rows(databases[batch.service], step, connections[batch.service])
                bar.update(len(batch.rows))


async def _migrate(databases: Databases, connections: Mapping[str, AsyncConnection]) -> None:
    """An older backup's tables take the same steps as any that were stored at its revision."""
    for service, store in STORES.items():
        if service == "season":
            source, target = connections["season"], connections["match"]
            await move_tournaments_within(source, databases["match"], target)
            await recount_statistics_within(source, target)
        await connections[service].run_sync(migrate_within, service, store.migrations)


def _not_empty(stores: Stores, service: str) -> CommandError:
    instead = "a new folder, named with --data" if stores.folder else "new databases"
    return CommandError(
        f"{stores.name(service)} has data already, so nothing was restored. Restore into {instead}."
    )


def _adopt_secret(stores: Stores, header: Header) -> None:
    """Tokens and passwords don't depend on the secret, but some ids are derived from it."""
    secret = given_secret()
    if stores.folder and not secret:
        if header.secret:
            write_private(stores.folder.path / "secret", header.secret + "\n")
        secret = stores.folder.own_secret("secret")
    if hash_of(secret) != header.secret_sha256:
        say(
            "The backup was made under another secret. Accounts, tokens and matches are unaffected;"
            f" {SECRET_DERIVES} start anew, unless CUARENTA_SECRET is set to the old one."
        )
