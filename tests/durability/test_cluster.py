"""Faults on real Kafka and PostgreSQL. The tests share one cluster, and each lets it mend."""

import asyncio
import json
import secrets
import time

import aiohttp
import pytest
from aiokafka import AIOKafkaProducer
from sqlalchemy import insert, update

from bench.chaos.crowd import Crowd
from bench.chaos.faults import Fault, schedule
from bench.chaos.topic import TopicCopy
from bench.chaos.trial import Findings, judge, run_trial, time_recovery
from bench.deployment import replicas_of, until
from cuarenta_client import Client, UnreachableError
from cuarenta_contracts.base import UnavailableError
from cuarenta_contracts.topics import COMMANDS, EVENTS, TURNS
from cuarenta_eventsourcing.tables import commits, progress
from cuarenta_runtime.kafka.connection import running, topic_name

pytestmark = pytest.mark.timeout(900)


@pytest.fixture
async def client(deployment):
    async with Client(*deployment.layout.urls, patience=180) as signed_up:
        await signed_up.sign_up(f"ana {secrets.token_hex(4)}", "cuarenta y ocho")
        yield signed_up


@pytest.fixture
async def log(deployment):
    database = deployment.database("match")
    yield database
    await database.close()


async def turn(client, match_id):
    while not (view := await client.view(match_id, wait=True))["legal"]:
        assert view["status"] == "playing"
    return view


async def start(client):
    """The view at the player's first turn of a match that a double ronda hasn't won at once."""
    rival = (await client.rivals())[0]["id"]
    while (view := await client.start(rival))["status"] != "playing":
        pass
    return await turn(client, view["id"])


async def goes_on(client, view):
    """A play is stored and the rival answers it; then the match ends, and is counted."""

    async def played():
        row = (await client.request("GET", "/v1/seasons/current/me"))["row"]
        return row["played"] if row else 0

    async def counted():
        return await played() > before

    before, after = await played(), await client.play(view, view["legal"][0])
    assert (await turn(client, view["id"]))["seq"] > after["seq"] > view["seq"]
    await client.abandon(view["id"])
    await until(counted, "the result")


async def test_a_replica_frozen_before_its_commit_holds_up_no_successor(client, log):
    view = await start(client)
    row = {"stream_id": view["id"], "seq": view["seq"] + 1, "command_id": "frozen", "events": "[]"}
    with pytest.raises(UnavailableError):
        async with log.write(patience=None) as frozen:
            await frozen.execute(insert(commits), row | {"format": 1, "at": 0})
            after = await client.play(view, view["legal"][0])
    (play, *_) = await client.events(view["id"], after=view["seq"])
    assert after["seq"] >= play["seq"] and play["card"] == view["legal"][0]["card"]


async def test_a_match_that_cannot_be_loaded_stops_no_other(deployment, client, log):
    broken, *others = [await start(client) for _ in range(2)]
    first_row = update(commits).where(commits.c.stream_id == broken["id"], commits.c.seq == 1)
    async with log.write() as connection:
        await connection.execute(first_row.values(format=commits.c.format + 1000))
    try:
        # Enough that one is all but sure to share the broken one's partition.
        others += await asyncio.gather(*(start(client) for _ in range(30)))
        async with Client(*deployment.layout.urls, token=client.token, patience=0) as hasty:
            with pytest.raises(UnreachableError, match="503"):
                await hasty.events(broken["id"])
            # A refusal needs the log, whatever is cached.
            with pytest.raises(UnreachableError, match="503"):
                await hasty.play(broken | {"seq": 1}, broken["legal"][0])
        await asyncio.gather(*(client.play(view, view["legal"][0]) for view in others))
    finally:
        async with log.write() as connection:
            await connection.execute(first_row.values(format=commits.c.format - 1000))
    await goes_on(client, broken)


async def test_a_database_outage_gives_503_and_ends_by_itself(deployment, client):
    view, services = await start(client), [*replicas_of("match"), *replicas_of("gateway")]
    pids = [(await deployment.process(part)).pid for part in services]
    path, play = f"/v1/matches/{view['id']}", view["legal"][0] | {"seq": view["seq"]}
    # The platform's own limit is 10 s. Any answer at all shows that nothing waits for the store.
    options = {"headers": {"Authorization": f"Bearer {client.token}"}}
    async with aiohttp.ClientSession(deployment.layout.urls[0], **options) as http:
        socket = await http.ws_connect(f"{path}/stream")
        await socket.send_json({"token": client.token, "after": view["seq"]})
        assert (await socket.receive_json())["view"] == view

        async def is_unavailable(method, route, body=None):
            async with http.request(method, route, json=body) as answer:
                assert answer.status in (200, 503) if method == "GET" else answer.status == 503
                return answer.status == 503 and answer.headers["Retry-After"].isdigit()

        async with deployment.down("postgres-0"), asyncio.timeout(60):
            await socket.send_json({"play": play})
            assert await is_unavailable("POST", f"{path}/plays", play)
            assert await is_unavailable("POST", "/v1/matches", {"rival": view["rival"]})
            assert (await socket.receive_json())["error"]["code"] == "unavailable"
            await until(lambda: is_unavailable("GET", "/readyz"), "the gateway to go unready")
        await socket.close()

    await goes_on(client, await start(client))
    assert [(await deployment.process(part)).pid for part in services] == pids


async def test_a_short_chaos_run(deployment):
    bursts = [
        [Fault("freeze", "match"), Fault("rewind", "season"), Fault("kill", "gateway")],
        [
            *(Fault("kill", service, 1) for service in ("match", "ai-rivals", "season")),
            Fault("kill", "postgres"),
            Fault("wipe", "kafka"),
        ],
    ]
    crowd = Crowd(deployment.layout.urls, tables=8, seed=1, pace=1, tournaments=1)
    findings = await run_trial(deployment, crowd, bursts, allowed_seconds=float("inf"))
    assert findings.violations == []
    assert findings.faults.total() == 8 and all(findings.counts.values())


async def test_the_checker_fails_when_the_relay_skips_and_the_projections_do_not(deployment, log):
    crowd = Crowd(deployment.layout.urls, tables=3, seed=3, pace=0.05)
    findings, began = Findings(), time.time()
    async with crowd.playing(patience=120):
        async with log.write() as connection:
            await connection.execute(update(progress).values(published=progress.c.numbered + 5))
        await time_recovery(crowd.ledger)
    await judge(deployment, crowd, began, findings, TopicCopy(deployment))
    assert {violation.promise for violation in findings.violations} == {"feed"}
    assert all("the topic lacks" in violation.detail for violation in findings.violations)


async def test_play_goes_on_and_readyz_passes_while_season_is_down(deployment, client):
    async with deployment.down(*replicas_of("season")):
        assert await client.request("GET", "/readyz") == {"ready": True}
        await client.abandon((await start(client))["id"])
    await deployment.wait_ready()
    await goes_on(client, await start(client))


# After the chaos run, whose rewind would deliver these again.
async def test_unusable_messages_are_set_aside_and_block_nobody(deployment, client):
    view, settings = await start(client), deployment.settings
    unusable = {
        b"\xff\xfe\x00": "Invalid JSON",
        b'{"type": "teleport"}': "teleport",
        b'{"type": "wake_match", "id": "w", "match_id": "m", "seq": "1"}': "seq: Expected `int`",
    }
    sent = [(COMMANDS, n, b"\xff\xfe\x00") for n in range(1, settings.kafka_partitions)]
    sent += [(COMMANDS, 0, payload) for payload in unusable]
    sent += [(t, n, b"{}") for t in (TURNS, EVENTS) for n in range(settings.kafka_partitions)]
    producer, places = AIOKafkaProducer(bootstrap_servers=list(settings.kafka_servers)), {}
    async with running(producer.start, producer.stop):
        for topic, partition, payload in sent:
            name = topic_name(settings, topic)
            receipt = await producer.send_and_wait(name, payload, partition=partition)
            places[topic.name, partition, receipt.offset] = unusable.get(
                payload, "missing required field"
            )

    await goes_on(client, view)

    letters = {}

    async def all_listed():
        for line in (await deployment.operate("dead-letters")).stdout.splitlines():
            letter = json.loads(line)
            letters[letter["topic"], letter["partition"], letter["offset"]] = letter["reason"]
        return letters.keys() >= places.keys()

    await until(all_listed, "the dead letters")
    assert letters.keys() == places.keys()
    for place, reason in places.items():
        assert reason in letters[place]


@pytest.mark.parametrize("seed", range(5))
def test_a_hundred_faults_hold_every_kind(seed):
    faults = [str(fault) for burst in schedule(seed, 100) for fault in burst]
    services = ("gateway", "match", "ai-rivals", "season")
    assert schedule(seed, 100) == schedule(seed, 100) != schedule(seed + 1, 100)
    assert len(faults) == 100
    assert set(faults) == {
        *(f"kill {part}" for part in (*services, "kafka", "postgres")),
        *(f"roll {service}" for service in services),
        *(f"rewind {service}" for service in services[1:]),
        *(f"outage {part}" for part in ("gateway", "kafka", "postgres")),
        *("freeze match", "hang kafka", "hang postgres", "wipe kafka"),
    }
