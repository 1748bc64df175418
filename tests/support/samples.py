"""Serving a stored sample, inside the test's own process."""

import asyncio
from contextlib import asynccontextmanager

import aiohttp

from cuarenta.ports import LOOPBACK, free_port, url_of
from cuarenta_gateway.service import BLUEPRINT as GATEWAY
from cuarenta_match.service import BLUEPRINT as MATCH
from cuarenta_rivals.service import BLUEPRINT as RIVALS
from cuarenta_runtime.host import Host
from cuarenta_runtime.links.queues import QueueDialer
from cuarenta_runtime.memory_bus import MemoryBus
from cuarenta_runtime.queries import LocalPeers
from cuarenta_runtime.service import Wiring
from cuarenta_season.service import BLUEPRINT as SEASON
from tests.support import http_get, wait_until
from tests.support.api import Caller


@asynccontextmanager
async def opened(sample, databases):
    """All four services, on the day of the sample, so that nothing in it has expired."""
    bus, peers, port, stop = MemoryBus(), LocalPeers(), free_port(), asyncio.Event()
    host = Host(bus)
    for blueprint in (MATCH, RIVALS, SEASON, GATEWAY):
        database = databases.get(blueprint.name)
        settings = blueprint.settings(secret="-" * 32)
        if blueprint is GATEWAY:
            settings = settings.model_copy(update={"port": port})
        dialer = host.accept_link and QueueDialer(host.accept_link)
        wiring = Wiring(settings, bus, peers, database, lambda: sample["made_at"], dialer=dialer)
        host.add(blueprint, wiring)
    peers.add(host.query_handlers)
    running, url = asyncio.create_task(host.run(stop)), url_of(LOOPBACK, port)
    try:
        await asyncio.to_thread(wait_until, lambda: http_get(f"{url}/readyz")[0] == 200, url)
        async with aiohttp.ClientSession() as session:
            yield [Caller(session, url, each["token"], each["username"]) for each in sample["told"]]
    finally:
        stop.set()
        await running
