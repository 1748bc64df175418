"""A table that a release stored gets its strongest rivals beaten, with no step by the operator."""

import asyncio
import json

import pytest

from cuarenta.data.start import migrate_stores
from tests.support import run_cuarenta
from tests.support.api import eventually
from tests.support.samples import opened
from tests.support.stores import SAMPLES, execute, fill, settings_of, with_databases


@pytest.mark.parametrize("number", [2, 6, 9])
def test_the_audit_and_a_rebuild_agree_with_what_season_fills_in(stores, number):
    sample = json.loads((SAMPLES / f"{number}.json").read_bytes())

    async def as_released(databases):
        for service, database in databases.items():
            await fill(database, service, sample["stored"][service])

    async def serve(databases):
        async with opened(sample, databases) as players:

            async def named():
                table = await players[0].table()
                return all(bool(row["wins"]) == bool(row["strongest_beaten"]) for row in table)

            await eventually(named)
            return await players[0].table()

    def run(*command):
        if stores.folder:
            return run_cuarenta(*command, "--data", stores.folder.path)
        return run_cuarenta(*command, env=settings_of(stores))

    with_databases(stores, as_released)
    asyncio.run(migrate_stores(stores))
    assert any(row["strongest_beaten"] for row in with_databases(stores, serve))
    assert run("audit").returncode == 0
    assert " 0 rows of the table mended" in run("season", "rebuild", "standings").stdout

    execute(stores, "season", "UPDATE season_standings SET strongest_beaten = 'mama-rosa'")
    execute(stores, "season", "UPDATE season_results SET rival = 'fausto'")
    faults = run("audit").stdout
    assert "counted against fausto" in faults and "strongest_beaten='mama-rosa'" in faults
