"""What match offers the commands that move its data, or look for what is lost."""

from collections.abc import Sequence
from pathlib import Path
from typing import Final

from sqlalchemy import delete, exists, select

from cuarenta_eventsourcing.feed.cursor import Cursor
from cuarenta_eventsourcing.feed.order import FeedOrder
from cuarenta_eventsourcing.tables import commits, eras, positions, progress
from cuarenta_runtime.database import Database
from cuarenta_runtime.storage import Store

from .commands.idle_clock import heartbeats
from .log.store import MatchStore
from .notice import notices
from .projections.tables import KEYS, matches
from .tournaments.rebuild import drop_unlogged

# The last two are found only in a database that has not been migrated to 2.0 yet.
_HOUSEKEEPING: Final = (
    eras.name,
    progress.name,
    heartbeats.name,
    notices.name,
    "match_feed_progress",
    "match_last_sweep",
)

STORE: Final = Store("match", Path(__file__).with_name("migrations"), _HOUSEKEEPING)

# The topic and its readers may have got further into a lost log than season had.
_LEAP: Final = 100_000


async def log_end(database: Database) -> Cursor | None:
    """The feed's last cursor. None if the log's rows were deleted from under the other tables."""
    is_hollow = exists().select_from(matches) & ~exists().select_from(commits)
    async with database.read() as connection:
        position = await connection.scalar(select(progress.c.numbered).where(~is_hollow))
    return None if position is None else Cursor(position)


async def unended_among(database: Database, match_ids: Sequence[str]) -> set[str]:
    """Those that the log has no end of. A damaged match is not among them: it may have one."""
    logged = exists().where(commits.c.stream_id == matches.c.id)
    ended = select(matches.c.id).where(
        matches.c.id.in_(match_ids), matches.c.ended_at.is_not(None), logged
    )
    async with database.read() as connection:
        doubtful = set(match_ids) - set(await connection.scalars(ended))
    # The directory only saves time: the log has the last word.
    logs = await MatchStore(database).read(sorted(doubtful))
    return {id for id, log in logs.items() if not (log.fault or (log.match and log.match.over))}


async def has_given_out(database: Database, cursor: Cursor) -> bool:
    """False for a cursor that a restore, or the loss of the log's end, has undone."""
    if await log_end(database) is None:
        return cursor == Cursor()
    return await FeedOrder(database).gave_out(cursor)


async def go_on_after(database: Database, reached: Cursor) -> Cursor:
    """Give new commits positions past `reached`, and return the cursor from which they follow."""
    first = {"id": 1, "numbered": 0, "published": 0, "relay": ""}
    async with database.write(patience=None) as connection:
        await connection.execute(database.upsert(progress).on_conflict_do_nothing(), first)
        for key in (positions.c.stream_id, *KEYS):
            unlogged = ~exists().where(commits.c.stream_id == key)
            await connection.execute(delete(key.table).where(unlogged))
    await drop_unlogged(database)
    order = FeedOrder(database)
    await order.leap_to(position := max(await order.number(), reached.position) + _LEAP)
    return await order.cursor_at(position)
