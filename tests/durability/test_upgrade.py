"""The upgrade from the last release, which is taken from git: back up, stop, migrate, start."""

import asyncio
import subprocess
import time

import aiohttp
import pytest

from bench.chaos.crowd import Crowd
from bench.chaos.topic import TopicCopy
from bench.chaos.trial import Findings, judge, time_recovery
from bench.deployment import until
from bench.released import released_environment
from cuarenta.data.stores import STORES, Stores
from cuarenta.folder import DataFolder
from cuarenta.ports import free_port
from tests.support import http_get, required, run_cuarenta, wait_until
from tests.support.api import PASSWORD, Caller
from tests.support.platform import CUARENTA, clean_environment
from tests.support.playing import Player
from tests.support.stores import contents

from .conftest import PATIENT, Deployment

pytestmark = pytest.mark.timeout(900)

TWO_PARTITIONS = PATIENT | {"CUARENTA_KAFKA_PARTITIONS": "2"}
IDLE_SECONDS = 20


@pytest.fixture(scope="module")
def released(tmp_path_factory):
    return required(released_environment, tmp_path_factory.mktemp("released"))


def succeeded(done):
    assert done.returncode == 0, done.stdout + done.stderr
    return done


def stop_and_migrate(platform):
    platform.stop()
    del platform.env["PYTHONPATH"]
    done = succeeded(platform.run("migrate"))
    assert done.stdout.count("Migrated ") == len(STORES)
    return done


def stores_of(platform):
    return Stores({name: platform.database_url(name) for name in STORES}, None, platform.mode)


async def test_live_matches_are_finished_after_the_upgrade(
    start_platform, mode, released, tmp_path
):
    in_cluster = mode == "cluster"
    platform = start_platform(mode, env=TWO_PARTITIONS | released, own_servers=in_cluster)
    findings, began = Findings(), time.time()
    crowd = Crowd(platform.urls, tables=6, seed=4, pace=0.1, tournaments=1)

    async def some_have_ended():
        return sum(seat.over for seat in crowd.ledger.seats.values()) >= 4

    def upgrade():
        if in_cluster:
            # With match frozen, the gateway's heartbeats and plays stay unread on `commands`.
            platform.pause("match-0")
            time.sleep(5)
            platform.kill("match-0")
            platform.pause("match-0")
        succeeded(platform.run("backup", tmp_path / "before.backup"))
        refused = platform.run("migrate")
        assert refused.returncode == 1 and "another release is running" in refused.stderr
        migrated = stop_and_migrate(platform)
        assert ("Deleted the retired topics" in migrated.stderr) == in_cluster
        platform.start()

    async with crowd.playing(patience=300):
        await until(some_have_ended, "some matches to end")
        await asyncio.to_thread(upgrade)
        assert (await time_recovery(crowd.ledger))[1] == set()
    deployment = Deployment(platform.data)
    await judge(deployment, crowd, began, findings, TopicCopy(deployment) if in_cluster else None)
    assert findings.violations == []
    assert all(findings.counts.values())
    assert not succeeded(platform.run("dead-letters")).stdout


def test_nobody_forfeits_for_the_pause(start_platform, mode, released):
    short = {"CUARENTA_IDLE_SECONDS": str(IDLE_SECONDS), "CUARENTA_SWEEP_SECONDS": "0.2"}
    platform = start_platform(mode, env=short | released)
    player = Player(platform.url)
    deadline = player.turn(match := player.start())["deadline"]
    stop_and_migrate(platform)
    time.sleep(max(0, deadline + 1 - time.time()))
    platform.start()
    time.sleep(5)  # The match is overdue, so a sweep looks at it as soon as match has a partition.
    assert player.turn(match)["deadline"] > time.time()
    assert player.play(match)["status"] == "finished"


def test_the_release_does_not_start_on_a_migrated_folder(start_platform, mode, released):
    platform = start_platform(mode, env=released)
    Player(platform.url).start()
    stop_and_migrate(platform)
    before = contents(stores_of(platform))
    up = ["up", "--data", platform.data, "--port", str(free_port())]
    again = subprocess.run(
        [*CUARENTA, *up, *["--cluster"] * (mode == "cluster")],
        env=clean_environment(DataFolder(platform.data).layout().settings | released),
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert again.returncode == 1 and "match_feed_progress" in again.stderr
    assert contents(stores_of(platform)) == before


def test_replicas_that_are_left_running_or_restart_change_nothing(start_platform, released):
    platform = start_platform("cluster", env=PATIENT | released)
    player = Player(platform.url)
    view = player.play(match := player.start(), plays=1)
    succeeded(run_cuarenta("migrate", env=DataFolder(platform.data).layout().settings))
    before = contents(stores_of(platform))

    async def statuses_of_writes():
        async with aiohttp.ClientSession() as session:
            caller = Caller(session, platform.url, player.token)
            anybody = Caller(session, platform.url)
            answers = await asyncio.gather(
                anybody.call("POST", "/v1/guests"),
                anybody.call("POST", "/v1/accounts", {"username": "Tarde", "password": PASSWORD}),
                caller.call("DELETE", "/v1/me", {"password": PASSWORD}),
                caller.call("POST", "/v1/tournaments", {"name": "Copa", "format": "swiss"}),
                caller.call("POST", "/v1/matches", {"friend": True}),
                caller.call("POST", f"/v1/matches/{match}/abandon"),
                caller.play(view),
            )
        return {answer.status for answer in answers}

    assert asyncio.run(statuses_of_writes()) == {503}
    for part in platform.services:
        platform.kill(part)
    for part in platform.services:
        probe = f"{platform.internal_url(part)}/readyz"
        wait_until(lambda probe=probe: http_get(probe)[0] == 200, f"{part} to restart", 120)
    assert asyncio.run(statuses_of_writes()) == {503}
    assert contents(stores_of(platform)) == before

    del platform.env["PYTHONPATH"]
    platform.restart()
    assert player.turn(match)["seq"] == view["seq"]
    assert player.play(match)["status"] == "finished"
    assert player.row()["played"] >= 1
    succeeded(platform.run("audit"))
