"""Links on a real cluster, with two gateways and two replicas of match."""

import asyncio
import json

import aiohttp
import pytest

from bench.deployment import until
from cuarenta_client import Client, UnreachableError
from cuarenta_contracts.topics import TOPICS
from cuarenta_runtime.kafka.admin import read_topic
from tests.support import http_get

from .test_cluster import start, turn

pytestmark = pytest.mark.timeout(600)


@pytest.fixture
async def pair(deployment):
    """Two guests, each with a gateway of their own."""
    here, there = (Client(url, patience=180) for url in deployment.layout.urls)
    async with here, there:
        await asyncio.gather(here.guest(), there.guest())
        yield here, there


async def friends_match(host, friend):
    """A match that a double ronda hasn't won at once."""
    while True:
        invite = await host.request("POST", "/v1/matches", {"friend": True})
        if (await friend.request("POST", f"/v1/invites/{invite['invite']}"))["status"] == "playing":
            return invite["id"]


async def play_out(client, match_id):
    """Every event that the seat's socket showed."""
    shown = []
    async with client.table(match_id) as table:
        async for events, view in table:
            shown += events
            if view["legal"]:
                await table.play(view["legal"][0])
    assert [event["seq"] for event in shown] == [*range(1, len(shown) + 1)]
    assert shown[-1]["type"] == "match_finished"
    return shown


async def play_all_out(pair, match_ids):
    return await asyncio.gather(*(play_out(client, id) for id in match_ids for client in pair))


async def test_friends_on_two_gateways_play_and_no_topic_has_their_hands(deployment, pair):
    match_id = await friends_match(*pair)
    shown, _ = await play_all_out(pair, [match_id])
    assert any(event.get("hand") for event in shown)

    async def messages():
        return [
            (topic.name, json.loads(record.value))
            for topic in TOPICS
            async for record in read_topic(deployment.settings, topic)
            if match_id.encode() in record.value
        ]

    async def the_feed_has_it():
        return len({message["id"] for _, message in await messages()}) == len(shown)

    await until(the_feed_has_it, "the match's events")
    for topic, message in await messages():
        assert topic == "events" and not message["data"].get("hand")


async def test_friends_play_whole_matches_while_kafka_is_frozen(deployment, pair):
    begun = [await friends_match(*pair) for _ in range(3)]
    async with deployment.frozen("kafka-0"):
        begun.append(await friends_match(*pair))
        await play_all_out(pair, begun)


async def test_a_player_is_told_while_the_rival_is_out_of_reach(deployment, pair):
    client, _ = pair
    view = await start(client)
    async with (
        aiohttp.ClientSession(deployment.layout.urls[1]) as http,
        http.ws_connect(f"/v1/matches/{view['id']}/stream") as socket,
        Client(deployment.layout.urls[1], token=client.token, patience=0) as hasty,
    ):
        await socket.send_json({"token": client.token, "after": view["seq"]})
        await socket.receive_json()
        async with deployment.down("kafka-0"):
            played = await client.play(view, view["legal"][0])
            assert (await socket.receive_json())["view"]["seq"] == played["seq"]
            with pytest.raises(UnreachableError, match="503"):
                await hasty.view(view["id"], wait=True)
            assert (await socket.receive_json())["error"]["code"] == "unavailable"
        while "error" in (frame := await socket.receive_json()):
            pass
    assert frame["events"][0]["seq"] == played["seq"] + 1
    assert (await turn(client, view["id"]))["seq"] > played["seq"]


async def test_sockets_miss_nothing_when_their_owner_freezes(breakable, deployment, pair):
    def is_routed(gateway):
        page = http_get(f"{breakable.internal_url(gateway)}/metrics")[1]
        return "\ncuarenta_updates_routed 1.0\n" in page

    await until(lambda: asyncio.to_thread(is_routed, "gateway-1"), "every owner to be linked")
    begun = [await friends_match(*pair) for _ in range(8)]
    playing = asyncio.ensure_future(play_all_out(pair, begun))
    async with deployment.frozen("match-1"):
        await playing
