"""The client's `Feed`, and the example that loads it into DuckDB."""

import asyncio
import json
import subprocess
import sys

import duckdb
import pytest

from cuarenta.ports import LOOPBACK, free_port, url_of
from cuarenta_client import ApiError, Feed, ResyncError
from cuarenta_client import feed as module
from tests.support import Platform
from tests.support.installing import ROOT
from tests.support.platform import clean_environment
from tests.support.playing import Player

UNDONE = "9" * 12


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    """A platform with one ended match, the address of its feed, and the token."""
    env = {"CUARENTA_RATE_LIMITS": "off", "CUARENTA_INTERNAL_PORT": free_port()}
    with Platform("embedded", tmp_path_factory.mktemp("feed"), env=env) as platform:
        player = Player(platform.url)
        player.play(player.start())
        url = url_of(LOOPBACK, env["CUARENTA_INTERNAL_PORT"])
        yield platform, url, platform.run("feed", "--token").stdout


def printed_feed(platform):
    return [json.loads(line) for line in platform.run("feed").stdout.splitlines()]


async def read(url, token, **options):
    async with Feed(url, token=token, follow=False, **options) as feed:
        return [event async for event in feed], feed.cursor


async def test_it_reads_every_page_from_any_cursor(club, monkeypatch):
    platform, url, token = club
    monkeypatch.setattr(module, "_PAGE", 7)
    whole = printed_feed(platform)
    assert (await read(url, token))[0] == whole
    assert (await read(url, token, after=whole[9]["cursor"]))[0] == whole[10:]
    starts, cursor = await read(url, token, types=["cuarenta.match_started"])
    assert starts == [event for event in whole if event["data"]["seq"] == 1]
    assert (await read(url, token, after=cursor))[0] == []

    async with Feed(url, token=token, follow=False) as feed:
        async for _ in feed:
            break
        assert [event async for event in feed] == whole[1:]


async def test_it_follows_across_a_restart(club):
    platform, url, token = club
    _, end = await read(url, token)
    async with Feed(url, token=token, after=end, patience=120) as feed:
        following = asyncio.ensure_future(anext(aiter(feed)))
        await asyncio.to_thread(platform.restart)
        assert not following.done()
        await asyncio.to_thread(lambda: Player(platform.url).start())
        assert (await following)["type"] == "cuarenta.match_started"


async def test_each_refusal_is_raised_with_its_cause(club):
    platform, url, token = club
    with pytest.raises(ResyncError) as undone:
        await read(url, token, after=UNDONE)
    assert undone.value.message
    with pytest.raises(ApiError, match="give the `cursor` of an event"):
        await read(url, token, after="ayer & hoy")
    with pytest.raises(ApiError, match=r"unauthorized: .*cuarenta feed --token"):
        await read(url, "another")
    with pytest.raises(ApiError, match="match's internal port"):
        await read(platform.url, token)


def test_the_example_answers_from_the_whole_history_and_loads_nothing_twice(club, tmp_path):
    platform, url, token = club
    file = tmp_path / "history.duckdb"
    command = [sys.executable, ROOT / "examples/first_caida.py", url, file]
    env = clean_environment({"FEED_TOKEN": token, "PYTHONIOENCODING": "utf-8"})

    def check():
        done = subprocess.run(command, env=env, capture_output=True, encoding="utf-8")
        events, first, wins = printed_feed(platform), {}, []
        for event in events:
            match, data = event["subject"], event["data"]
            if data.get("kind") in ("caida", "caida_de_ronda"):
                first.setdefault(match, data["seat"])
            if data["type"] == "match_finished" and match in first:
                wins.append(data["winner"] == first[match])
        assert f"won {sum(wins)} of {len(wins)} matches" in done.stdout, done.stderr
        with duckdb.connect(file) as database:
            assert database.execute("SELECT count(*) FROM events").fetchone() == (len(events),)
        return len(wins), done.stderr

    player, (before, _) = Player(platform.url), check()
    while True:
        player.play(player.start())
        if check()[0] > before:
            break
    with duckdb.connect(file) as database:
        database.execute("UPDATE checkpoint SET cursor = ?", [UNDONE])
    assert "Starting again" in check()[1]
