"""The feed after a restore, and beside messages that the log never sent."""

import json

import pytest
from aiokafka import AIOKafkaProducer

from cuarenta.ports import LOOPBACK, free_port, url_of
from cuarenta_eventsourcing.feed.cursor import Cursor
from tests.support import Platform
from tests.support.api import Caller, eventually, seated

from .test_feed import feed, lines, operate

LIMITS_OFF = {"CUARENTA_RATE_LIMITS": "off"}


@pytest.fixture
def platform(mode, tmp_path):
    with Platform(mode, tmp_path / "first", env=LIMITS_OFF) as running:
        yield running


async def leave_a_match(anybody):
    player, view = await seated(anybody)
    await player.abandon(view)
    return player


async def test_a_cursor_that_a_restore_undid_is_refused_for_good(anybody, platform, tmp_path):
    await leave_a_match(anybody)
    kept = await feed(platform)
    backup = tmp_path / "backup"
    assert (await operate(platform, "backup", backup)).returncode == 0
    await leave_a_match(anybody)
    undone = (await feed(platform))[len(kept) :]
    platform.stop()

    env = {"CUARENTA_INTERNAL_PORT": free_port()} if platform.mode == "embedded" else {}
    restored = Platform(platform.mode, tmp_path / "second", env=LIMITS_OFF | env)
    restored.start("--restore", backup)
    try:
        for _ in range(3):
            await leave_a_match(anybody.at(restored.url))
        now = await feed(restored)
        assert Cursor.parse(now[-1]["cursor"]) > Cursor.parse(undone[-1]["cursor"])
        assert [*kept, *await feed(restored, "--after", kept[-1]["cursor"])] == now
        refused = await operate(restored, "feed", "--after", undone[-1]["cursor"])
        assert (refused.returncode, refused.stdout) == (1, "") and "start again" in refused.stderr

        port = env.get("CUARENTA_INTERNAL_PORT")
        url = url_of(LOOPBACK, port) if port else restored.internal_url("match-0")
        token = (await operate(restored, "feed", "--token")).stdout.strip()
        for event in undone:
            answer = await Caller(anybody.session, url, token).call(
                "GET", f"/feed?after={event['cursor']}"
            )
            assert (answer.status, answer.body["code"]) == (409, "resync")
    finally:
        restored.stop()


@pytest.mark.parametrize("mode", ["cluster"], indirect=True)
async def test_a_message_with_a_made_up_cursor_is_a_dead_letter(anybody, platform):
    await leave_a_match(anybody)
    event = (await feed(platform))[0]
    async with AIOKafkaProducer(bootstrap_servers=platform.kafka_servers) as producer:
        headers = [("cursor", b"900000.0"), ("previous", b"0")]
        topic = f"{platform.topic_prefix}.events"
        await producer.send_and_wait(topic, json.dumps(event).encode(), headers=headers)

    async def dead_letters():
        return lines(await operate(platform, "dead-letters"))

    [letter] = await eventually(dead_letters)
    assert "the log has not given out the cursor 900000" in letter["reason"]
    player = await leave_a_match(anybody)

    async def is_counted():
        return (await player.get("/v1/seasons/current/me"))["row"]

    assert (await eventually(is_counted))["abandoned"] == 1
    platform.restart()
    assert (await operate(platform, "audit")).returncode == 0
