"""The operator's notice. It is a setting and not history, so it is one row and no event."""

from sqlalchemy import Boolean, Column, Integer, MetaData, Table, Text, delete, select

from cuarenta_contracts.notice import NO_NOTICE, Notice
from cuarenta_runtime.database import Database

notices = Table(
    "match_notice",
    MetaData(),
    Column("id", Integer, primary_key=True),
    Column("text", Text, nullable=False),
    Column("new_matches", Boolean, nullable=False),
)


async def read_notice(database: Database) -> Notice:
    async with database.read() as connection:
        row = (await connection.execute(select(notices.c.text, notices.c.new_matches))).first()
    return Notice(*row) if row else NO_NOTICE


async def write_notice(database: Database, notice: Notice) -> None:
    async with database.write() as connection:
        if notice.text is None:
            await connection.execute(delete(notices))
        else:
            row = {"id": 1, "text": notice.text, "new_matches": notice.new_matches}
            await connection.execute(database.overwrite(notices), row)
