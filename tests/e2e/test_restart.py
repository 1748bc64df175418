"""Stopping and starting, and more than one replica."""

import asyncio

from cuarenta_runtime.kafka.admin import admin_client, partition_counts
from cuarenta_runtime.settings import Settings
from tests.support.api import events_in, friends, seated


async def test_a_restart_mid_match_keeps_the_token_the_match_and_the_table(
    mode, start_platform, visit
):
    platform = start_platform(mode)
    player, view = await seated(visit(platform))
    await player.abandon(await player.start(cut=True))
    row = await player.row(1)
    async with player.socket(view) as socket:
        seen = (await socket.read())["events"]
        assert (await player.play(view)).status == 200
        assert await asyncio.to_thread(platform.stop) == 0
        assert await socket.ending() == ([], 1012)

    await asyncio.to_thread(platform.start)
    assert await player.row(1) == row
    async with player.socket(view, after=len(seen)) as socket:
        seen += events_in(await socket.play_out())
    assert seen == await player.events(view)
    assert (await player.row(2))["points"] in (1, 3)
    assert '"level": "error"' not in platform.logs()


async def test_a_clusters_own_kafka_gains_partitions_as_it_gains_replicas(start_platform, visit):
    async def partitions(platform):
        settings = Settings(secret="-" * 32, kafka_servers=platform.kafka_servers)
        async with admin_client(settings) as admin:
            counts = await partition_counts(admin, settings)
        return {count for topic, count in counts.items() if topic.partitioned}

    platform = start_platform("cluster", own_servers=True)
    player, view = await seated(visit(platform))
    assert await partitions(platform) == {1}
    await asyncio.to_thread(platform.stop)

    platform = start_platform("cluster", platform.data, replicas=2, own_servers=True)
    assert await partitions(platform) == {2}
    assert (await player.at(platform.url).play(view)).status == 200
    await asyncio.to_thread(platform.stop)
    for name in platform.services:
        assert "the topics have changed" not in (platform.data / f"logs/{name}.log").read_text()


async def test_presence_plays_and_revocation_cross_replicas(start_platform, visit):
    # With rechecks put off, only the topics can carry the news.
    platform = start_platform("cluster", replicas=2, env={"CUARENTA_RECHECK_SECONDS": 600})
    host, friend, view = await friends(visit(platform), cut=True)
    far = friend.at(platform.urls[1])
    async with far.socket(view) as fars, host.socket(view, presence=True) as nears:
        await nears.read_until(lambda frame: frame.get("presence") == [True, True])
        await host.ok("POST", f"/v1/matches/{view['id']}/cut", {"text": "hola"})
        await fars.read_until(lambda frame: frame["view"]["to_cut"] == [1])
        await friend.ok("DELETE", "/v1/sessions/current", status=204)
        assert await fars.ending() == (["unauthorized"], 1008)
        await nears.read_until(lambda frame: frame.get("presence") == [True, False])
