"""Following the gateway's bans. A banned account keeps its results, and has no row in the table."""

from sqlalchemy import select

from cuarenta_contracts.queries import Players
from cuarenta_eventsourcing.projections import Projector
from cuarenta_runtime.database import Database

from .projection import apply_bans
from .tables import banned


async def known_bans(database: Database) -> Players:
    """Season's own copy of the gateway's list."""
    async with database.read() as connection:
        return Players(players=list(await connection.scalars(select(banned.c.player))))


async def follow_bans(projector: Projector, wanted: set[str]) -> None:
    """It compares whole lists, so it depends on no message."""
    if set((await known_bans(projector.database)).players) != wanted:
        async with projector.writing() as transaction:
            await apply_bans(transaction, wanted)
