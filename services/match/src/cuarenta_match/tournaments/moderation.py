"""What an operator may do to tournaments. It needs the database alone, and no running service."""

import time
from collections.abc import AsyncIterator

from sqlalchemy import select

from cuarenta_contracts.base import Json
from cuarenta_runtime.database import Database, pages

from .domain import decisions
from .domain.events import NameRemoved
from .store import TournamentStore
from .tables import named_tournaments, names, tournaments


async def every_tournament(database: Database) -> AsyncIterator[Json]:
    row = tournaments.c
    listed = select(row.id, names.c.name, row.status, row.created_at, row.organiser, row.seq)
    listed = listed.select_from(named_tournaments).order_by(row.id)
    async for ids in pages(database, row.id):
        async with database.read() as connection:
            rows = await connection.execute(listed.where(row.id.in_(ids)))
        for each in rows.mappings():
            yield dict(each)


async def remove_name(database: Database, id: str) -> None:
    store = TournamentStore(database, time.time)
    await store.amend(id, lambda state: [NameRemoved()] if state.has_name else [])


async def cancel(database: Database, id: str) -> None:
    await TournamentStore(database, time.time).amend(id, decisions.cancel)
