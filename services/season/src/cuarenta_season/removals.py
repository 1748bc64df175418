"""Season's copy of the gateway's deletions and bans.

Comparing the two needs no message, so a database that is older or empty heals by itself. The copy
never goes backwards, so it also shows what an older copy of the gateway's database has lost.
"""

from collections.abc import AsyncIterator, Sequence

from sqlalchemy import Boolean, Column, Double, MetaData, Table, Text, func, select

from cuarenta_contracts.accounts import REMOVALS, BanChange, RemovalsQuestion
from cuarenta_eventsourcing.projections import Projector
from cuarenta_runtime.database import Database, chunks, pages
from cuarenta_runtime.queries import Peers

from .accounts import forget, forgotten
from .standings.bans import follow_bans
from .standings.projection import Standings

ban_changes = Table(
    "season_ban_changes",
    MetaData(),
    Column("player", Text, primary_key=True),
    Column("banned", Boolean, nullable=False),
    Column("at", Double, nullable=False),
)


async def follow_removals(
    database: Database, peers: Peers, projectors: Sequence[Projector]
) -> None:
    async with database.read() as connection:
        known = await connection.scalar(select(func.count()).select_from(forgotten)) or 0
    removals = await peers.ask(REMOVALS, RemovalsQuestion(known))
    await _copy_later(database, removals.bans)
    standings = next(each for each in projectors if isinstance(each.projection, Standings))
    await follow_bans(standings, {each.player for each in removals.bans if each.banned})
    for some in chunks(removals.deleted):
        async with database.read() as connection:
            heard = await connection.scalars(select(forgotten).where(forgotten.c.player.in_(some)))
        if new := sorted(set(some) - set(heard)):
            await forget(projectors, new)


def forgotten_accounts(database: Database) -> AsyncIterator[list[str]]:
    """The ids of those that it knows to be deleted, a page at a time."""
    return pages(database, forgotten.c.player)


async def known_ban_changes(database: Database) -> list[BanChange]:
    async with database.read() as connection:
        return [BanChange(*row) for row in await connection.execute(select(ban_changes))]


async def _copy_later(database: Database, changes: Sequence[BanChange]) -> None:
    known = {each.player: each.at for each in await known_ban_changes(database)}
    if later := [each for each in changes if each.at > known.get(each.player, 0)]:
        rows = [{"player": each.player, "banned": each.banned, "at": each.at} for each in later]
        async with database.write() as connection:
            await connection.execute(database.overwrite(ban_changes), rows)
