"""Where each projection stands in the feed. It is kept beside the projection's own tables."""

from sqlalchemy import Column, MetaData, Table, Text, bindparam, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from cuarenta_runtime.database import Database
from cuarenta_runtime.prepared import Prepared

from ..feed.cursor import Cursor

checkpoints = Table(
    "projection_checkpoints",
    MetaData(),
    Column("projection", Text, primary_key=True),
    Column("cursor", Text, nullable=False),
)

_BY_NAME = select(checkpoints.c.cursor).where(checkpoints.c.projection == bindparam("name"))
_MOVE = (
    update(checkpoints)
    .where(checkpoints.c.projection == bindparam("name"))
    .where(checkpoints.c.cursor == bindparam("start"))
    .values(cursor=bindparam("end"))
    .returning(checkpoints.c.projection)
)


class Checkpoint:
    """One projection's, for use outside a transaction."""

    def __init__(self, database: Database, name: str) -> None:
        self._name = name
        self._read = Prepared(database, _BY_NAME, is_small=True)
        self._move = Prepared(database, _MOVE)

    async def read(self) -> Cursor:
        rows = await self._read.rows(name=self._name)
        return Cursor.parse(rows[0][0]) if rows else Cursor()

    async def move(self, start: Cursor, end: Cursor) -> bool:
        """Whether it was stored at `start`, and so has moved."""
        return bool(await self._move.rows(name=self._name, start=str(start), end=str(end)))


async def read_checkpoint(connection: AsyncConnection, name: str) -> Cursor:
    """A projection that has none starts at the beginning."""
    return Cursor.parse(await connection.scalar(_BY_NAME, {"name": name}) or "")


async def write_checkpoint(
    database: Database, connection: AsyncConnection, name: str, cursor: Cursor
) -> None:
    row = {"projection": name, "cursor": str(cursor)}
    await connection.execute(database.overwrite(checkpoints), row)
