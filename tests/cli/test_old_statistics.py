"""The statistics of 1.x are counted again, unless the log has lost some of their matches."""

import asyncio
import json
from copy import deepcopy

import pytest

from cuarenta.data.restore import opened_backup, restore
from cuarenta.data.start import make_tables, migrate_stores
from cuarenta.data.stores import STORES
from tests.support.samples import opened
from tests.support.stores import SAMPLES, contents, execute, fill, with_databases

SAMPLE = json.loads((SAMPLES / "6.json").read_bytes())


def as_released(stores, stored):
    async def work(databases):
        for service, database in databases.items():
            await fill(database, service, stored[service])

    with_databases(stores, work)


def statistics(stores):
    tables = contents(stores, "season")
    checkpoints = [row for row in tables["projection_checkpoints"] if "statistics" in row]
    return tables["player_tallies"], tables["player_awards"], checkpoints


def with_an_empty_log():
    stored = deepcopy(SAMPLE["stored"])
    stored["match"] = {"match_schema": stored["match"]["match_schema"]}
    return stored


def test_with_a_whole_log_they_are_counted_again(stores):
    as_released(stores, SAMPLE["stored"])
    assert all(statistics(stores))
    asyncio.run(migrate_stores(stores))
    assert statistics(stores) == ([], [], [])


def test_so_are_those_of_a_backup(stores):
    with opened_backup(SAMPLES / "v1-of-3.backup") as backup:
        restore(stores, backup)
    assert statistics(stores) == ([], [], [])


@pytest.mark.parametrize("only_friends", [False, True])
def test_after_an_accepted_loss_they_are_kept_and_shown(stores, only_friends, capsys):
    stored = with_an_empty_log()
    if only_friends:  # Their matches are in the statistics, and not in the season's table.
        stored["season"]["season_results"] = []
    as_released(stores, stored)
    # This is what the `accept-loss` of 1.1 did.
    [head] = SAMPLE["stored"]["match"]["match_feed_progress"]
    execute(
        stores, "match", f"UPDATE match_feed_progress SET numbered = {head['numbered'] + 100_000}"
    )
    before = statistics(stores)
    asyncio.run(migrate_stores(stores))
    assert statistics(stores) == before
    assert "statistics are kept" in capsys.readouterr().err

    async def read_profiles(databases):
        async with opened(SAMPLE, databases) as players:
            for player, told in zip(players, SAMPLE["told"], strict=True):
                if then := told["answers"].get(path := f"/v1/players/{player.username}"):
                    yield (await player.get(path))["matches"], then["matches"]

    async def profiles(databases):
        return [each async for each in read_profiles(databases)]

    now, then = zip(*with_databases(stores, profiles), strict=True)
    assert now == then
    assert any(now)


def test_a_loss_that_is_found_only_after_the_upgrade_erases_nothing(stores):
    as_released(stores, with_an_empty_log())
    before = statistics(stores)
    for service in STORES:
        with_databases(stores, lambda databases, s=service: make_tables(databases, s, anew=False))
    assert statistics(stores) == before
