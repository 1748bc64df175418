import asyncio

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer

from cuarenta.ports import LOOPBACK, free_port, url_of
from cuarenta_contracts.base import UnavailableError
from cuarenta_contracts.queries import Nothing, Query
from cuarenta_runtime.host import Host
from cuarenta_runtime.http_peers import HttpPeers
from cuarenta_runtime.internal_server import internal_server
from cuarenta_runtime.memory_bus import MemoryBus
from cuarenta_runtime.queries import QueryHandler
from cuarenta_runtime.settings import Settings


async def test_a_query_waits_for_as_long_as_it_says():
    async def slowly(_):
        await asyncio.sleep(0.5)
        return web.json_response({})

    def query(seconds):
        return Query("match", "slow", Nothing, Nothing, seconds)

    app = web.Application()
    app.router.add_post("/queries/slow", slowly)
    async with TestServer(app) as server:
        peers = HttpPeers(Settings(secret="s" * 32, match_url=f"http://127.0.0.1:{server.port}"))
        with pytest.raises(UnavailableError):
            await peers.ask(query(0.01), Nothing())
        assert await peers.ask(query(60), Nothing()) == Nothing()
        await peers.close()


@pytest.mark.parametrize(("raised", "heard"), [("database", "database"), ("other", "season")])
async def test_a_peer_is_the_cause_of_its_failure_unless_it_names_another(raised, heard):
    async def fail(_):
        raise UnavailableError("too many words about Kafka", raised)

    port, query = free_port(), Query("season", "failing", Nothing, Nothing)
    settings = Settings(secret="s" * 32, internal_port=port, season_url=url_of(LOOPBACK, port))
    host, peers = Host(MemoryBus()), HttpPeers(settings)
    host.serving, host.query_handlers = True, [QueryHandler(query, fail)]
    async with internal_server(host, settings):
        with pytest.raises(UnavailableError, match="too many words") as answered:
            await peers.ask(query, Nothing())
    with pytest.raises(UnavailableError) as unreached:
        await peers.ask(query, Nothing())
    await peers.close()
    assert (answered.value.cause, unreached.value.cause) == (heard, "season")
