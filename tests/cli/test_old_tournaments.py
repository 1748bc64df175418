"""1.1 kept tournaments in season's database, and `cuarenta migrate` moves them into the log."""

import asyncio
import json
import subprocess
import sys

import pytest

from cuarenta.data import tournaments as moving
from cuarenta.data.condition import files_of
from cuarenta.data.restore import opened_backup, restore
from cuarenta.data.start import migrate_stores
from cuarenta.data.stores import STORES
from cuarenta.ports import free_port
from cuarenta_match.tournaments.rebuild import rebuild
from tests.compatibility.test_samples import as_far_as
from tests.support import run_cuarenta, servers
from tests.support.api import eventually
from tests.support.platform import clean_environment
from tests.support.samples import opened
from tests.support.stores import (
    SAMPLES,
    contents,
    execute,
    fill,
    in_folder,
    on_postgresql,
    settings_of,
    with_databases,
)

SAMPLE = json.loads((SAMPLES / "6.json").read_bytes())
EVENTS = sorted(SAMPLE["stored"]["season"]["tournament_events"], key=lambda row: row["seq"])
[LISTED] = SAMPLE["stored"]["season"]["tournaments"]
PATH = f"/v1/tournaments/{LISTED['id']}"
[FINISHED] = [told["answers"][PATH] for told in SAMPLE["told"] if PATH in told["answers"]]
DIRECTORY = ("match_tournaments", "match_tournament_players", "match_tournament_names")


def as_released(stores):
    async def work(databases):
        for service, database in databases.items():
            await fill(database, service, SAMPLE["stored"][service])

    with_databases(stores, work)
    return stores


def run(stores, *words):
    if stores.folder:
        return run_cuarenta(*words, "--data", stores.folder.path)
    return run_cuarenta(*words, env=settings_of(stores))


def printed(stores, *words):
    done = run(stores, *words)
    assert done.returncode == 0, done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()]


def assert_is_whole(stores):
    assert printed(stores, "tournaments", "list") == [LISTED]
    feed = [event for event in printed(stores, "feed") if event["subject"] == LISTED["id"]]
    stored = [json.loads(row["event"]) for row in EVENTS]
    assert [event["data"] for event in feed] == [
        event | {"seq": seq, "type": f"tournament_{event['type']}"}
        for seq, event in enumerate(stored, 1)
    ]
    assert LISTED["name"] not in json.dumps(feed, ensure_ascii=False)
    assert not [table for table in contents(stores, "season") if "tournament" in table]


def test_it_comes_over_whole_and_its_directory_is_what_the_log_gives(stores):
    asyncio.run(migrate_stores(as_released(stores)))
    assert_is_whole(stores)
    moved = contents(stores, "match")
    execute(
        stores,
        "match",
        "DELETE FROM match_tournament_players",
        "UPDATE match_tournaments SET id = 'not in the log'",
    )
    assert run(stores, "match", "rebuild").returncode == 0
    rebuilt = contents(stores, "match")
    assert all(rebuilt[table] == moved[table] != [] for table in DIRECTORY)
    for words in (
        ["audit"],
        ["export"],
        ["season", "rebuild"],
        ["season", "rebuild", "tournaments"],
    ):
        done = run(stores, *words)
        assert done.returncode == 0 and "unreadable" not in done.stderr, done.stderr


def test_a_move_that_stops_between_the_two_commits_is_finished_by_the_next(stores, monkeypatch):
    async def copy_and_stop(source, log, target):
        await within(source, log, target)
        await target.commit()
        raise asyncio.CancelledError

    within = moving.move_tournaments_within
    with monkeypatch.context() as patched, pytest.raises(asyncio.CancelledError):
        patched.setattr(moving, "move_tournaments_within", copy_and_stop)
        asyncio.run(migrate_stores(as_released(stores)))
    halfway = contents(stores)
    assert halfway["tournament_events"] and halfway["match_tournaments"]
    asyncio.run(migrate_stores(stores))
    assert_is_whole(stores)


def test_an_older_backup_takes_the_same_way(stores, tmp_path):
    old = as_released(in_folder(tmp_path / "old"))
    old.folder.own_secret("secret")
    file = tmp_path / "old.backup"
    assert run(old, "backup", file).returncode == 0
    assert contents(old)["tournament_events"]
    with opened_backup(file) as backup:
        restore(stores, backup)
    assert_is_whole(stores)


def test_a_command_on_a_folder_that_has_not_been_started_moves_them_too(tmp_path):
    assert_is_whole(as_released(in_folder(tmp_path)))


def test_a_running_one_goes_on_to_the_same_end(stores):
    """It is cut back to its first round. Its matches are in the log, so each result is at hand."""
    first = next(row for row in EVENTS if json.loads(row["event"])["type"] == "match_ordered")
    seq = max(row["seq"] for row in EVENTS if row["command_id"] == first["command_id"])
    execute(
        as_released(stores),
        "season",
        f"DELETE FROM tournament_events WHERE seq > {seq}",
        f"UPDATE tournaments SET status = 'running', seq = {seq}",
    )

    async def go_on():
        await migrate_stores(stores)
        async with stores.opened() as databases, opened(SAMPLE, databases) as (anybody, *_):

            async def finished():
                return (found := await anybody.get(PATH))["status"] == "finished" and found

            return await eventually(finished)

    found = asyncio.run(go_on())
    assert as_far_as(FINISHED, found) == FINISHED


@pytest.mark.parametrize("command", ["migrate", "feed"])
def test_they_are_not_moved_into_a_log_that_is_an_older_copy(tmp_path, command):
    stores = as_released(in_folder(tmp_path))
    whole = stores.file("match").read_bytes()
    execute(stores, "match", "UPDATE match_feed_progress SET numbered = 1")
    refused = run(stores, command)
    assert refused.returncode == 1 and "is an older copy" in refused.stderr
    for file in files_of(stores.file("match")):
        file.unlink()
    stores.file("match").write_bytes(whole)
    asyncio.run(migrate_stores(stores))
    assert_is_whole(stores)


def test_the_loss_of_a_season_that_still_had_them_is_told(tmp_path):
    (stores := as_released(in_folder(tmp_path))).file("season").unlink()
    assert "only a backup has them" in run(stores, "migrate").stderr


def test_a_damaged_event_stops_neither_the_move_nor_a_rebuild(stores):
    execute(as_released(stores), "season", "UPDATE tournament_events SET event = '{' WHERE seq = 3")
    asyncio.run(migrate_stores(stores))
    before = contents(stores, "match")
    rebuilt = with_databases(stores, lambda databases: rebuild(databases["match"]))
    assert [*rebuilt.unreadable] == [LISTED["id"]]
    assert contents(stores, "match") == before


@pytest.mark.server
def test_season_alone_refuses_to_drop_what_it_cannot_move():
    stores = as_released(on_postgresql())
    env = servers.kafka_settings() | {
        "CUARENTA_SECRET": "-" * 32,
        "CUARENTA_INTERNAL_PORT": free_port(),
        "CUARENTA_DATABASE_URL": stores.urls["season"],
    }
    service = [sys.executable, "-m", "cuarenta_season", "migrate"]
    done = subprocess.run(
        service, env=clean_environment(env), capture_output=True, text=True, timeout=120
    )
    assert done.returncode == 1 and "Run `cuarenta migrate`" in done.stderr
    assert "Traceback" not in done.stderr
    assert len(asyncio.run(migrate_stores(stores))) == len(STORES)
    assert_is_whole(stores)
