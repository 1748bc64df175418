"""Giving every commit a position in one order that never changes.

A sequence column would not do. Transactions commit out of turn, so a reader of `id > last` would
skip a row that commits late. Instead each append leaves a row in an outbox, and whoever holds the
feed's lock numbers what is there, which has all been committed. A stream's next commit is appended
only after the one before, so it also comes later in the outbox.
"""

import asyncio
from typing import Final, NamedTuple

from msgspec import json
from sqlalchemy import ColumnElement, bindparam, delete, exists, func, select, update
from sqlalchemy.exc import IntegrityError

from cuarenta_runtime.bulk import Row, Step, write_rows
from cuarenta_runtime.database import Database
from cuarenta_runtime.prepared import Prepared

from ..tables import commits, outbox, positions, progress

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


class Progress(NamedTuple):
    numbered: int
    published: int
    relay: str
    has_unnumbered: bool


class FeedOrder:
    def __init__(self, database: Database) -> None:
        self._database, self._progress = database, Prepared(database, _PROGRESS, is_small=True)
        self._published = Prepared(database, _PUBLISHED)
        self._one_at_a_time = asyncio.Lock()

    async def progress(self) -> Progress:
        [row] = await self._progress.rows()
        return Progress(*row)

    async def head(self) -> int:
        """The last position, once all that has been stored so far has one."""
        async with self._one_at_a_time:  # Readers ask together, and one numbering does for all.
            now = await self.progress()
            return await self.number() if now.has_unnumbered else now.numbered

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

    async def _number_oldest(self, step: Step) -> tuple[int, bool]:
        async with self._database.write() as connection:
            position: int = (await connection.execute(_LOCK)).scalar_one()
            appends = sorted((await connection.execute(_TAKE_OLDEST)).all())
            rows: list[Row] = []
            for _, appended in appends:
                for stream_id, seq in sorted(json.decode(appended)):
                    rows.append((stream_id, seq, position := position + 1))
            await write_rows(self._database, {step: rows}, connection)
            await connection.execute(_NUMBERED, {"position": position})
        return position, len(appends) < _ROWS_AT_ONCE

    async def name_relay(self, relay: str) -> None:
        async with self._database.write() as connection:
            await connection.execute(update(progress).values(relay=relay))

    async def mark_published(self, position: int) -> None:
        await self._published.rows(position=position)


def is_published(stream_id: ColumnElement[str]) -> ColumnElement[bool]:
    """Whether the relay has passed the stream's last commit."""
    last = select(func.max(commits.c.seq)).where(commits.c.stream_id == stream_id)
    last_published = select(func.max(positions.c.seq)).where(
        positions.c.stream_id == stream_id,
        positions.c.position <= select(progress.c.published).scalar_subquery(),
    )
    return last.scalar_subquery().is_not_distinct_from(last_published.scalar_subquery())
