"""The tests' Kafka and PostgreSQL, each started when first asked for. Workers share one Kafka.

They come from CUARENTA_KAFKA_SERVERS and CUARENTA_POSTGRES_URL if those are set, else from
containers where a Docker engine answers, else they are local processes.
"""

import asyncio
import atexit
import os
import secrets
import shutil
import tempfile
from contextlib import ExitStack, closing, suppress
from functools import cache
from pathlib import Path

import asyncpg
from aiokafka.admin import AIOKafkaAdminClient
from aiokafka.errors import KafkaError

from cuarenta.cluster.kafka import SINGLE_NODE, Kafka
from cuarenta.cluster.parts import stop
from cuarenta.cluster.postgres import Postgres
from cuarenta.cluster.programs import KAFKA_VERSION
from cuarenta.console import CommandError
from cuarenta.ports import LOOPBACK, free_port

from .needs import required
from .waiting import wait_until

RUN = f"test{secrets.token_hex(3)}"
"""Begins the name of every topic, database and role of this run."""

PARTITIONS = 2
"""Enough to share a topic between two replicas. Each one more costs every batch some work."""

_SHARED_KAFKA = "PYTEST_SHARED_KAFKA"
_running = ExitStack()
atexit.register(_running.close)


@cache
def kafka_settings():
    """The CUARENTA_KAFKA_* variables of the shared broker, once it answers."""
    given = {name: text for name, text in os.environ.items() if name.startswith("CUARENTA_KAFKA_")}
    if servers := given.get("CUARENTA_KAFKA_SERVERS"):
        if "CUARENTA_KAFKA_SECURITY_PROTOCOL" not in given:
            _running.callback(lambda: asyncio.run(_delete_topics(servers)))
        return given
    servers = os.environ.get(_SHARED_KAFKA) or required(_start_kafka)
    wait_until(lambda: asyncio.run(_kafka_answers(servers)), "Kafka")
    return {
        "CUARENTA_KAFKA_SERVERS": servers,
        "CUARENTA_KAFKA_PARTITIONS": str(PARTITIONS),
        "CUARENTA_KAFKA_REPLICATION": "1",
        "CUARENTA_KAFKA_MIN_IN_SYNC": "1",
    }


def share_kafka():
    """Start a broker for the processes that this one starts, which would each start their own."""
    if not os.environ.get("CUARENTA_KAFKA_SERVERS"):
        with suppress(CommandError):  # Each test that needs it then gives the reason.
            os.environ[_SHARED_KAFKA] = _start_kafka()


def _start_kafka():
    port = free_port(run=2)
    if _docker_answers():
        _running.enter_context(_kafka_container(port))
    else:
        _start(Kafka(_folder(), port, port + 1))
    return f"{LOOPBACK}:{port}"


@cache
def postgres_url():
    """The shared server's URL, for a role that may create roles and databases."""
    if url := os.environ.get("CUARENTA_POSTGRES_URL"):
        _running.callback(lambda: asyncio.run(_drop_databases(url)))
    elif _docker_answers():
        from testcontainers.community.postgres import PostgresContainer

        container = PostgresContainer("postgres:17", driver=None)
        container.with_command("postgres -c max_connections=400")
        url = _running.enter_context(container).get_connection_url()
    else:
        url = _start(required(Postgres, _folder(), free_port(), secrets.token_hex())).url
    wait_until(lambda: postgres_answers(url), "PostgreSQL")
    return url


def postgres_answers(url):
    try:
        return sql(url, "SELECT 1")
    except (OSError, asyncpg.PostgresError):
        return False


def sql(url, statement, *values):
    """The rows of one statement. For synchronous tests."""

    async def fetch():
        connection = await asyncpg.connect(url)
        try:
            return await connection.fetch(statement, *values)
        finally:
            await connection.close()

    return asyncio.run(fetch())


def _folder():
    folder = Path(tempfile.mkdtemp(prefix="cuarenta-tests-"))
    _running.callback(shutil.rmtree, folder, ignore_errors=True)
    return folder


def _start(part):
    part.start()
    _running.callback(stop, [part])
    return part


@cache
def _docker_answers():
    sockets = [Path("/var/run/docker.sock"), Path.home() / ".docker/run/docker.sock"]
    if not os.environ.get("DOCKER_HOST") and not any(path.exists() for path in sockets):
        return False
    import docker

    try:
        with closing(docker.from_env(timeout=5)) as client:
            return client.ping()
    except (docker.errors.DockerException, OSError):
        return False


def _kafka_container(port):
    """testcontainers' own Kafka class runs Confluent's scripts, which this image lacks."""
    from testcontainers.core.container import DockerContainer

    properties = {
        **SINGLE_NODE,
        "listeners": f"PLAINTEXT://:{port},CONTROLLER://localhost:9093",
        "advertised.listeners": f"PLAINTEXT://{LOOPBACK}:{port}",
        "controller.quorum.voters": "1@localhost:9093",
    }
    container = DockerContainer(f"apache/kafka:{KAFKA_VERSION}").with_bind_ports(port, port)
    for name, value in properties.items():
        container.with_env("KAFKA_" + name.upper().replace(".", "_"), str(value))
    return container


async def _kafka_answers(servers):
    admin = AIOKafkaAdminClient(bootstrap_servers=servers)
    try:
        await admin.start()
        return (await admin.describe_cluster())["brokers"]
    except (KafkaError, OSError):
        return False
    finally:
        await admin.close()


async def _delete_topics(servers):
    admin = AIOKafkaAdminClient(bootstrap_servers=servers)
    await admin.start()
    try:
        await admin.delete_topics([name for name in await admin.list_topics() if RUN in name])
    finally:
        await admin.close()


async def _drop_databases(url):
    connection = await asyncpg.connect(url)
    try:
        ours = "SELECT rolname FROM pg_roles WHERE starts_with(rolname, $1)"
        for (name,) in await connection.fetch(ours, RUN):
            await connection.execute(f'DROP DATABASE IF EXISTS "{name}" WITH (FORCE)')
            await connection.execute(f'DROP ROLE "{name}"')
    finally:
        await connection.close()
