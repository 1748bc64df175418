"""A statement that runs for every request or batch."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Select, Update
from sqlalchemy.dialects import sqlite
from sqlalchemy.dialects.postgresql.asyncpg import PGDialect_asyncpg

from .database import Database


class Prepared:
    """On PostgreSQL it is compiled once, and goes straight to the driver.

    On SQLite only one that `is_small` does: it must read few rows, by key, and take no list.
    An update is a transaction of its own, and must return a column.
    """

    def __init__(
        self, database: Database, query: Select[*tuple[Any, ...]] | Update, is_small: bool = False
    ) -> None:
        self._database, self._query = database, query
        self._is_compiled = is_small or not database.is_sqlite
        if self._is_compiled:
            dialect: Any = sqlite.dialect if database.is_sqlite else PGDialect_asyncpg
            compiled = query.compile(dialect=dialect())
            self._sql, self._names = str(compiled), compiled.positiontup or []
            self._constants = {
                name: bound.value
                for bound, name in compiled.bind_names.items()
                if not bound.required
            }

    async def rows(self, **values: object) -> Sequence[Sequence[Any]]:
        if self._is_compiled:
            values = self._constants | values
            return await self._database.run(self._sql, *(values[name] for name in self._names))
        begin = self._database.write if self._query.is_dml else self._database.read
        async with begin() as connection:
            return (await connection.execute(self._query, values)).all()
