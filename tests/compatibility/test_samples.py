"""What any release stored or published still opens, whole. `make_sample.py` makes the samples."""

import asyncio
import json
import subprocess
import sys
from pathlib import Path

import pytest

from bench.chaos.checker import read_log
from bench.chaos.feed_checker import check_feed
from cuarenta.data.archive import VERSION
from cuarenta.data.restore import opened_backup, restore
from cuarenta.data.start import migrate_stores
from cuarenta_contracts.queries import FeedQuestion
from cuarenta_contracts.topics import EVENTS
from cuarenta_contracts.wire import encode
from cuarenta_match.feed.history import History
from cuarenta_match.service import BLUEPRINT as MATCH
from cuarenta_rules import parse_record, replay
from cuarenta_runtime.migrations import migrate
from tests.support.api import eventually
from tests.support.samples import opened
from tests.support.stores import SAMPLES, fill

FILES = sorted(SAMPLES.glob("[0-9]*.json"), key=lambda f: int(f.stem))
every_sample = pytest.mark.parametrize(
    "sample", [json.loads(file.read_bytes()) for file in FILES], ids=[file.stem for file in FILES]
)


def as_far_as(old, new):
    """`new` without the keys that were added after `old`."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {key: as_far_as(old[key], new[key]) for key in old if key in new}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return list(map(as_far_as, old, new))
    return new


@every_sample
async def test_stored_data_gives_the_same_answers_and_a_live_match_goes_on(sample, stores):
    async with stores.opened() as databases:
        for service, database in databases.items():
            await fill(database, service, sample["stored"][service])
        await migrate_stores(stores)
        await check_answers(sample, databases)


@pytest.mark.parametrize("version", range(1, VERSION + 1))
def test_a_backup_of_each_version_is_restored_and_gives_the_same_answers(version, stores):
    """`vV-of-N.backup` is `cuarenta backup` of the data in `N.json`."""
    [file] = SAMPLES.glob(f"v{version}-of-*.backup")
    sample = json.loads((SAMPLES / f"{file.stem.rpartition('-')[2]}.json").read_bytes())
    with opened_backup(file) as backup:
        assert backup.header.version == version
        restore(stores, backup, resume_matches=True)

    async def check():
        async with stores.opened() as databases:
            await check_answers(sample, databases)

    asyncio.run(check())


async def with_forfeits(player, path, profile):
    """A profile of 1.x as it should read now, once season has counted it again."""
    ended = (await player.get("/v1/me/matches?status=ended"))["matches"]
    results = [summary["outcome"]["result"] for summary in ended]

    async def is_counted():
        return (await player.get(path))["matches"] >= profile["matches"]

    await eventually(is_counted)
    return profile | {"wins": results.count("won"), "losses": results.count("lost")}


async def check_answers(sample, databases):
    async with opened(sample, databases) as players:
        for player, told in zip(players, sample["told"], strict=True):
            for path, then in told["answers"].items():
                old = await with_forfeits(player, path, then) if "zapateros" in then else then
                new = as_far_as(old, await player.get(path))
                if old.get("deadline"):  # A player gets the time of an outage back.
                    assert new["deadline"] >= old["deadline"]
                    new["deadline"] = old["deadline"]
                assert new == old, path

        player = await players[0].sign_in(players[0].username)
        (live,) = (await player.get("/v1/me/matches?status=live"))["matches"]
        assert (await player.finish(live))[-1]["view"]["status"] == "finished"
        assert (await player.row(2))["played"] == 2

        async def has_both_in_its_statistics():
            return (await player.get(f"/v1/players/{player.username}"))["matches"] == 2

        await eventually(has_both_in_its_statistics)


@every_sample
async def test_every_stored_event_is_in_the_feed(sample, database):
    await fill(database, MATCH.name, stored := sample["stored"]["match"])
    await migrate(database, MATCH.name, MATCH.migrations)
    page = await History(database).page(FeedQuestion(limit=1000))
    feed = [json.loads(bytes(event)) for event in page.events]
    assert len(feed) == sum(len(json.loads(row["events"])) for row in stored["match_commits"])
    assert list(check_feed(feed, await read_log(database))) == []


@every_sample
def test_old_public_events_and_records_are_read_whole(sample):
    for old in (each["value"] for each in sample["messages"] if each["topic"] == EVENTS.name):
        written = EVENTS.decode(encode(old)).model_dump_json()
        assert as_far_as(old, json.loads(written)) == old
    answers = {path: old for told in sample["told"] for path, old in told["answers"].items()}
    records = [path for path in answers if path.endswith("/record")]
    assert records
    for path in records:
        record, view = answers[path], answers[path.removesuffix("/record")]
        # One who left saw the match only as far as that play.
        last = record["players"][view["seat"]].get("took_over_from", {"play": -1})["play"]
        assert list(replay(parse_record(record)).steps[last].state.scores) == view["scores"]


def test_the_newest_sample_has_the_schemas_that_a_new_one_would(tmp_path):
    def schemas_in(file):
        stored = json.loads(file.read_bytes())["stored"]
        return {service: tables[f"{service}_schema"] for service, tables in stored.items()}

    making = [sys.executable, "-m", "tests.compatibility.make_sample", tmp_path / "new.json"]
    subprocess.run(making, cwd=Path(__file__).parents[2], check=True, timeout=300)
    assert schemas_in(FILES[-1]) == schemas_in(tmp_path / "new.json"), "add a sample"
