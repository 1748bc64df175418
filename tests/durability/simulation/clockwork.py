"""Takes real time and threads away, so that a seed decides the order of everything."""

import asyncio
import selectors
from contextlib import asynccontextmanager

from sqlalchemy import create_engine

from cuarenta_runtime.database import Database


class VirtualLoop(asyncio.SelectorEventLoop):
    """Whenever every task is waiting, its clock jumps to the next timer."""

    def __init__(self):
        self._jumps = _JumpingSelector()
        super().__init__(self._jumps)

    def time(self):
        return self._jumps.now

    def run_in_executor(self, executor, function, *args):
        future = self.create_future()
        future.set_result(function(*args))
        return future


class _JumpingSelector(selectors.SelectSelector):
    now = 0.0

    def select(self, timeout=None):
        assert timeout is not None, "every task waits, and no timer will wake any"
        self.now += timeout
        return []


class InlineDatabase(Database):
    """SQLite in memory, with no thread or pool: a transaction runs through without a pause."""

    def __init__(self):
        super().__init__("sqlite:///never-opened.db")
        self._connection = create_engine("sqlite://").connect()
        self._connection.exec_driver_sql("PRAGMA foreign_keys=ON")
        self._connection.commit()

    @asynccontextmanager
    async def write(self, patience=None):
        with self._connection.begin():
            yield _InlineConnection(self._connection)

    read = snapshot = write

    async def run(self, sql, *values):
        assert not self._connection.in_transaction(), "it would read another's uncommitted rows"
        return self._connection.connection.driver_connection.execute(sql, values).fetchall()

    async def drop_old_pages(self):
        """It has no file."""

    async def condition(self):
        return "well"  # It has no disk to fill, and no connection to lose.

    async def close(self):
        self._connection.close()
        self._connection.engine.dispose()


class _InlineConnection:
    def __init__(self, connection):
        self._connection = connection

    async def execute(self, *args):
        result = self._connection.execute(*args)
        return result.freeze()() if result.returns_rows else result

    async def scalar(self, *args):
        return self._connection.scalar(*args)

    async def scalars(self, *args):
        return (await self.execute(*args)).scalars()

    async def run_sync(self, function, *args):
        return function(self._connection, *args)
