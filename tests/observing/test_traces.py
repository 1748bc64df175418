"""Traces, as a real OpenTelemetry Collector receives them."""

import asyncio
import re
import socket

import aiohttp
import pytest

from cuarenta.ports import LOOPBACK, url_of
from cuarenta_client import ApiError, Client
from tests.support import wait_until
from tests.support.playing import Player

from .collector import running_collector

pytestmark = pytest.mark.timeout(1200)  # The first run on a machine compiles the Collector.

STRANGERS_TRACE = "0af7651916cd43dd8448eb211c80319c"
FORCING = {"traceparent": f"00-{STRANGERS_TRACE}-b7ad6b7169203331-01"}

STORED = "gateway PlayCard > match handle"
ANSWERED = (
    f"{STORED} > match send turns > ai-rivals process turns > ai-rivals send commands"
    " > match process commands > match handle"
)
AFTER_EACH_COMMIT = (
    "match load",
    "match append",
    "match send events > season process events > season project standings",
    "match send events > season process events > season project statistics",
)
WHOLE_PLAY = {f"{commit} > {then}" for commit in (STORED, ANSWERED) for then in AFTER_EACH_COMMIT}


@pytest.fixture
def collector(tmp_path):
    with running_collector(tmp_path) as running:
        yield running


def exporting_to(url, **more):
    return {"OTEL_EXPORTER_OTLP_ENDPOINT": url, "OTEL_BSP_SCHEDULE_DELAY": 100, **more}


def roots(spans, name):
    return [span for span in spans if span.name == name and not span.parent]


def paths_below(span, spans):
    """The way from `span` to each span under it."""
    here = f"{span.service.removeprefix('cuarenta-')} {span.name}"
    children = [each for each in spans if (each.trace, each.parent) == (span.trace, span.id)]
    return {here} | {f"{here} > {path}" for each in children for path in paths_below(each, spans)}


async def play_both_ways(url):
    """A play over HTTP, one on a socket, and one that is refused. Returns the match and secrets."""
    async with (
        aiohttp.ClientSession(headers=FORCING) as session,
        Client(url, session=session) as client,
    ):
        await client.sign_up("Ñaña Escondida", "cuarenta y ocho")
        rival, view = (await client.rivals())[0]["id"], None
        while not (view and view["legal"]):  # A deal may end a match at once.
            view = await client.view((await client.start(rival))["id"], wait=True)
        await client.play(view, view["legal"][0])
        async with client.table(view["id"]) as table:
            async for turn in table.turns():
                await table.play(turn["legal"][0])
                break
        await client.view(view["id"], wait=True)
        with pytest.raises(ApiError) as refused:
            await client.play(view, view["legal"][0])
        return view["id"], refused.value.code, [client.token, "Escondida", "cuarenta y ocho"]


def test_a_play_is_one_trace_through_all_four_services(mode, start_platform, collector):
    # With two replicas, the relay is often not the one that stored the play.
    replicas = 2 if mode == "cluster" else 1
    platform = start_platform(mode, env=exporting_to(collector.url), replicas=replicas)
    match, refusal, secrets = asyncio.run(play_both_ways(platform.url))

    def arrived():
        spans = collector.spans()
        plays = roots(spans, "PlayCard")
        whole = [play for play in plays if paths_below(play, spans) >= WHOLE_PLAY]
        return len(plays) == 3 and len(whole) == 2 and (spans, plays, whole)

    spans, plays, whole = wait_until(arrived, "two whole traces")
    assert len({play.trace for play in plays}) == 3
    assert {play.attributes["cuarenta.match_id"] for play in plays} == {match}
    [refused] = [play for play in plays if play not in whole]
    assert refused.attributes["cuarenta.refusal"] == refusal
    assert not any("events" in path for path in paths_below(refused, spans))

    received = collector.text()
    assert not [secret for secret in (*secrets, STRANGERS_TRACE) if secret in received]
    assert not re.search(r"\b[A2-7JQK][CDHS]\b", received)
    assert "traceparent" not in platform.run("feed").stdout
    assert platform.run("audit").returncode == 0


def test_the_sampler_decides_and_not_the_client(start_platform, collector):
    never = {"OTEL_TRACES_SAMPLER": "parentbased_traceidratio", "OTEL_TRACES_SAMPLER_ARG": 0}
    platform = start_platform("embedded", env=exporting_to(collector.url, **never))
    match, *_ = asyncio.run(play_both_ways(platform.url))
    assert "traceparent" not in platform.run("events", match, "--reveal").stdout

    # Spans that wait for their batch are sent at shutdown.
    platform.env |= {"OTEL_TRACES_SAMPLER_ARG": 1, "OTEL_BSP_SCHEDULE_DELAY": 600_000}
    platform.env["OTEL_SERVICE_NAME"] = "club"
    platform.restart()
    Player(platform.url).start()
    platform.stop()
    wait_until(lambda: roots(collector.spans(), "StartMatch"), "the last spans")
    assert {span.service for span in collector.spans()} == {"club"}
    assert match not in collector.text()


def test_a_receiver_that_never_answers_holds_up_neither_play_nor_shutdown(start_platform):
    with socket.create_server((LOOPBACK, 0)) as deaf:
        url = url_of(LOOPBACK, deaf.getsockname()[1])
        env = exporting_to(url, OTEL_EXPORTER_OTLP_TIMEOUT=3600)
        platform = start_platform("embedded", env=env)
        player = Player(platform.url)
        assert player.play(player.start())["status"] == "finished"
        deaf.settimeout(60)
        with deaf.accept()[0] as export:
            assert export.recv(15) == b"POST /v1/traces"
            assert platform.stop() == 0


def test_the_sdk_is_not_imported_while_tracing_is_off(start_platform):
    env = exporting_to(url_of(LOOPBACK, 9), OTEL_SDK_DISABLED="true", PYTHONPROFILEIMPORTTIME=1)
    platform = start_platform("embedded", env=env)
    player = Player(platform.url)
    player.play(player.start(), plays=1)
    imported = platform.logs("up")
    assert "cuarenta_runtime.tracing.switch" in imported
    assert not re.search(r"opentelemetry\.(sdk|exporter)|google\.protobuf", imported)
