"""Making projections again from one reading of the whole history, while their tables are served.

The events go into empty copies of the tables. One transaction then swaps the copies' rows in, with
their checkpoint, so a reader sees all of the old or all of the new. A rebuild that is stopped
sooner changes nothing.
"""

import re
import secrets
import time
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass, field
from typing import Final, NamedTuple

from sqlalchemy import Connection, MetaData, Table, delete, exists, func, insert, inspect, select
from sqlalchemy.ext.asyncio import AsyncConnection

from ..feed.cursor import Cursor
from ..feed.history import Page, history
from .checkpoints import read_checkpoint, write_checkpoint
from .projector import Projector, types_for

_COPY_NAME: Final = re.compile(r"rebuild_([0-9]+)_[0-9a-f]{4}_\w+")
_ABANDONED_AFTER_SECONDS: Final = 7 * 24 * 3600


class Difference(NamedTuple):
    """What a swap did to one table. `rows` is how many it has now."""

    rows: int
    added: int
    removed: int
    changed: int

    @property
    def mended(self) -> int:
        return self.added + self.removed + self.changed


@dataclass
class Rebuilt:
    """`tables` lacks those that `unreadable` streams kept from being swapped in."""

    unreadable: set[str] = field(default_factory=set)
    tables: dict[Table, Difference] = field(default_factory=dict)


async def rebuild(
    projectors: Sequence[Projector],
    skip_unreadable: bool = False,
    on_page: Callable[[Cursor, Cursor], object] = lambda reached, head: None,
) -> Rebuilt:
    """A damaged stream might drop out of a projection, so that takes `skip_unreadable`."""
    report, reached = Rebuilt(), Cursor()
    async with AsyncExitStack() as made:
        to_do = {each: await made.enter_async_context(_empty_copies(each)) for each in projectors}
        while to_do:
            served_before = {projector: await projector.checkpoint() for projector in to_do}
            async for page in history(projectors[0].peers, reached, *types_for(projectors)):
                for projector, copies in to_do.items():
                    await _fill(projector, copies, page)
                reached = page.end
                report.unreadable.update(page.unreadable)
                on_page(page.end, page.head)
            if report.unreadable and not skip_unreadable:
                break
            for projector, before in served_before.items():
                if swapped := await _swap(projector, to_do[projector], reached, before):
                    report.tables |= swapped
                    del to_do[projector]
    return report


async def _fill(projector: Projector, copies: Mapping[Table, Table], page: Page) -> None:
    projection, events = projector.projection, projector.wanted_of(page)
    await projector.drop_ended(page, copies)
    if events and (changes := await projection.prepare(events)):
        async with projector.writing(copies) as transaction:
            await projection.store(transaction, changes)
            transaction.after_commit.clear()  # It has all been reported before.


async def _swap(
    projector: Projector, copies: Mapping[Table, Table], reached: Cursor, served_before: Cursor
) -> dict[Table, Difference] | None:
    """`None` if the served tables have just got further: a swap would take them back."""
    projection = projector.projection
    await projection.prepare_swap()
    async with projector.writing(copies, patience=None) as transaction:
        connection = transaction.connection
        served = await read_checkpoint(connection, projection.name)
        if served > reached and served != served_before:
            return None
        await projection.before_swap(transaction)
        await write_checkpoint(projector.database, connection, projection.name, reached)
        return {table: await _swap_rows(connection, table, copy) for table, copy in copies.items()}


@asynccontextmanager
async def _empty_copies(projector: Projector) -> AsyncIterator[Mapping[Table, Table]]:
    beside, prefix = MetaData(), f"rebuild_{time.time():.0f}_{secrets.token_hex(2)}_"
    copies = {
        table: table.to_metadata(beside, name=prefix + table.name)
        for table in projector.projection.tables
    }
    async with projector.writing() as transaction:
        await transaction.connection.run_sync(_drop_abandoned_copies)
        await transaction.connection.run_sync(beside.create_all)
    try:
        yield copies
    finally:
        async with projector.database.write(patience=None) as connection:
            await connection.run_sync(beside.drop_all)


def _drop_abandoned_copies(connection: Connection) -> None:
    """Those of a rebuild that was killed. A recent one may belong to a rebuild that still runs."""
    for name in inspect(connection).get_table_names():
        found = _COPY_NAME.fullmatch(name)
        if found and int(found[1]) < time.time() - _ABANDONED_AFTER_SECONDS:
            Table(name, MetaData()).drop(connection)


async def _swap_rows(connection: AsyncConnection, served: Table, copy: Table) -> Difference:
    """Only rows that differ are written, and the table keeps its name and its indexes."""
    same_key = [key == copy.c[key.name] for key in served.primary_key]
    same_row = [c.is_not_distinct_from(copy.c[c.name]) for c in served.c if not c.primary_key]
    removed = await connection.execute(delete(served).where(~exists().where(*same_key)))
    changed = await connection.execute(delete(served).where(~exists().where(*same_key, *same_row)))
    missing = select(copy).where(~exists().where(*same_key))
    rows, kept = [
        await connection.scalar(select(func.count()).select_from(table)) or 0
        for table in (copy, served)
    ]
    await connection.execute(insert(served).from_select(served.c.keys(), missing))
    return Difference(rows, rows - kept - changed.rowcount, removed.rowcount, changed.rowcount)
