"""Giving every commit a position in one order that never changes.

A sequence column would not do. Transactions commit out of turn, so a reader of `id > last` would
skip a row that commits late. Instead each append leaves a row in an outbox, and whoever holds the
feed's lock numbers what is there, which has all been committed. A stream's next commit is appended
only after the one before, so it also comes later in the outbox.
"""

import asyncio
import secrets
from typing import Final, NamedTuple

from msgspec import json
from sqlalchemy import ColumnElement, bindparam, delete, exists, func, select, update
from sqlalchemy.exc import IntegrityError
from sqlalchemy.ext.asyncio import AsyncConnection

from cuarenta_runtime.bulk import Row, Step, write_rows
from cuarenta_runtime.database import Database
from cuarenta_runtime.prepared import Prepared

from ..tables import commits, eras, outbox, positions, progress
from .cursor import Cursor
from .eras import Eras

_ROWS_AT_ONCE: Final = 200  # Each names up to 100 commits, and others wait for the lock.
_PROGRESS: Final = select(
    progress.c.numbered,
    progress.c.published,
    progress.c.relay,
    exists().select_from(outbox),
)
_LOCK: Final = select(progress.c.numbered).with_for_update()
_TAKE_OLDEST: Final = (
    delete(outbox)
    .where(outbox.c.id.in_(select(outbox.c.id).order_by(outbox.c.id).limit(_ROWS_AT_ONCE)))
    .returning(outbox.c.id, outbox.c.commits)
)
_NUMBERED: Final = update(progress).values(numbered=bindparam("position"))
_PUBLISHED: Final = (
    update(progress)
    .where(progress.c.published < bindparam("position"))
    .values(published=bindparam("position"))
    .returning(progress.c.published)
)
_FIRST_OF_ERA: Final = select(func.max(eras.c.first)).where(eras.c.first <= bindparam("first"))
_ERAS: Final = (
    select(eras)
    .where(eras.c.first >= func.coalesce(_FIRST_OF_ERA.correlate(None).scalar_subquery(), 0))
    .where(eras.c.first <= bindparam("last"))
    .order_by(eras.c.first)
)


class Progress(NamedTuple):
    numbered: int
    published: int
    relay: str
    has_unnumbered: bool


class FeedOrder:
    def __init__(self, database: Database) -> None:
        self._database, self._progress = database, Prepared(database, _PROGRESS, is_small=True)
        self._published = Prepared(database, _PUBLISHED)
        self._eras = Prepared(database, _ERAS, is_small=True)
        self._one_at_a_time = asyncio.Lock()
        self._left_at: tuple[int, int] | None = None  # The last position given here, and its era.

    async def progress(self) -> Progress:
        [row] = await self._progress.rows()
        return Progress(*row)

    async def head(self) -> int:
        """The last position, once all that has been stored so far has one."""
        async with self._one_at_a_time:  # Readers ask together, and one numbering does for all.
            now = await self.progress()
            return await self.number() if now.has_unnumbered else now.numbered

    async def eras(self, first: int, last: int) -> Eras:
        """Those of the positions from `first` to `last`."""
        return Eras(await self._eras.rows(first=first, last=last))

    async def cursor_at(self, position: int) -> Cursor:
        return (await self.eras(position, position)).cursor(position)

    async def gave_out(self, cursor: Cursor) -> bool:
        """False for a cursor that a restore has undone, and for one that somebody made up."""
        if cursor.last_position > (await self.progress()).numbered:
            return False
        return cursor.era == (await self.cursor_at(cursor.last_position)).era

    async def number(self) -> int:
        """Empty the outbox, and return the last position."""
        while True:
            try:
                position, is_empty = await self._number_oldest(Step("insert", positions))
            except IntegrityError:
                # A commit whose row was restored has a position already, and keeps it.
                position, is_empty = await self._number_oldest(Step("offer", positions))
            if is_empty:
                return position

    async def leap_to(self, position: int) -> None:
        """Pass over the positions up to this one, in an era that no cursor has yet."""
        async with self._database.write() as connection:
            last: int = (await connection.execute(_LOCK)).scalar_one()
            await self._begin_era(connection, last + 1)
            await connection.execute(_NUMBERED, {"position": position})

    async def name_relay(self, relay: str) -> None:
        async with self._database.write() as connection:
            await connection.execute(update(progress).values(relay=relay))

    async def mark_published(self, position: int) -> None:
        await self._published.rows(position=position)

    async def _number_oldest(self, step: Step) -> tuple[int, bool]:
        async with self._database.write() as connection:
            last: int = (await connection.execute(_LOCK)).scalar_one()
            if not (appends := sorted((await connection.execute(_TAKE_OLDEST)).all())):
                return last, True
            position, rows = last, list[Row]()
            for _, appended in appends:
                for stream_id, seq in sorted(json.decode(appended)):
                    rows.append((stream_id, seq, position := position + 1))
            era = Eras(await connection.execute(_ERAS, {"first": last, "last": last})).of(last)
            if (last, era) != self._left_at:
                era = await self._begin_era(connection, last + 1)
            await write_rows(self._database, {step: rows}, connection)
            await connection.execute(_NUMBERED, {"position": position})
        self._left_at = position, era
        return position, len(appends) < _ROWS_AT_ONCE

    async def _begin_era(self, connection: AsyncConnection, first: int) -> int:
        era = 1 + secrets.randbits(32)
        await connection.execute(self._database.overwrite(eras), {"first": first, "era": era})
        return era


def is_published(stream_id: ColumnElement[str]) -> ColumnElement[bool]:
    """Whether the relay has passed the stream's last commit."""
    last = select(func.max(commits.c.seq)).where(commits.c.stream_id == stream_id)
    last_published = select(func.max(positions.c.seq)).where(
        positions.c.stream_id == stream_id,
        positions.c.position <= select(progress.c.published).scalar_subquery(),
    )
    return last.scalar_subquery().is_not_distinct_from(last_published.scalar_subquery())
