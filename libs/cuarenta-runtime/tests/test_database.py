"""The same behaviour on SQLite and on PostgreSQL."""

import asyncio

import pytest
from sqlalchemy import Column, Double, MetaData, Table, Text, select
from sqlalchemy.exc import DBAPIError, IntegrityError

from cuarenta_contracts.base import UnavailableError
from cuarenta_runtime.bulk import Step, write_rows
from cuarenta_runtime.database import Database, NewerDatabaseError
from cuarenta_runtime.migrations import migrate
from cuarenta_runtime.prepared import Prepared
from tests.support import servers, wait_until

metadata = MetaData()
notes, drafts = (
    Table(name, metadata, Column("id", Text, primary_key=True), Column("at", Double))
    for name in ("notes", "drafts")
)
SCRIPT = """
from alembic import op
revision, down_revision = {revision!r}, {after!r}
def upgrade():
    op.execute({sql!r})
"""


async def rows_of(database, table):
    async with database.read() as connection:
        return dict((await connection.execute(select(table))).all())


async def test_rows_are_written_exactly_and_all_or_nothing(database):
    async with database.write() as connection:
        await connection.run_sync(metadata.create_all)
    odd, instant = "ñ🂡'\"\\u0000\n\x1f %s $1", 1798164268.635199
    first = [(odd, instant), ("b", None)]
    await write_rows(database, {Step("insert", notes): first, Step("insert", drafts): first})
    changes = {
        Step("overwrite", notes): [("b", 2), ("c", 3)],
        Step("delete", drafts): [(odd,)],
    }
    with pytest.raises(IntegrityError):
        await write_rows(database, changes | {Step("insert", drafts): first[1:]})
    assert await rows_of(database, notes) == await rows_of(database, drafts)

    await write_rows(database, changes)
    assert await rows_of(database, notes) == {odd: instant, "b": 2, "c": 3}
    assert await rows_of(database, drafts) == {"b": None}
    some = Prepared(database, select(notes).where(database.among(notes.c.id, "ids")))
    assert [tuple(row) for row in await some.rows(ids=[odd, "z"])] == [(odd, instant)]


@pytest.mark.server
@pytest.mark.parametrize("database_url", ["postgresql"], indirect=True)
async def test_a_statement_that_is_cut_off_spoils_no_later_one(database, database_url):
    ((pid,),) = await database.run("SELECT pg_backend_pid()")
    await asyncio.to_thread(
        servers.sql, database_url, "SELECT pg_terminate_backend($1, 60000)", pid
    )
    assert (await database.run("SELECT pg_backend_pid()"))[0][0] != pid
    with pytest.raises(UnavailableError):
        await database.run("SELECT pg_terminate_backend(pg_backend_pid())")
    with pytest.raises(TimeoutError):
        await asyncio.wait_for(database.run("SELECT pg_sleep(60)"), 0.5)
    with pytest.raises(DBAPIError, match="division by zero"):
        await database.run("SELECT 1 / 0")
    assert [(await database.run("SELECT $1::int", n))[0][0] for n in range(10)] == [*range(10)]


@pytest.mark.server
@pytest.mark.parametrize("database_url", ["postgresql"], indirect=True)
@pytest.mark.parametrize("size", [1, 4])
async def test_statements_keep_within_the_pool_and_leave_room_for_a_transaction(database_url, size):
    database, slow = Database(database_url, size), "SELECT pg_backend_pid(), pg_sleep(0.02)"
    for _ in range(size + 1):  # If each lost its place in the pool, none would be left.
        failures = (database.run("SELECT 1 / 0") for _ in range(2))
        for failure in await asyncio.gather(*failures, return_exceptions=True):
            assert isinstance(failure, DBAPIError)
    answers = await asyncio.gather(*(database.run(slow) for _ in range(20)))
    assert len({rows[0][0] for rows in answers}) <= size
    assert await database.reachable()

    await database.close()
    left = "SELECT pid FROM pg_stat_activity WHERE pid = ANY($1)"
    pids = [rows[0][0] for rows in answers]
    await asyncio.to_thread(
        wait_until, lambda: not servers.sql(database_url, left, pids), "its connections to end"
    )


@pytest.mark.server
@pytest.mark.parametrize("database_url", ["postgresql"], indirect=True)
async def test_the_health_check_finds_any_one_connection_that_takes_no_writes(database):
    for statements_between in range(4):
        await asyncio.gather(*(database.run("SELECT pg_sleep(0.02)") for _ in range(4)))
        async with database.read() as connection:
            await connection.exec_driver_sql("SET default_transaction_read_only = on")
        checks = []
        for _ in range(4):
            for _ in range(statements_between):
                await database.run("SELECT 1")
            checks.append(await database.reachable())
        assert checks.count(False) == 1


@pytest.mark.server
@pytest.mark.parametrize("database_url", ["postgresql"], indirect=True)
async def test_a_bulk_write_gets_no_empty_row_with_which_to_corrupt_the_heap(database, monkeypatch):
    async with database.write() as connection:
        await connection.run_sync(metadata.create_all)
    run, widths = database.run, []

    async def measured(*statement):
        widths.extend(map(len, await run(*statement)))

    monkeypatch.setattr(database, "run", measured)
    await write_rows(database, {Step("insert", notes): [("a", 1)]})
    assert widths == [1]


async def test_a_write_that_fails_midway_leaves_nothing(database):
    async with database.write() as connection:
        await connection.run_sync(metadata.create_all)
    with pytest.raises(ZeroDivisionError):
        async with database.write() as connection:
            await connection.execute(notes.insert(), {"id": "a"})
            raise ZeroDivisionError
    assert await rows_of(database, notes) == {}


async def test_replicas_that_start_together_migrate_once(database, database_url, tmp_path):
    steps = ["CREATE TABLE notes (id TEXT, at FLOAT)", "INSERT INTO notes VALUES ('once', 1)"]
    for number, sql in enumerate(steps):
        script = SCRIPT.format(revision=f"r{number}", after=(number and "r0") or None, sql=sql)
        (tmp_path / f"step{number}.py").write_text(script)
    # SQLite's one switch to WAL doesn't wait its turn. A host would just try again.
    assert await database.reachable()
    replicas = [Database(database_url) for _ in range(4)]
    await asyncio.gather(*(migrate(replica, "test", tmp_path) for replica in replicas))
    await asyncio.gather(*(replica.close() for replica in replicas))

    (older := tmp_path / "older").mkdir()
    (tmp_path / "step0.py").rename(older / "step0.py")
    with pytest.raises(NewerDatabaseError, match="revision r1, and this release knows only"):
        await migrate(database, "test", older)
    async with database.read() as connection:
        assert list(await connection.scalars(select(notes.c.id))) == ["once"]


async def test_a_database_that_cannot_be_opened_is_an_outage(tmp_path):
    database = Database(f"sqlite:///{tmp_path}/missing/folder.db")
    with pytest.raises(UnavailableError) as raised:
        await rows_of(database, notes)
    assert raised.value.cause == "database" and not await database.reachable()
    await asyncio.sleep(0.1)  # aiosqlite's thread reports to this loop as it ends.
