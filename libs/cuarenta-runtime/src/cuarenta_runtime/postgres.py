"""Connections to PostgreSQL that outlast a failover, directly or through PgBouncer."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from functools import cache
from typing import TYPE_CHECKING, Any, Final
from weakref import WeakSet

from sqlalchemy import event
from sqlalchemy.exc import DBAPIError, DisconnectionError, IntegrityError
from sqlalchemy.ext.asyncio import AsyncConnection, create_async_engine

from .postgres_url import parse_url

if TYPE_CHECKING:
    import asyncpg

SHARED_SESSION: Final = "a pooler shares sessions between clients: set pool_mode = session"

# Sent after connecting, since PgBouncer refuses or ignores them as start-up parameters.
SESSION_SETTINGS: Final = {
    # A replica that freezes inside a transaction must not hold up its successor.
    "idle_in_transaction_session_timeout": "5s",
    "lock_timeout": "5s",
    "jit": "off",
    # A plan made while a table was small must still do once it has grown.
    "enable_seqscan": "off",
    # Or else a statement that takes arrays is planned again for each batch.
    "plan_cache_mode": "force_generic_plan",
    # The tables refuse the writes of a service that doesn't set this: see `fence.py`.
    "cuarenta.release": "2",
}
_SET_UP: Final = "".join(f"SET {name} = '{value}';" for name, value in SESSION_SETTINGS.items())
_ENOUGH_TO_SPARE_ONE: Final = 4


class PostgresPool:
    def __init__(self, url: str, connections: int, primary_only: bool) -> None:
        self._url, self._primary_only = url, primary_only
        self._open: WeakSet[asyncpg.Connection[Any]] = WeakSet()
        self._may_keep_one = connections >= _ENOUGH_TO_SPARE_ONE
        self._kept: tuple[AsyncConnection, asyncpg.Connection[Any]] | None = None
        self.engine = create_async_engine(
            "postgresql+asyncpg://",
            async_creator=self._connect,
            isolation_level="AUTOCOMMIT",
            pool_size=connections,
            max_overflow=0,
            hide_parameters=True,
        )
        event.listen(self.engine.sync_engine, "checkout", _replace_if_closed)

    @asynccontextmanager
    async def driver(self, keep: bool = True) -> AsyncIterator["asyncpg.Connection[Any]"]:
        """One of the pool's connections as asyncpg's own, for `fetch`.

        One is kept checked out between calls, since a checkout costs more than a small statement.
        """
        if self._kept and self._kept[1].is_closed():
            await self._give_back_kept()
        taken, self._kept = self._kept, None
        connection, driver = taken or await self._check_out()
        try:
            yield driver
        finally:
            if keep and self._may_keep_one and self._kept is None:
                self._kept = connection, driver
            else:
                await asyncio.shield(_give_back(connection, driver))

    async def close(self) -> None:
        self._may_keep_one = False
        await self._give_back_kept()
        await self.engine.dispose()

    def drop_connections(self) -> None:
        """Those in use too: their statements fail at once, and are tried again on new ones."""
        for connection in list(self._open):
            connection.terminate()

    async def _check_out(self) -> tuple[AsyncConnection, "asyncpg.Connection[Any]"]:
        connection = await self.engine.connect()
        driver: Any = (await connection.get_raw_connection()).driver_connection
        return connection, driver

    async def _give_back_kept(self) -> None:
        kept, self._kept = self._kept, None
        if kept:
            await asyncio.shield(_give_back(*kept))

    async def _connect(self) -> "asyncpg.Connection[Any]":
        connection = await connect(self._url, self._primary_only)
        try:
            await connection.execute(_SET_UP)
        except BaseException:
            connection.terminate()
            raise
        self._open.add(connection)
        return connection


async def fetch(
    driver: "asyncpg.Connection[Any]", sql: str, *values: object
) -> Sequence[Sequence[Any]]:
    """It raises SQLAlchemy's errors, as every other way to the database does."""
    import asyncpg

    try:
        rows: list[Any] = await driver.fetch(sql, *values)
    except asyncpg.IntegrityConstraintViolationError as error:
        raise IntegrityError(sql, None, error) from None
    except BaseException as error:
        lost = driver.is_closed() or isinstance(error, OSError | asyncpg.InterfaceError)
        driver.terminate()  # It may be in mid-statement.
        if not isinstance(error, Exception):
            raise
        raise DBAPIError(sql, None, error, connection_invalidated=lost) from None
    return rows


async def connect(url: str, primary_only: bool = False) -> "asyncpg.Connection[Any]":
    """To the primary among the URL's hosts. An operator's command can read a standby instead."""
    import asyncpg

    parsed = parse_url(url)
    options: dict[str, Any] = {"timeout": parsed.timeout, "connection_class": _connection_class()}
    try:
        # Each host gets its own time, or one that is cut off would use up the others'.
        return await _first_to_answer(parsed.hosts, parsed.session or "read-write", options)
    except asyncpg.TargetServerAttributeNotMatched:
        if primary_only or parsed.session:
            raise
        return await _first_to_answer(parsed.hosts, "any", options)


async def _first_to_answer(
    urls: list[str], session: Any, options: dict[str, Any]
) -> "asyncpg.Connection[Any]":
    import asyncpg

    failures: list[Exception] = []
    for url in list(urls):
        try:
            connection: asyncpg.Connection[Any] = await asyncpg.connect(
                url, target_session_attrs=session, **options
            )
        except asyncpg.TargetServerAttributeNotMatched:
            failures.insert(0, asyncpg.TargetServerAttributeNotMatched(_mismatch(session)))
        except (OSError, asyncpg.CannotConnectNowError) as error:
            failures.append(error)
        else:
            return connection
        urls.sort(key=url.__eq__)  # The one that failed is tried last from now on.
    raise failures[0]


def _mismatch(session: str) -> str:
    if session in ("read-write", "primary"):
        return "it is a standby or read-only, and takes no writes"
    return f"it is not what target_session_attrs={session} asks for"


async def _give_back(connection: AsyncConnection, driver: "asyncpg.Connection[Any]") -> None:
    if driver.is_closed():
        await connection.invalidate()
    await connection.close()


def _replace_if_closed(adapted: Any, *_: object) -> None:
    if adapted.driver_connection.is_closed():
        raise DisconnectionError  # The pool then opens another, and its user sees nothing.


@cache
def _connection_class() -> "type[asyncpg.Connection[Any]]":
    import asyncpg

    class Connection(asyncpg.Connection):
        async def close(self, *, timeout: float | None = None) -> None:
            """asyncpg's own waits for the server, and first cancels the statement under way.

            Cancelling a commit that waits for its standby would make it visible with no second
            copy. A retry would then be acknowledged, and a failover would lose it.
            """
            self.terminate()

    return Connection
