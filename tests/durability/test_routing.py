"""Gateways that get only their own updates, on a real cluster, and how they fall back."""

import asyncio
import json

import pytest
from aiokafka import AIOKafkaConsumer, AIOKafkaProducer, TopicPartition

from bench.deployment import Deployment, until
from cuarenta_client import Client
from cuarenta_contracts.topics import UPDATES
from cuarenta_runtime.kafka import standby
from cuarenta_runtime.kafka.admin import read_topic
from cuarenta_runtime.kafka.connection import client_options, running, topic_name
from tests.support import Platform, http_get

from .conftest import PATIENT
from .test_cluster import start

pytestmark = pytest.mark.timeout(600)


@pytest.fixture(scope="module")
def pair(tmp_path_factory):
    settings = PATIENT | {"CUARENTA_KAFKA_PARTITIONS": "2"}
    with Platform("cluster", tmp_path_factory.mktemp("routing"), 2, settings) as running:
        yield running


async def until_routed(platform, value=1):
    async def check():
        urls = [f"{platform.internal_url(f'gateway-{n}')}/metrics" for n in range(2)]
        pages = [await asyncio.to_thread(http_get, url) for url in urls]
        return all(f"\ncuarenta_updates_routed {value}.0\n" in text for _, text in pages)

    await until(check, f"cuarenta_updates_routed to be {value}")


async def play_here_and_follow_there(here, there, view):
    async with there.table(view["id"], after=view["seq"]) as table:
        await anext(table)
        after = await here.play(view, view["legal"][0])
        events, _ = await anext(table)
    assert events[0]["seq"] == view["seq"] + 1 and events[0]["card"] == view["legal"][0]["card"]
    return after


async def test_a_socket_may_land_anywhere_and_the_topic_has_every_update(pair):
    await until_routed(pair)
    async with Client(pair.urls[0]) as here:
        await here.guest()
        views = await asyncio.gather(*(start(here) for _ in range(8)))
        async with Client(pair.urls[1], token=here.token) as there:
            played = [await play_here_and_follow_there(here, there, view) for view in views]

    async def the_topic_has_them():
        seen = {
            (update["match_id"], seat["view"]["seq"])
            async for record in read_topic(Deployment(pair.data).settings, UPDATES)
            for update in [json.loads(record.value)]
            for seat in update.get("seats", ())
        }
        return seen >= {(view["id"], view["seq"]) for view in played}

    await until(the_topic_has_them, "the updates")


async def test_play_goes_on_by_the_topic_while_an_owner_is_frozen(pair):
    await until_routed(pair)
    async with Client(pair.urls[0], patience=180) as here:
        await here.guest()
        views = await asyncio.gather(*(start(here) for _ in range(8)))
        async with (
            Client(pair.urls[1], token=here.token, patience=180) as there,
            Deployment(pair.data).frozen("match-1"),
        ):
            plays = asyncio.gather(*(play_here_and_follow_there(here, there, v) for v in views))
            await until_routed(pair, 0)
            await plays
    await until_routed(pair)


async def test_a_consumer_that_stood_by_goes_on_from_a_little_way_back(pair, monkeypatch):
    monkeypatch.setattr(standby, "_LOOK_SECONDS", 0.2)
    settings = Deployment(pair.data).settings
    place = TopicPartition(topic_name(settings, UPDATES), 0)
    producer = AIOKafkaProducer(**client_options(settings))
    consumer = AIOKafkaConsumer(**client_options(settings))

    async def send(command_id):
        update = {"type": "match_update", "v": 1, "match_id": "none", "command_id": command_id}
        receipt = await producer.send_and_wait(
            place.topic, json.dumps(update).encode(), partition=0
        )
        return receipt.offset

    async with running(producer.start, producer.stop), running(consumer.start, consumer.stop):
        consumer.assign([place])
        consumer.seek(place, 0)
        standing_by = asyncio.create_task(standby.stand_by(consumer))
        old = await send("old")

        async def has_passed_it():
            return await consumer.position(place) > old

        await until(has_passed_it, "the position to move")
        monkeypatch.setattr(standby, "_LOOK_SECONDS", 600)
        recent = await send("recent")
        assert await consumer.getmany(timeout_ms=300) == {}
        standing_by.cancel()
        offsets = []
        while recent not in offsets:
            offsets.append((await consumer.getone()).offset)
    assert min(offsets) > old
