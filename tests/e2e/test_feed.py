"""The feed as its readers meet it: the command, the internal port, the topic and the examples."""

import asyncio
import json
import re
import shutil
import subprocess
import sys
from collections import Counter
from contextlib import asynccontextmanager

import jsonschema_rs
import pytest
from aiokafka.partitioner import DefaultPartitioner

from cuarenta.ports import LOOPBACK, free_port, url_of
from cuarenta_contracts.topics import EVENTS
from cuarenta_runtime.kafka.admin import read_topic
from cuarenta_runtime.settings import Settings
from tests.support import Platform, require, run_cuarenta
from tests.support.api import Caller, events_in, eventually, friends, seated
from tests.support.installing import ROOT
from tests.support.pairs import dealt_table
from tests.support.platform import CUARENTA, clean_environment

PARTITIONS = 3


@pytest.fixture(scope="module")
def platform(mode, tmp_path_factory):
    """Its own, so that the feed is short."""
    env = {"CUARENTA_RATE_LIMITS": "off", "CUARENTA_KAFKA_PARTITIONS": PARTITIONS}
    if mode == "embedded":
        env["CUARENTA_INTERNAL_PORT"] = free_port()
    with Platform(mode, tmp_path_factory.mktemp("feed"), env=env) as running:
        yield running


@pytest.fixture
def match_url(platform):
    port = platform.env.get("CUARENTA_INTERNAL_PORT")
    return url_of(LOOPBACK, port) if port else platform.internal_url("match-0")


def lines(done):
    assert done.returncode == 0, done.stderr
    return [json.loads(line) for line in done.stdout.split("\n")[:-1]]


async def operate(platform, *arguments):
    return await asyncio.to_thread(platform.run, *arguments)


async def feed(platform, *arguments):
    return lines(await operate(platform, "feed", *arguments))


async def published(platform):
    settings = Settings(
        secret=platform.secret,
        kafka_servers=platform.kafka_servers,
        topic_prefix=platform.topic_prefix,
    )
    return [record async for record in read_topic(settings, EVENTS)]


@asynccontextmanager
async def started(*command):
    env = clean_environment({"PYTHONIOENCODING": "utf-8"})
    process = await asyncio.create_subprocess_exec(*command, stdout=subprocess.PIPE, env=env)
    try:
        yield process.stdout
    finally:
        process.kill()
        await process.wait()


async def test_the_feed_has_what_a_seat_was_told_without_its_hand(anybody, platform):
    player, view = await seated(anybody)
    told = events_in(await player.finish(view))
    mine = [event for event in await feed(platform) if event["subject"] == view["id"]]

    *_, last = mine
    record, players = last["data"].pop("record"), last["data"].pop("players")
    results = ["won", "lost"] if last["data"]["winner"] == 0 else ["lost", "won"]
    assert (last["data"].pop("cause"), last["data"].pop("results")) == ("played", results)
    assert record | {"players": None} == await player.record(view) | {"players": None}
    assert [who["kind"] for who in players] == ["account", "rival"]
    named = await operate(platform, "accounts", "name", *(f" {who['id']}" for who in players))
    assert (named.returncode, named.stdout) == (1, f"{player.username}\n\n")
    for event, private in zip(mine, told, strict=True):
        hand = {"hand": []} if "hand" in private else {}
        who = {"player": players[private["seat"]]["id"]} if "seat" in private else {}
        assert event["data"] == private | hand | who
        assert event["id"] == f"{view['id']}:{private['seq']}"
        assert event["type"] == f"cuarenta.{private['type']}"


async def test_every_event_fits_the_asyncapi_file_and_a_guests_shows_no_record(anybody, platform):
    host, friend, view = await friends(anybody, ("guest", "guest"), cut=True)
    for who in (host, friend):
        await who.ok("POST", f"/v1/matches/{view['id']}/cut", {"text": "ñ\u2028\x1b"})
    await host.call("POST", f"/v1/matches/{view['id']}/abandon")
    events = await feed(platform)
    assert "record" not in [e for e in events if e["subject"] == view["id"]][-1]["data"]

    components = json.loads((ROOT / "docs/asyncapi.json").read_bytes())["components"]
    payloads = {each["name"]: each["payload"] for each in components["messages"].values()}
    for event in {event["type"]: event for event in events}.values():
        jsonschema_rs.validate(payloads[event["type"]] | {"components": components}, event)


async def test_the_command_goes_on_from_a_cursor_and_follows(anybody, platform):
    player, view = await seated(anybody)
    before = await feed(platform)
    assert await feed(platform, "--after", f" {before[-3]['cursor']} ") == before[-2:]
    following = ["feed", "--follow", "--after", before[-1]["cursor"], "--data", platform.data]
    async with started(*CUARENTA, *following) as printed:
        await player.abandon(view)
        followed = json.loads(await printed.readline())
    assert await feed(platform) == [*before, followed]

    for cursor, cause in (
        ("ayer", "give the `cursor` of an event"),
        ("9" * 18, "The log has no cursor"),
    ):
        refused = await operate(platform, "feed", "--after", cursor)
        assert (refused.returncode, refused.stdout) == (1, "") and cause in refused.stderr


async def test_a_program_pages_the_feed_over_the_internal_port(anybody, platform, match_url):
    await seated(anybody)
    token = (await operate(platform, "feed", "--token")).stdout.strip()
    reader, events, page = Caller(anybody.session, match_url, token), [], {"next": "", "head": None}
    while page["next"] != page["head"]:
        page = await reader.get(f"/feed?limit=7&after={page['next']}")
        events += page["events"]
    assert events == await feed(platform)
    starts = (await reader.get("/feed?type=cuarenta.match_started"))["events"]
    assert starts == [event for event in events if event["data"]["seq"] == 1]

    assert (await anybody.at(match_url).call("GET", "/feed")).status == 401
    assert (await reader.call("POST", "/queries/heads", {"match_ids": []})).status == 401
    for limit in ("0", "1001", "siete"):
        refused = await reader.call("GET", f"/feed?limit={limit}")
        assert refused.status == 400 and refused.body.startswith(b"limit: ")
    assert (await anybody.call("GET", "/feed")).headers["Content-Type"].startswith("text/html")


async def test_a_new_projection_is_built_from_the_whole_history(
    anybody, platform, match_url, tmp_path
):
    command = [sys.executable, ROOT / "examples/projection.py", match_url, tmp_path / "captures.db"]
    env = clean_environment({"CUARENTA_SECRET": platform.secret})
    for _ in range(2):
        player, view = await seated(anybody, "guest")
        await player.finish(view)
        printed = await asyncio.to_thread(subprocess.check_output, command, env=env, text=True)
        taken = Counter()
        for event in await feed(platform):
            taken.update(event["data"].get("card") for _ in event["data"].get("take", ()))
        assert Counter({card: int(n) for card, n in map(str.split, printed.splitlines())}) == taken


async def test_replay_reads_what_events_feed_and_export_print(anybody, platform):
    await seated(anybody)
    player, view = await seated(anybody)
    scores = (await player.finish(view))[-1]["view"]["scores"]
    reports = []
    for command in (["events", view["id"]], ["feed"], ["export"]):
        printed = (await operate(platform, *command)).stdout
        for flags in ([], ["--at", 0]):
            replayed = lines(run_cuarenta("replay", "--json", *flags, "-", input=printed))
            reports += [report for report in replayed if report["id"] == view["id"]]
    assert reports == reports[:2] * 3
    assert (reports[0]["scores"], reports[1]["status"]) == (scores, "playing")

    link = f"{platform.url}/repeticion/{view['id']}?jugada=0"
    assert lines(run_cuarenta("replay", "--json", link)) == reports[1:2]


async def test_export_gives_opaque_ids_and_only_what_ended_since(anybody, platform):
    for _ in range(2):
        player, view = await seated(anybody)
        await player.abandon(view)
    [summary] = (await player.get("/v1/me/matches"))["matches"]
    [record] = lines(await operate(platform, "export", "--since", summary["ended_at"]))
    assert (record["id"], record["players"][1]) == (
        view["id"],
        {"id": view["rival"], "kind": "rival"},
    )
    assert player.username not in json.dumps(record, ensure_ascii=False)
    assert record in lines(await operate(platform, "export", "--since", "2020-02-29"))
    assert not lines(await operate(platform, "export", "--since", "2999-01-01 10:00-05:00"))
    assert "expected a date" in (await operate(platform, "export", "--since", "01/02/2026")).stderr


async def test_match_rebuild_changes_no_answer(anybody, platform):
    player, view = await seated(anybody)
    await player.invite()
    before = await player.get("/v1/me/matches")
    rebuilt = await operate(platform, "match", "rebuild")
    assert rebuilt.returncode == 0, rebuilt.stderr
    assert await player.get("/v1/me/matches") == before
    assert (await player.play(view)).status == 200


@pytest.mark.parametrize("mode", ["cluster"], indirect=True)
async def test_the_topic_is_the_feed_in_kafkas_usual_partitions(anybody, platform):
    for _ in range(4):
        await seated(anybody)
    expected = {event["id"]: event for event in await feed(platform)}

    async def all_published():
        records = await published(platform)
        return len({record.value for record in records}) >= len(expected) and records

    for record in await eventually(all_published):
        event, places = json.loads(record.value), list(range(PARTITIONS))
        assert event | {"cursor": dict(record.headers)["cursor"].decode()} == expected[event["id"]]
        assert record.key == event["subject"].encode()
        assert record.partition == DefaultPartitioner()(record.key, places, places)


@pytest.mark.parametrize("mode", ["cluster"], indirect=True)
async def test_the_example_prints_each_caida_at_the_address_that_is_announced(anybody, platform):
    address, topic = re.search(
        r"Kafka is at (\S+), with the public topic (\S+)", platform.logs("up")
    ).groups()
    assert f"Kafka: reachable at {address}," in (await operate(platform, "doctor")).stdout

    async with started(sys.executable, ROOT / "examples/caidas.py", address, topic) as printed:
        joined = asyncio.create_task(printed.readline())
        caidas = []
        while not caidas:  # Only a match that began once the program was reading will do.
            was_reading = joined.done()
            player, view = await seated(anybody)
            events = events_in(await player.finish(view))
            caidas = [e for e in events if was_reading and e.get("kind", "").startswith("caida")]
        scores = []
        while len(scores) < len(caidas):
            found = re.search(
                rf"has (\d+) in match {view['id']}", (await printed.readline()).decode()
            )
            scores += [int(found[1])] if found else []
    assert scores == [caida["score"] for caida in caidas]


async def test_the_operators_commands_tell_a_table_of_four_that_somebody_left(anybody, platform):
    (host, leaver, *_), view = await dealt_table(anybody, ["guest", "account", None, None])
    hosts = asyncio.create_task(host.finish(view))
    await leaver.play(await leaver.turn(view))
    left = await leaver.abandon(view)
    last = (await hosts)[-1]["view"]

    mine = [event for event in await feed(platform) if event["subject"] == view["id"]]
    took_over = mine[-1]["data"]["players"][1]
    second_seats = [event["data"] for event in mine if event["data"].get("seat") == 1]
    assert {(data["player"], data["seq"] > left["seq"]) for data in second_seats} == {
        (took_over["took_over_from"]["id"], False),
        (took_over["id"], True),
    }
    [exported] = [r for r in lines(await operate(platform, "export")) if r["id"] == view["id"]]
    assert exported["players"] == mine[-1]["data"]["players"]
    for documents in (mine, [exported], lines(await operate(platform, "events", view["id"]))):
        told = run_cuarenta("replay", "-", input="\n".join(map(json.dumps, documents))).stdout
        assert "Seat 0 and panchito (seat 2) against a player, then segundo and" in told
        assert " win, {}-{}.".format(*last["scores"]) in told

    history = await leaver.get("/v1/me/matches")
    for command in (["audit"], ["match", "rebuild"]):
        done = await operate(platform, *command)
        assert done.returncode == 0, done.stdout + done.stderr
    assert await leaver.get("/v1/me/matches") == history


READ_WITH_THE_SDK = """
    import { Kafka } from "cloudevents";
    import { text } from "node:stream/consumers";
    const messages = JSON.parse(await text(process.stdin));
    console.log(JSON.stringify(messages.map((message) => Kafka.toEvent(message))));
"""


@pytest.mark.parametrize("mode", ["cluster"], indirect=True)
async def test_the_cloudevents_sdk_for_javascript_reads_the_topic(anybody, platform):
    sdk = ROOT / "node_modules/cloudevents"
    require(shutil.which("node") and sdk.exists(), "no npm packages", "install Node.js, run npm ci")
    player, view = await seated(anybody)
    await player.abandon(view)

    async def all_published():
        records = await published(platform)
        return any(b"match_abandoned" in record.value for record in records) and records

    records = await eventually(all_published)
    messages = [
        {
            "key": record.key.decode(),
            "value": record.value.decode(),
            "headers": {name: value.decode() for name, value in record.headers},
        }
        for record in records
    ]
    program = ["node", "--input-type=module", "-e", READ_WITH_THE_SDK]
    printed = subprocess.check_output(program, input=json.dumps(messages).encode(), cwd=ROOT)
    for record, event in zip(records, json.loads(printed), strict=True):
        assert json.loads(record.value).items() <= event.items()
