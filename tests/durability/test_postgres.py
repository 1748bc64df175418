"""PostgreSQL as production has it: with a standby, behind PgBouncer, and with few rights."""

import asyncio
import secrets
import shutil
import signal
import tempfile
from contextlib import aclosing, suppress
from pathlib import Path
from urllib.parse import urlsplit

import psutil
import pytest
from sqlalchemy import text

from bench.chaos.production.databases import PgBouncer, Server
from bench.deployment import until
from cuarenta.cluster.parts import stop
from cuarenta.data.start import make_tables
from cuarenta.data.stores import STORES
from cuarenta.ports import LOOPBACK, free_port
from cuarenta_contracts.base import UnavailableError
from cuarenta_runtime.database import Database
from tests.support import required, run_cuarenta, servers
from tests.support.stores import contents, filled, on_postgresql, settings_of, with_databases


@pytest.fixture
def folder():
    """Not under pytest's own, which the servers' users may not enter."""
    made = Path(tempfile.mkdtemp(prefix="cuarenta-tests-"))
    made.chmod(0o711)
    yield made
    shutil.rmtree(made)


@pytest.fixture
async def pair(folder):
    """A primary with a table, and its synchronous standby."""
    secret, both = secrets.token_hex(), []
    try:
        for name in ("primary", "standby"):
            (folder / name).mkdir()
            both.append(server := required(Server, folder / name, free_port(), secret))
            if name == "standby":
                await server.copy(both[0])
            server.start()
            await server.wait_until("true")
        await both[0].commit_on_standby_too()
        await both[0].sql("CREATE TABLE plays (card text)")
        yield both
    finally:
        stop(both)


class Pool(Database):
    """A service's connections, with the one write and the one read that these tests need."""

    def __init__(self, url):
        super().__init__(url, connections=4, primary_only=True)

    async def aclose(self):
        await self.close()

    async def store(self, card):
        with suppress(UnavailableError):
            return await self.run("INSERT INTO plays VALUES ($1) RETURNING card", card)
        return False

    async def cards(self):
        return sorted(card for (card,) in await self.run("SELECT card FROM plays"))


async def test_writes_follow_a_failover_though_the_old_primary_still_answers(pair):
    old, new = pair
    address = urlsplit(new.url)
    hosts = f"{address.netloc},{LOOPBACK}:{urlsplit(old.url).port}"  # The standby is named first.
    async with aclosing(Pool(address._replace(netloc=hosts).geturl())) as pool:
        assert all(await asyncio.gather(*(pool.store("AC") for _ in range(4))))
        await old.sql("ALTER SYSTEM SET default_transaction_read_only = on")
        await old.sql("SELECT pg_reload_conf()")

        async def is_noticed():
            return not await pool.reachable()

        await until(is_noticed, "the health check to fail")
        await new.promote()
        assert all(await asyncio.gather(*(pool.store("2C") for _ in range(4))))
        assert await pool.reachable()
    assert await new.sql("SELECT count(*) FROM plays") == 8


async def test_a_silent_server_is_unreachable_and_its_connections_are_replaced(pair):
    async with aclosing(Pool(pair[0].url)) as pool:
        [[pid]] = await pool.run("SELECT pg_backend_pid()")
        (silent := psutil.Process(pid)).suspend()
        try:
            assert not await pool.reachable()
            assert await pool.store("AC")
        finally:
            silent.resume()


async def test_a_write_that_the_standby_lacks_is_not_shown(pair):
    """A retry would be acknowledged if it were, and a failover would then lose the play."""
    primary, standby = pair
    frozen = psutil.Process(standby.process.pid).children()
    async with aclosing(Pool(primary.url)) as pool:
        for process in frozen:
            process.send_signal(signal.SIGSTOP)
        try:
            assert not await pool.store("AC")
            await asyncio.sleep(1)  # Time enough for a cancellation to have arrived.
            assert await pool.cards() == []
        finally:
            for process in frozen:
                process.send_signal(signal.SIGCONT)
        assert await pool.store("2C")


@pytest.mark.parametrize("mode", ["session", "transaction"])
async def test_pgbouncer_keeps_the_time_outs_or_the_doctor_names_its_mode(pair, folder, mode):
    bouncer = required(PgBouncer, folder, pair[0], mode)
    bouncer.start()
    try:
        await bouncer.listening()
        settings = {"CUARENTA_MATCH_DATABASE_URL": bouncer.url, "CUARENTA_SECRET": "-" * 32}
        said = (await asyncio.to_thread(run_cuarenta, "doctor", env=settings)).stdout
        assert ("set pool_mode = session" in said) == (mode == "transaction"), said
        if mode == "session":
            async with aclosing(Pool(bouncer.url)) as pool:
                for name in ("lock_timeout", "idle_in_transaction_session_timeout"):
                    async with pool.read() as connection:
                        assert await connection.scalar(text(f"SHOW {name}")) == "5s"
                assert await pool.store("AC")
    finally:
        stop([bouncer])


def test_an_owner_with_no_rights_on_public_gets_a_schema_of_its_own(tmp_path):
    stores, admin = on_postgresql(), urlsplit(servers.postgres_url())
    for url in stores.urls.values():
        as_admin = admin._replace(path=urlsplit(url).path).geturl()
        servers.sql(as_admin, "ALTER SCHEMA public OWNER TO CURRENT_USER")
        servers.sql(as_admin, "REVOKE CREATE ON SCHEMA public FROM PUBLIC")
    before = contents(filled(stores))
    assert before["match_commits"]
    placed = "SELECT DISTINCT schemaname = current_user FROM pg_stat_user_tables"
    assert [tuple(row) for row in servers.sql(stores.urls["match"], placed)] == [(True,)]

    async def empty(databases):
        for service in STORES:
            await make_tables(databases, service, anew=True)

    file, env = tmp_path / "backup", settings_of(stores)
    assert run_cuarenta("backup", file, env=env).returncode == 0
    with_databases(stores, empty)
    assert run_cuarenta("restore", file, "--resume-matches", env=env).returncode == 0
    assert contents(stores) == before


def test_an_operators_command_names_an_option_that_it_cannot_honour():
    url = f"postgresql://{LOOPBACK}:{free_port()}/match?channel_binding=require"
    done = run_cuarenta("export", env={"CUARENTA_MATCH_DATABASE_URL": url})
    assert done.returncode == 1
    assert (
        "CUARENTA_MATCH_DATABASE_URL: the driver can't honour the option channel_b" in done.stderr
    )
