"""Giving the matches that ended under an earlier release the rows that this one derives."""

from collections.abc import Callable
from typing import Final

from sqlalchemy import exists, func, select

from cuarenta_runtime.bulk import write_rows
from cuarenta_runtime.database import Database, pages

from ..log.store import MatchStore
from .rows import directory_rows
from .tables import endings, matches

_IS_DUE: Final = matches.c.ended_at.is_not(None) & ~exists().where(
    endings.c.match_id == matches.c.id
)


async def count_due(database: Database) -> int:
    async with database.snapshot(patience=None) as connection:
        return await connection.scalar(select(func.count(matches.c.id)).where(_IS_DUE)) or 0


async def backfill(database: Database, progress: Callable[[int], object]) -> None:
    """A match's ending is stored with its other rows, so a run that is stopped loses nothing."""
    store = MatchStore(database)
    async for page in pages(database, matches.c.id, _IS_DUE):
        logs = await store.read(page)
        await write_rows(database, directory_rows(log.match for log in logs.values() if log.match))
        progress(len(page))
