"""The endings that are stored beside the log: made by a migration, and held to it by an audit."""

import asyncio

from cuarenta.data.start import migrate_stores
from tests.support import run_cuarenta
from tests.support.stores import contents, execute, settings_of

from .test_migrate import OF_1_1, as_released


def run(stores, *words):
    if stores.folder:
        return run_cuarenta(*words, "--data", stores.folder.path)
    return run_cuarenta(*words, env=settings_of(stores) | {"CUARENTA_SECRET": "-" * 32})


def test_released_matches_get_theirs_even_if_the_first_migration_was_stopped(stores):
    asyncio.run(migrate_stores(as_released(stores, OF_1_1)))
    whole, read = contents(stores, "match"), run(stores, "feed").stdout
    assert len(whole["match_endings"]) == read.count('"cause"') > 0
    execute(stores, "match", "DELETE FROM match_endings")
    assert run(stores, "feed").stdout == read
    asyncio.run(migrate_stores(stores))
    assert contents(stores, "match")["match_endings"] == whole["match_endings"]


def test_one_that_is_not_its_logs_is_found_and_mended(stores):
    asyncio.run(migrate_stores(as_released(stores, OF_1_1)))
    execute(stores, "match", "UPDATE match_endings SET revealed = replace(revealed, 'won', 'lost')")
    assert "its stored ending is wrong" in run(stores, "audit").stdout
    assert run(stores, "match", "rebuild").returncode == 0
    assert "0 faults in the log" in run(stores, "audit").stdout
