"""Having season count the statistics of 1.x again, unless they are all that is left of a match.

1.x counted a forfeit as neither a win nor a loss, and a match left before the cut not at all.
With no rows and no checkpoint, the projection reads the whole log by today's rule.
"""

from typing import Final

from sqlalchemy import delete, exists, func, select, union_all
from sqlalchemy.ext.asyncio import AsyncConnection

from cuarenta_eventsourcing.feed.cursor import Cursor
from cuarenta_eventsourcing.projections.checkpoints import checkpoints
from cuarenta_eventsourcing.tables import commits, positions, progress
from cuarenta_runtime.database import chunks
from cuarenta_runtime.migrations import revisions
from cuarenta_runtime.storage.copying import allow_long_work
from cuarenta_season.standings.tables import results
from cuarenta_season.statistics.projection import Statistics
from cuarenta_season.statistics.tables import tallies

from ..console import say
from .stores import STORES, Databases

_COUNTED_BY_1X: Final = ("0003", "0004", "0005", "0006", "0007", "0008")
# The `accept-loss` of 1.x skipped at least this many positions of the feed, and left no other mark.
_LEAP: Final = 100_000
_KEPT: Final = (
    "The statistics are kept as 1.x counted them, since they may be all that is left of matches"
    " that the log has lost. `cuarenta season rebuild statistics` would count only the log's."
)


async def recount_statistics(databases: Databases) -> None:
    """For when match's database is up to date, and season's is about to be migrated."""
    async with databases["season"].write(patience=None) as season:
        await databases["season"].lock(season, "season migrations")
        if await _are_of_1x(season):
            async with databases["match"].snapshot(patience=None) as log:
                await recount_statistics_within(season, log)


async def recount_statistics_within(season: AsyncConnection, log: AsyncConnection) -> None:
    """The same in the caller's transactions."""
    if not await _are_of_1x(season):
        return
    await allow_long_work(season)
    await allow_long_work(log)
    if await season.scalar(select(exists().select_from(tallies))) and (
        await _went_on_after_a_loss(log) or await _lacks_what_was_counted(log, season)
    ):
        say(_KEPT)
        return
    for table in Statistics.tables:
        await season.execute(delete(table))
    await season.execute(delete(checkpoints).where(checkpoints.c.projection == Statistics.name))


async def _are_of_1x(season: AsyncConnection) -> bool:
    revision, _ = await season.run_sync(revisions, "season", STORES["season"].migrations)
    return revision in _COUNTED_BY_1X


async def _went_on_after_a_loss(log: AsyncConnection) -> bool:
    """The season's results can't tell, since the statistics count friends' matches too."""
    given = union_all(select(positions.c.position), select(progress.c.numbered)).subquery()
    before = func.lag(given.c.position).over(order_by=given.c.position)
    steps = select((given.c.position - func.coalesce(before, 0)).label("size")).subquery()
    return bool(await log.scalar(select(exists().where(steps.c.size >= _LEAP))))


async def _lacks_what_was_counted(log: AsyncConnection, season: AsyncConnection) -> bool:
    """A loss that nobody has accepted yet: the log was emptied, or is an older copy."""
    end = await log.scalar(select(progress.c.numbered)) or 0
    cursors = await season.scalars(select(checkpoints.c.cursor))
    if any(Cursor.parse(cursor).position > end for cursor in cursors):
        return True
    for ids in chunks((await season.scalars(select(results.c.match_id).distinct())).all()):
        logged = select(func.count(commits.c.stream_id.distinct()))
        if await log.scalar(logged.where(commits.c.stream_id.in_(ids))) != len(ids):
            return True
    return False
