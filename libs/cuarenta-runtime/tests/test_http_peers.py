import asyncio

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer

from cuarenta_contracts.base import UnavailableError
from cuarenta_contracts.queries import Nothing, Query
from cuarenta_runtime.http_peers import HttpPeers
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
