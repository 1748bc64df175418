"""A cluster in which one replica is unwell."""

import asyncio
import sys
from contextlib import asynccontextmanager, suppress
from urllib.parse import urlsplit

import pytest

from bench.deployment import until
from cuarenta.cluster.parts import Part, stop
from cuarenta.cluster.wiring import MODULES
from cuarenta.ports import LOOPBACK, free_port, url_of
from cuarenta_client import Client
from cuarenta_contracts.topics import COMMANDS
from cuarenta_runtime.kafka.admin import admin_client
from cuarenta_runtime.kafka.connection import group_name
from tests.support import http_get
from tests.support.platform import CUARENTA

from .conftest import PATIENT, Deployment
from .test_cluster import start

pytestmark = pytest.mark.timeout(900)

TWO_PARTITIONS = PATIENT | {"CUARENTA_KAFKA_PARTITIONS": "2"}


@asynccontextmanager
async def extra_replica(deployment, service, **settings):
    """A process with the settings of the replica that `cuarenta up` started, not a fork."""
    env = (await deployment.process(f"{service}-0")).environ()
    env |= {
        "CUARENTA_INTERNAL_PORT": str(free_port()),
        "CUARENTA_PORT": str(free_port()),
        **settings,
    }
    part = Part(f"{service}-extra", deployment.data, [sys.executable, "-m", MODULES[service]], env)
    part.start()
    try:
        url = url_of(LOOPBACK, int(env["CUARENTA_INTERNAL_PORT"]))
        await until(lambda: has_status(f"{url}/livez", 200), part.name)
        yield url
    finally:
        stop([part], grace=0)


async def has_status(url, status):
    return (await asyncio.to_thread(http_get, url))[0] == status


@asynccontextmanager
async def cuttable_line(url):
    """A way to the database at `url`, and a function that cuts it for good."""
    target, writers = urlsplit(url), []

    async def copy(reader, writer):
        with suppress(OSError):
            while data := await reader.read(65536):
                writer.write(data)
        writer.close()

    async def connect(reader, writer):
        theirs = await asyncio.open_connection(target.hostname, target.port)
        writers.extend((writer, theirs[1]))
        await asyncio.gather(copy(reader, theirs[1]), copy(theirs[0], writer))

    def cut():
        server.close()
        for writer in writers:
            writer.close()

    server = await asyncio.start_server(connect, LOOPBACK, port := free_port())
    try:
        credentials = target.netloc.rpartition("@")[0]
        yield target._replace(netloc=f"{credentials}@{LOOPBACK}:{port}").geturl(), cut
    finally:
        cut()


async def test_a_match_replica_without_its_database_stops_no_play(start_platform):
    platform = start_platform("cluster", env=TWO_PARTITIONS, command=CUARENTA)
    deployment, port = Deployment(platform.data), free_port()

    async def readers_are(count):
        async with admin_client(deployment.settings) as admin:
            group = group_name(deployment.settings, "match", COMMANDS)
            [response] = await admin.describe_consumer_groups([group])
        return (response.groups[0][2], len(response.groups[0][5])) == ("Stable", count)

    async with (
        cuttable_line(platform.database_url("match")) as (line, cut),
        extra_replica(deployment, "match", CUARENTA_DATABASE_URL=line) as sick,
        extra_replica(
            deployment,
            "gateway",
            CUARENTA_PORT=str(port),
            CUARENTA_MATCH_URL=f"{sick},{platform.internal_url('match-0')}",
        ),
        Client(url_of(LOOPBACK, port), patience=120) as client,
    ):
        await until(lambda: readers_are(2), "both replicas to have a partition")
        await client.guest()
        views = await asyncio.gather(*(start(client) for _ in range(16)))
        cut()
        await until(lambda: has_status(f"{sick}/healthz", 503), "the replica to notice")
        assert await has_status(f"{url_of(LOOPBACK, port)}/readyz", 200)
        played = await asyncio.gather(*(client.play(view, view["legal"][0]) for view in views))
        assert all(after["seq"] > view["seq"] for view, after in zip(views, played, strict=True))
        assert await readers_are(1)
