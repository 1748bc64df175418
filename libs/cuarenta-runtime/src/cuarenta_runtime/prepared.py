"""A query that runs for every request."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Select
from sqlalchemy.dialects.postgresql.asyncpg import PGDialect_asyncpg

from .database import Database


class Prepared:
    """On PostgreSQL it is compiled once, and goes straight to the driver."""

    def __init__(self, database: Database, query: Select[*tuple[Any, ...]]) -> None:
        self._database, self._query = database, query
        if not database.is_sqlite:
            compiled = query.compile(dialect=PGDialect_asyncpg())  # type: ignore[no-untyped-call]
            self._sql, self._names = str(compiled), compiled.positiontup or []
            self._constants = {
                name: bound.value
                for bound, name in compiled.bind_names.items()
                if not bound.required
            }

    async def rows(self, **values: object) -> Sequence[Sequence[Any]]:
        if not self._database.is_sqlite:
            values = self._constants | values
            return await self._database.run(self._sql, *(values[name] for name in self._names))
        async with self._database.read() as connection:
            return (await connection.execute(self._query, values)).all()
