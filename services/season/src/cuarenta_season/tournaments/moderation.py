"""What an operator may do to tournaments. It needs the database alone, and no running season."""

import time
from collections.abc import AsyncIterator

from sqlalchemy import select

from cuarenta_contracts.base import Json
from cuarenta_runtime.database import Database, pages

from .domain import decisions
from .domain.events import NameRemoved
from .store import TournamentStore
from .tables import tournaments


async def every_tournament(database: Database) -> AsyncIterator[Json]:
    async for ids in pages(database, tournaments.c.id):
        async with database.read() as connection:
            rows = await connection.execute(select(tournaments).where(tournaments.c.id.in_(ids)))
        for row in rows.mappings():
            yield dict(row)


async def remove_name(database: Database, id: str) -> None:
    store = TournamentStore(database, time.time)
    await store.amend(id, lambda state: [NameRemoved()] if state.has_name else [])


async def cancel(database: Database, id: str) -> None:
    await TournamentStore(database, time.time).amend(id, decisions.cancel)
