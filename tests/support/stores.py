"""A deployment's three databases with no platform running: empty, or filled from a sample."""

import asyncio
import json
import secrets
from pathlib import Path

import pytest
from sqlalchemy import MetaData, Table, text

from cuarenta.cluster import postgres
from cuarenta.data.backfill import backfill_matches
from cuarenta.data.removals import apply_missed
from cuarenta.data.start import make_tables
from cuarenta.data.stores import STORES, Stores
from cuarenta.folder import DataFolder, Layout, database_setting, given_settings
from cuarenta_runtime.migrations import migrate

from . import servers

SAMPLES = Path(__file__).parents[1] / "compatibility/samples"


def in_folder(path):
    path.mkdir(exist_ok=True)
    return Stores.embedded_in(DataFolder(path))


def on_postgresql():
    """Each service has a role of its own, with no more rights than in production."""
    server, prefix = servers.postgres_url(), servers.RUN + secrets.token_hex(4)
    databases = {service: postgres.Database.of(service, "secret", prefix) for service in STORES}
    postgres.provide(server, list(databases.values()))
    return Stores({name: each.url(server) for name, each in databases.items()}, None, "cluster")


def settings_of(stores):
    return {database_setting(service): url for service, url in stores.urls.items()}


@pytest.fixture(params=["sqlite", pytest.param("postgresql", marks=pytest.mark.server)])
def stores(request, tmp_path, monkeypatch):
    made = in_folder(tmp_path / "stores") if request.param == "sqlite" else on_postgresql()
    for name in given_settings():
        monkeypatch.delenv(name)
    return made


@pytest.fixture
def club(tmp_path):
    """A stopped embedded folder, with accounts, a table, and live and ended matches."""
    stores = filled(in_folder(tmp_path / "club"))
    stores.folder.own_secret("secret")
    (stores.folder.path / "layout.json").write_text(json.dumps(vars(Layout("embedded", 1, []))))
    return stores


async def fill(database, service, tables):
    """As a sample's release left it: the migrations up to its own, and its rows."""
    version = f"{service}_schema"
    await migrate(database, service, STORES[service].migrations, tables[version][0]["version_num"])

    def insert(connection):
        for name, rows in tables.items():
            if name != version:
                table = Table(name, MetaData(), autoload_with=connection)
                connection.execute(table.delete())  # A migration or a trigger may have added rows.
                if rows:
                    connection.execute(table.insert(), rows)

    async with database.write(patience=None) as connection:
        await connection.run_sync(insert)


def filled(stores, sample=3):
    """The data is then brought up to today's tables, unless it is the first release's."""

    async def work(databases):
        stored = json.loads((SAMPLES / f"{sample}.json").read_bytes())["stored"]
        for service, database in databases.items():
            await fill(database, service, stored[service])
            if sample > 1:
                await make_tables(databases, service, anew=False)
        if sample > 1:
            await apply_missed(stores, databases)
            await backfill_matches(databases["match"])

    with_databases(stores, work)
    return stores


def with_databases(stores, work):
    async def run():
        async with stores.opened() as databases:
            return await work(databases)

    return asyncio.run(run())


def execute(stores, service, *statements):
    async def work(databases):
        async with databases[service].write() as connection:
            for statement in statements:
                await connection.execute(text(statement))

    with_databases(stores, work)


def contents(stores, *services):
    """Every row of every table that is there, found by asking the database and not the code."""

    def read(connection):
        found = MetaData()
        found.reflect(connection)
        return {
            name: sorted(map(repr, connection.execute(table.select())))
            for name, table in found.tables.items()
        }

    async def work(databases):
        tables = {}
        for service in services or STORES:
            async with databases[service].snapshot() as connection:
                tables |= await connection.run_sync(read)
        return tables

    return with_databases(stores, work)
