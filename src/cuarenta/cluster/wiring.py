"""Gives each part its port and its settings, and hands them all to the supervisor."""

import asyncio
import logging
import os
import sys
from collections.abc import Mapping
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException
from urllib.parse import urlsplit

from ..console import say
from ..data.archive import Reader
from ..data.start import prepare
from ..data.topics import names_a_kafka, try_to_update_users_topics
from ..folder import DataFolder, Layout, database_setting
from ..greeting import greet
from ..ports import LOOPBACK, free_port, url_of
from .databases import served_databases
from .kafka import Kafka
from .parts import Part
from .supervisor import Supervisor
from .topics import migrate_own_topics

MODULES = {
    "match": "cuarenta_match",
    "ai-rivals": "cuarenta_rivals",
    "season": "cuarenta_season",
    "gateway": "cuarenta_gateway",
}
URL_SETTINGS = {
    "match": "CUARENTA_MATCH_URL",
    "ai-rivals": "CUARENTA_RIVALS_URL",
    "season": "CUARENTA_SEASON_URL",
    "gateway": "CUARENTA_GATEWAY_URL",
}
_PARTITIONS = "CUARENTA_KAFKA_PARTITIONS"
_ONE_BROKER = {"CUARENTA_KAFKA_REPLICATION": "1", "CUARENTA_KAFKA_MIN_IN_SYNC": "1"}


def serve(
    host: str,
    port: int,
    folder: DataFolder,
    replicas: int,
    backup: Reader | None = None,
    resume_matches: bool = False,
) -> None:
    """Run the cluster until SIGTERM or Ctrl-C."""
    folder.secret()  # A bad one is refused before anything is restored.
    names = {service: [f"{service}-{n}" for n in range(replicas)] for service in MODULES}
    ports = _choose_ports(
        [
            "kafka-0",
            "kafka-controller",
            "postgres-0",
            *(n for each in names.values() for n in each),
        ],
        folder,
        range(port, port + replicas),
    )
    shared = {
        setting: ",".join(url_of(LOOPBACK, ports[name]) for name in names[service])
        for service, setting in URL_SETTINGS.items()
    }
    stores: list[Part] = []
    shared |= _kafka(folder, ports, stores, replicas)
    with served_databases(folder, ports["postgres-0"], bool(backup)) as (databases, postgres):
        prepare(databases, backup, resume_matches)
        if names_a_kafka():
            try_to_update_users_topics()
        else:
            migrate_own_topics(folder)
        stores += [postgres] if postgres else []
        _supervise(host, port, folder, ports, shared, stores, names, databases.urls)


def _supervise(
    host: str,
    port: int,
    folder: DataFolder,
    ports: dict[str, int],
    shared: dict[str, str],
    stores: list[Part],
    names: Mapping[str, list[str]],
    databases: Mapping[str, str],
) -> None:
    secret = folder.secret()
    services: list[Part] = []
    probes = {name: url_of(LOOPBACK, ports[name]) for each in names.values() for name in each}
    for service, module in MODULES.items():
        for replica, name in enumerate(names[service]):
            env = {**os.environ, **shared, "CUARENTA_SECRET": secret}
            env |= {"CUARENTA_INTERNAL_HOST": LOOPBACK, "CUARENTA_INTERNAL_PORT": str(ports[name])}
            env.pop("CUARENTA_POSTGRES_URL", None)
            if service in databases:
                env["CUARENTA_DATABASE_URL"] = databases[service]
            if service == "gateway":
                env |= {"CUARENTA_HOST": host, "CUARENTA_PORT": str(port + replica)}
                probes[name] = url_of(host, port + replica)
            services.append(Part(name, folder.path, [sys.executable, "-P", "-m", module], env))

    urls = [probes[name] for name in names["gateway"]]
    stored = {database_setting(service): url for service, url in databases.items()}
    folder.note(Layout("cluster", os.getpid(), urls, ports, shared | stored))

    may_be_narrow = shared.get(_PARTITIONS, "1") != "1"

    def has_its_partitions() -> bool:
        """A service that connected sooner would be ready, and then stop to connect again."""
        nonlocal may_be_narrow
        may_be_narrow = may_be_narrow and not _widened(shared, secret)
        return not may_be_narrow

    def awaited() -> list[str]:
        if may_be_narrow:
            return ["kafka-0"]
        for name in [name for name, url in probes.items() if _is_ready(url)]:
            del probes[name]
        return list(probes)

    def announce() -> None:
        greet(host, port, len(urls))
        prefix = os.environ.get("CUARENTA_TOPIC_PREFIX", "").strip() or "cuarenta"
        servers = shared["CUARENTA_KAFKA_SERVERS"]
        print(f"Kafka is at {servers}, with the public topic {prefix}.events", flush=True)

    say(f"Starting {len(stores) + len(services)} processes. Their logs are in {folder.path}/logs")
    Supervisor(stores, services, _drain_seconds()).run(has_its_partitions, awaited, announce)
    say("Stopped.")


def _choose_ports(names: list[str], folder: DataFolder, public: range) -> dict[str, int]:
    """Last time's ports where they are still free, so that dashboards and scripts keep working."""
    before = layout.ports if (layout := folder.layout()) else {}
    ports: dict[str, int] = {}
    for name in names:
        ports[name] = free_port({*public, *ports.values()}, before.get(name))
    return ports


def _kafka(
    folder: DataFolder, ports: dict[str, int], stores: list[Part], replicas: int
) -> dict[str, str]:
    """The services' settings for Kafka, which joins `stores` unless the user names their own."""
    if servers := os.environ.get("CUARENTA_KAFKA_SERVERS", "").strip():
        say(f"Using the Kafka at {servers} (CUARENTA_KAFKA_SERVERS).")
        return {"CUARENTA_KAFKA_SERVERS": servers}
    kafka = Kafka(folder.path, ports["kafka-0"], ports["kafka-controller"])
    stores.append(kafka)
    # Each partition costs every batch some work at every hop, so there are none to spare.
    partitions = os.environ.get(_PARTITIONS, "").strip() or str(replicas)
    return {"CUARENTA_KAFKA_SERVERS": kafka.servers, _PARTITIONS: partitions, **_ONE_BROKER}


def _widened(shared: dict[str, str], secret: str) -> bool:
    """Whether the folder's own Kafka has its partitions. It may have served fewer replicas."""
    from aiokafka.errors import KafkaError

    from cuarenta_runtime.kafka.admin import widen_topics
    from cuarenta_runtime.settings import Settings, SettingsError, load_settings

    logging.getLogger("aiokafka").setLevel(logging.CRITICAL)
    given = {
        "kafka_servers": shared["CUARENTA_KAFKA_SERVERS"],
        "kafka_partitions": shared[_PARTITIONS],
    }
    try:
        # The services refuse a bad setting, and name it.
        with suppress(SettingsError):
            asyncio.run(widen_topics(load_settings(Settings, secret=secret, **given)))
    except (KafkaError, OSError):
        return False
    return True


def _drain_seconds() -> float:
    with suppress(ValueError):  # The services refuse a bad value, and name it.
        return max(0.0, float(os.environ.get("CUARENTA_DRAIN_SECONDS", 0)))
    return 0.0


def _is_ready(url: str) -> bool:
    with (
        suppress(OSError, HTTPException),
        closing(HTTPConnection(urlsplit(url).netloc, timeout=1)) as connection,
    ):
        connection.request("GET", "/readyz")
        return connection.getresponse().status == 200
    return False
