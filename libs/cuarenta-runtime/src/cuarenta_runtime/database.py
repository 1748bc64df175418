"""One service's database: PostgreSQL in the cluster or SQLite, behind the same queries."""

import asyncio
import math
import shutil
import sqlite3
import time
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager, closing, suppress
from pathlib import Path
from typing import Any, Final, Literal, TypeAlias, TypeVar
from zlib import crc32

from sqlalchemy import (
    URL,
    ColumnElement,
    Insert,
    Table,
    Text,
    any_,
    bindparam,
    event,
    func,
    select,
    text,
)
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import DBAPIError, InterfaceError
from sqlalchemy.exc import TimeoutError as PoolTimeoutError
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from cuarenta_contracts.base import UnavailableError

from .disk import has_room
from .logs import describe
from .postgres import SHARED_SESSION, PostgresPool, fetch

T = TypeVar("T")
Condition: TypeAlias = Literal["well", "full", "unreachable"]

PATIENCE_SECONDS: Final = 7.0
# Lost connection, rolled back, out of resources, lock not got, shut down, I/O error, read-only.
_PASSING_SQLSTATES: Final = ("08", "40", "53", "55P03", "57", "58", "25006", "25P03")
_PASSING_SQLITE: Final = ("SQLITE_BUSY", "SQLITE_LOCKED", "SQLITE_FULL", "SQLITE_IOERR")
_READ_ONLY: Final = "25006"
_DEADLOCK: Final = "40P01"
_NO_ROOM: Final = ("53100", "SQLITE_FULL", "SQLITE_IOERR_WRITE", "SQLITE_IOERR_SHMSIZE")
# A prepared statement is missing or is there twice: the session has changed under the connection.
_SHARED_SESSION: Final = ("26000", "42P05")
_CHECK_SECONDS: Final = 4
_FULL_SECONDS: Final = 5


class NewerDatabaseError(Exception):
    """A later release has migrated it, so this one must not touch it."""


class MigrationNeededError(Exception):
    """Its next migration involves another service's database, which only the operator reaches."""


class Database:
    """Connections raise `UnavailableError` for whatever trying again may cure.

    `primary_only` is for a service: a standby would refuse its writes, and answer from the past.
    `secure_delete` has SQLite overwrite what is deleted, which costs writes.
    """

    def __init__(
        self,
        url: str,
        connections: int = 8,
        primary_only: bool = False,
        secure_delete: bool = False,
    ) -> None:
        self.is_sqlite = url.startswith("sqlite:")
        self._merges: dict[tuple[Table, bool], Insert] = {}
        self._was_full_at = -math.inf
        if self.is_sqlite:
            file = url.removeprefix("sqlite:///")
            self._file, self._folder = file, Path(file).parent
            self._on_the_loop: sqlite3.Connection | None = None
            erasing = ["secure_delete=ON"] if secure_delete else []
            # SQLite has one writer at a time: queueing for it is fairer than its busy wait.
            self._writer = _sqlite_engine(file, "BEGIN IMMEDIATE", 1, *erasing)
            self._reader = self._snapshots = _sqlite_engine(file, "BEGIN", connections)
        else:
            self._pool = PostgresPool(url, connections, primary_only)
            self._reader = self._pool.engine
            self._writer = self._reader.execution_options(isolation_level="READ COMMITTED")
            self._snapshots = self._reader.execution_options(isolation_level="REPEATABLE READ")

    def read(self) -> AbstractAsyncContextManager[AsyncConnection]:
        """For reads that needn't agree with each other."""
        return self._guarded(self._reader.begin(), PATIENCE_SECONDS)

    def snapshot(
        self, patience: float | None = PATIENCE_SECONDS
    ) -> AbstractAsyncContextManager[AsyncConnection]:
        """For reads that must all see one instant."""
        return self._guarded(self._snapshots.begin(), patience)

    def write(
        self, patience: float | None = PATIENCE_SECONDS
    ) -> AbstractAsyncContextManager[AsyncConnection]:
        """A transaction, on disk by the time the block ends."""
        return self._guarded(self._writer.begin(), patience)

    async def run(self, sql: str, *values: object) -> Sequence[Sequence[Any]]:
        """One statement, as its own transaction, without SQLAlchemy's cost a call.

        On SQLite it must be a small read.
        """
        if self.is_sqlite:
            return self._read_at_once(sql, values)
        async with self._guarded(self._pool.driver(), PATIENCE_SECONDS) as driver:
            return await fetch(driver, sql, *values)

    async def drop_old_pages(self) -> None:
        """Empty SQLite's write-ahead log, whose older pages still hold what was just erased.

        A long reader or a full disk puts that off until the next call, or the database's closing.
        """

        def checkpoint() -> None:
            with closing(sqlite3.connect(self._file, timeout=1)) as connection:
                connection.execute("PRAGMA fullfsync=ON")
                connection.execute("PRAGMA synchronous=FULL")
                connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")

        if self.is_sqlite:
            with suppress(sqlite3.OperationalError):
                await asyncio.to_thread(checkpoint)

    async def lock(self, connection: AsyncConnection, name: str) -> None:
        """Take turns with other replicas until this write ends. SQLite's writers always do."""
        if not self.is_sqlite:
            await connection.execute(select(func.pg_advisory_xact_lock(crc32(name.encode()))))

    def among(self, column: ColumnElement[str], name: str) -> ColumnElement[bool]:
        """IN the list bound to `name`, which PostgreSQL prepares once for lists of any length."""
        if self.is_sqlite:
            return column.in_(bindparam(name, expanding=True))
        return column == any_(bindparam(name, type_=postgresql.ARRAY(Text)))

    def upsert(self, table: Table) -> postgresql.Insert | sqlite.Insert:
        """An INSERT that offers ON CONFLICT."""
        return sqlite.insert(table) if self.is_sqlite else postgresql.insert(table)

    def overwrite(self, table: Table) -> Insert:
        """An INSERT that replaces a row with the same key."""
        return self._merge(table, adds=False)

    def add_to(self, table: Table) -> Insert:
        """An INSERT that adds its numbers to those of a row with the same key."""
        return self._merge(table, adds=True)

    def _merge(self, table: Table, adds: bool) -> Insert:
        # Building it costs more than running it, and leaves reference cycles behind.
        if (table, adds) not in self._merges:
            statement = self.upsert(table)
            new, columns = statement.excluded, [c for c in table.c if not c.primary_key]
            values = {c.name: c + new[c.name] if adds else new[c.name] for c in columns}
            self._merges[table, adds] = statement.on_conflict_do_update(
                index_elements=table.primary_key, set_=values
            )
        return self._merges[table, adds]

    async def reachable(self) -> bool:
        """Whether it answers, and isn't a standby."""
        is_doubted = False
        with suppress(UnavailableError):
            if self.is_sqlite:
                async with self.read() as connection:
                    return bool(await connection.scalar(text("SELECT 1")))
            # Another is kept next, so every connection of the pool is checked in its turn.
            async with self._guarded(self._pool.driver(keep=False), PATIENCE_SECONDS) as driver:
                is_doubted = True
                # A server behind a cut network closes no connection.
                async with asyncio.timeout(_CHECK_SECONDS):
                    if (await fetch(driver, "SHOW transaction_read_only"))[0][0] == "off":
                        return True
        if is_doubted:
            self._pool.drop_connections()  # After a failover they are all to the old primary.
        return False

    @property
    def was_just_full(self) -> bool:
        """A full disk still answers reads, so it is known by a write that has just failed."""
        return time.monotonic() - self._was_full_at < _FULL_SECONDS

    async def condition(self) -> Condition:
        if self.was_just_full:
            return "full"
        if self.is_sqlite and not has_room(self._folder):
            return "full"
        # The first try may only find that a pooled connection is dead.
        return "well" if await self.reachable() or await self.reachable() else "unreachable"

    async def size(self) -> int:
        """In bytes, without PostgreSQL's write-ahead log."""
        if self.is_sqlite:
            return Path(self._file).stat().st_size
        async with self.read() as connection:
            size = select(func.pg_database_size(func.current_database()))
            return int(await connection.scalar(size) or 0)

    async def free_bytes(self, disk_gb: float | None) -> float:
        """PostgreSQL can't tell how large its disk is, so without `disk_gb` this is NaN."""
        if self.is_sqlite:
            return shutil.disk_usage(self._folder).free
        return disk_gb * 1e9 - await self.size() if disk_gb else math.nan

    async def close(self) -> None:
        if not self.is_sqlite:
            await self._pool.close()
            return
        if self._on_the_loop:
            self._on_the_loop.close()
            self._on_the_loop = None
        await self._writer.dispose()
        await self._reader.dispose()

    def _read_at_once(self, sql: str, values: Sequence[object]) -> Sequence[Sequence[Any]]:
        """Handing it to a thread would take far longer than the read. No writer blocks a reader."""
        try:
            self._on_the_loop = self._on_the_loop or sqlite3.connect(
                self._file, timeout=0.1, check_same_thread=False
            )
            return self._on_the_loop.execute(sql, values).fetchall()
        except sqlite3.Error as error:
            if _is_passing(failure := DBAPIError(sql, None, error)):
                raise _outage(describe(failure)) from failure
            raise failure from None

    @asynccontextmanager
    async def _guarded(
        self, connecting: AbstractAsyncContextManager[T], patience: float | None
    ) -> AsyncIterator[T]:
        connected = False
        try:
            async with asyncio.timeout(patience), connecting as connection:
                connected = True
                yield connection
        except Exception as error:
            if (code := _code_of(error)) in _NO_ROOM:
                self._was_full_at = time.monotonic()
            elif code == _READ_ONLY:
                self._pool.drop_connections()
            elif code in _SHARED_SESSION:
                raise _outage(SHARED_SESSION) from error
            if not connected or _is_passing(error):
                raise _outage(describe(error)) from error
            raise


def chunks(items: Sequence[T], size: int = 1000) -> Iterator[Sequence[T]]:
    """Keeps an IN list within what both databases allow."""
    return (items[start : start + size] for start in range(0, len(items), size))


async def pages(
    database: Database, key: ColumnElement[str], *which: ColumnElement[bool]
) -> AsyncIterator[list[str]]:
    """A column's distinct values in order, so that no transaction holds up live work for long."""
    after = ""
    while True:
        query = select(key).distinct().where(key > after, *which).order_by(key).limit(100)
        async with database.read() as connection:
            page = list(await connection.scalars(query))
        if not page:
            return
        yield page
        after = page[-1]


def _outage(reason: str) -> UnavailableError:
    return UnavailableError(f"the database: {reason}", "database")


def is_deadlock(error: UnavailableError) -> bool:
    return _code_of(error.__cause__) == _DEADLOCK


def _code_of(error: BaseException | None) -> str:
    """PostgreSQL's SQLSTATE or SQLite's name for it, if the database itself refused."""
    cause = getattr(error, "orig", None)
    return str(getattr(cause, "sqlstate", None) or getattr(cause, "sqlite_errorname", ""))


def _is_passing(error: Exception) -> bool:
    if isinstance(error, DBAPIError):
        return (
            error.connection_invalidated
            or isinstance(error, InterfaceError)
            or _code_of(error).startswith((*_PASSING_SQLSTATES, *_PASSING_SQLITE))
        )
    return isinstance(error, OSError | PoolTimeoutError)


def _sqlite_engine(file: str, begin: str, connections: int, *more_pragmas: str) -> AsyncEngine:
    # Without fullfsync, a commit on macOS may get no further than the drive's cache.
    pragmas = ("journal_mode=WAL", "synchronous=FULL", "fullfsync=ON", "foreign_keys=ON")
    engine = create_async_engine(
        URL.create("sqlite+aiosqlite", database=file),
        pool_size=connections,
        max_overflow=0,
        hide_parameters=True,
        connect_args={"isolation_level": None, "timeout": 5},
    )

    @event.listens_for(engine.sync_engine, "connect")
    def configure(connection: sqlite3.Connection, _: Any) -> None:
        cursor = connection.cursor()
        for pragma in (*pragmas, *more_pragmas):
            cursor.execute(f"PRAGMA {pragma}")
        cursor.close()

    # The driver's own BEGIN comes late, and not at all for reads or schema changes.
    event.listen(engine.sync_engine, "begin", lambda connection: connection.exec_driver_sql(begin))
    return engine
