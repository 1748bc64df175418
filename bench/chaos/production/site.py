"""The whole production shape, running: the stores on their nodes, and two of each service."""

import asyncio
import os
import secrets
import signal
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager, suppress
from pathlib import Path

import psutil

from cuarenta.cluster.parts import Part, stop

from ...deployment import PARTITIONS, Deployment, launched, until
from .brokers import are_whole, brokers_at
from .databases import PgBouncer, Server
from .nodes import SUBNET, Network, Node


class Site:
    """It does what a cloud's operator would: starts what has died, and fails the database over."""

    services: Deployment

    def __init__(self, data: Path, network: Network) -> None:
        data.chmod(0o711)  # PostgreSQL and PgBouncer may run as other users.
        nodes = [Node(network, data / f"node-{number}") for number in range(5)]
        self.brokers = brokers_at([n.address for n in nodes[:3]], [n.disk for n in nodes[:3]])
        secret = secrets.token_hex()
        servers = [Server(node.disk, 5432, secret, address=node.address) for node in nodes[3:]]
        for number, server in enumerate(servers):
            server.name, server.clients = f"postgres-{number}", SUBNET
        self.primary, self.standby = servers
        self.pgbouncer = PgBouncer(data, self.primary)
        self.node_of: dict[Part, Node] = dict(zip([*self.brokers, *servers], nodes, strict=True))
        for part in self.node_of:
            part.log = data / "logs" / f"{part.name}.log"  # Off the disk that gets full.

    @property
    def settings(self) -> dict[str, str]:
        path = [str(Path(__file__).with_name("wrong_clock")), os.environ.get("PYTHONPATH", "")]
        return {
            "CUARENTA_KAFKA_SERVERS": ",".join(broker.servers for broker in self.brokers),
            "CUARENTA_KAFKA_PARTITIONS": str(PARTITIONS),
            "CUARENTA_KAFKA_REPLICATION": "3",
            "CUARENTA_KAFKA_MIN_IN_SYNC": "2",
            "CUARENTA_POSTGRES_URL": self.pgbouncer.url,
            "PYTHONPATH": os.pathsep.join(filter(None, path)),
        }

    def start(self, part: Part) -> None:
        if part.process is None or part.process.poll() is not None:
            with self.node_of[part].inside():
                part.start()

    def send(self, part: Part, how: signal.Signals) -> None:
        """To its children too, as when a whole machine stops."""
        assert part.process
        with suppress(psutil.NoSuchProcess):
            process = psutil.Process(part.process.pid)
            for each in [process, *process.children(recursive=True)]:
                with suppress(psutil.NoSuchProcess):
                    each.send_signal(how)

    async def end(self, part: Part, how: signal.Signals = signal.SIGKILL) -> None:
        assert part.process
        self.send(part, how)
        await asyncio.to_thread(part.process.wait, 120)

    async def fail_over(self) -> None:
        await self.standby.promote()
        self.primary, self.standby = self.standby, self.primary
        self.pgbouncer.point_to(self.primary)

    async def replace_standby(self) -> None:
        if self.standby.process:
            await self.end(self.standby)
        await self.standby.copy(self.primary)

    async def mend_databases(self) -> None:
        for server in (self.primary, self.standby):
            self.start(server)
        await self.primary.commit_on_standby_too()

    async def mend(self) -> None:
        """Return once any one node could be lost again."""

        async def whole() -> bool:
            for broker in self.brokers:
                self.start(broker)
            return await are_whole(self.services.settings)

        await self.mend_databases()
        await until(whole, "every broker to be in sync", 300)


@asynccontextmanager
async def running_site(
    data: Path, network: Network, settings: Mapping[str, str]
) -> AsyncIterator[Site]:
    site = Site(data, network)
    try:
        for part in (*site.brokers, site.primary):
            site.start(part)
        await site.primary.wait_until("true")
        await site.replace_standby()
        await site.mend_databases()
        site.pgbouncer.start()
        await site.pgbouncer.listening()
        async with launched(data / "services", {**settings, **site.settings}) as site.services:
            await site.mend()
            yield site
    finally:
        for part, node in site.node_of.items():
            if part.process:
                site.send(part, signal.SIGKILL)  # Their disks go too, so nothing is worth saving.
            node.remove_disk()
        stop([*site.node_of, site.pgbouncer])
