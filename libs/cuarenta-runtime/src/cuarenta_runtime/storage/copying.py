"""Reading every row of a store, and filling another with them, on SQLite and PostgreSQL alike."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from typing import Final

from sqlalchemy import Connection, MetaData, Table, func, select, text
from sqlalchemy.ext.asyncio import AsyncConnection

from ..bulk import Row
from ..migrations import migrate_within, version_table
from .store import Schema, Store

_ROWS_AT_ONCE: Final = 2000
_PORTABLE: Final = (str, int, float, bool)


async def allow_long_work(connection: AsyncConnection) -> None:
    """Lift, for this transaction, the settings that suit a service's short ones."""
    if connection.dialect.name == "postgresql":
        for setting in (
            "idle_in_transaction_session_timeout = 0",
            "statement_timeout = 0",
            "enable_seqscan = on",
        ):
            await connection.execute(text(f"SET LOCAL {setting}"))


async def count_rows(connection: AsyncConnection, table: Table) -> int:
    return await connection.scalar(select(func.count()).select_from(table)) or 0


async def read_rows(connection: AsyncConnection, table: Table) -> AsyncIterator[Sequence[Row]]:
    """A batch at a time, as values that JSON and both databases hold exactly."""
    for column in table.c:
        if column.type.python_type not in _PORTABLE:
            raise TypeError(f"{column} is a {column.type}, which a backup can't carry yet")
    async with connection.stream(select(table)) as result:
        async for rows in result.partitions(_ROWS_AT_ONCE):
            yield [tuple(row) for row in rows]


async def lock_tables(connection: AsyncConnection, schema: Schema) -> None:
    """Keep all others out until this write ends. On SQLite, writing does that already."""
    if connection.dialect.name == "postgresql" and schema.names:
        await connection.execute(text(f"LOCK TABLE {', '.join(schema.names)}"))


def drop_tables(connection: Connection, store: Store) -> None:
    """Leave the database as it was before the store's first migration."""
    schema = Schema(connection, store)
    if connection.dialect.name == "postgresql":
        # A trigger goes with its table, but its function would stay.
        functions = text(
            "SELECT DISTINCT tgfoid::regprocedure::text FROM pg_trigger"
            " WHERE NOT tgisinternal AND tgrelid::regclass::text = ANY(:names)"
        )
        for function in connection.scalars(functions, {"names": schema.names}).all():
            connection.execute(text(f"DROP FUNCTION {function} CASCADE"))
    for name in (*reversed(schema.names), version_table(store.service)):
        Table(name, MetaData()).drop(connection, checkfirst=True)


@asynccontextmanager
async def refilling(
    connection: AsyncConnection, store: Store, revision: str
) -> AsyncIterator[list[Table]]:
    """Replace the store's tables with empty ones of `revision`, for the block to fill."""
    await connection.run_sync(drop_tables, store)
    await connection.run_sync(migrate_within, store.service, store.migrations, revision)
    schema = await connection.run_sync(Schema, store)
    tables = await connection.run_sync(schema.tables)
    for table in reversed(tables):
        await connection.execute(table.delete())  # A migration may have added rows.
    async with _without_triggers(connection, tables):
        yield tables
    if connection.dialect.name == "postgresql":
        await _advance_sequences(connection, tables)


@asynccontextmanager
async def _without_triggers(
    connection: AsyncConnection, tables: Sequence[Table]
) -> AsyncIterator[None]:
    """What a trigger wrote the first time is among the copied rows, and must not come twice."""
    if connection.dialect.name == "postgresql":
        off = [f"ALTER TABLE {table.name} DISABLE TRIGGER USER" for table in tables]
        on = [f"ALTER TABLE {table.name} ENABLE TRIGGER USER" for table in tables]
    else:
        listed = text("SELECT name, sql FROM sqlite_master WHERE type = 'trigger'")
        triggers = (await connection.execute(listed)).all()
        off, on = [f"DROP TRIGGER {name}" for name, _ in triggers], [sql for _, sql in triggers]
    for statement in off:
        await connection.exec_driver_sql(statement)
    yield
    for statement in on:
        await connection.exec_driver_sql(statement)


async def _advance_sequences(connection: AsyncConnection, tables: Sequence[Table]) -> None:
    """Rows that bring their own ids leave a sequence at 1, and it would give those ids again."""
    for table in tables:
        for column in table.c:
            if column.autoincrement is True:
                sequence = func.pg_get_serial_sequence(table.name, column.name)
                await connection.execute(select(func.setval(sequence, func.max(column))))
