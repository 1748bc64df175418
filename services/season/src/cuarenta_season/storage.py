"""What season offers the commands that move its data, or look for what is lost."""

from collections.abc import AsyncIterator, Iterable
from pathlib import Path
from typing import Final

from sqlalchemy import exists, select

from cuarenta_eventsourcing.feed.cursor import Cursor
from cuarenta_eventsourcing.projections.checkpoints import checkpoints, write_checkpoint
from cuarenta_runtime.database import Database, pages
from cuarenta_runtime.storage import Store

from .standings.tables import results, seasons
from .statistics.tables import tallies

STORE: Final = Store(
    "season", Path(__file__).with_name("migrations"), (checkpoints.name, seasons.name)
)


async def checkpoints_of(database: Database) -> dict[str, Cursor]:
    """By projection."""
    async with database.read() as connection:
        rows = await connection.execute(select(checkpoints))
    return {name: Cursor.parse(cursor) for name, cursor in rows}


async def move_checkpoints(database: Database, projections: Iterable[str], to: Cursor) -> None:
    async with database.write() as connection:
        for name in projections:
            await write_checkpoint(database, connection, name, to)


async def counts_anybody(database: Database) -> bool:
    either = exists().select_from(results) | exists().select_from(tallies)
    async with database.read() as connection:
        return bool(await connection.scalar(select(either)))


def counted_matches(database: Database) -> AsyncIterator[list[str]]:
    """Their ids, a page at a time."""
    return pages(database, results.c.match_id)


async def counted_accounts(database: Database) -> AsyncIterator[list[str]]:
    """Their ids, a page at a time. An id may come twice."""
    for key in (results.c.player, tallies.c.player):
        async for page in pages(database, key):
            yield page


async def still_counted(database: Database, players: list[str]) -> set[str]:
    counted: set[str] = set()
    async with database.read() as connection:
        for key in (results.c.player, tallies.c.player):
            counted.update(await connection.scalars(select(key).distinct().where(key.in_(players))))
    return counted
