"""What a turn costs over HTTP, with its events read, against one over a socket."""

import asyncio
import random
import time
from collections.abc import Callable, Coroutine
from typing import Any, Final

import aiohttp

from cuarenta_client import Client

from ..deployment import Deployment
from .meter import Figures, Meter, cost
from .players import Tally, playing, rival_flat_out

_MATCHES: Final = 50
_WARM_SECONDS: Final = 5


async def against_a_socket(deployment: Deployment, seconds: float) -> Figures:
    socket = await _cost_of(rival_flat_out, deployment, seconds)
    http = await _cost_of(_over_http, deployment, seconds)
    ratio = http["cpu_ms_a_play"] / socket["cpu_ms_a_play"]
    return {"ratio": ratio, "socket": socket, "http": http}


async def _cost_of(
    play: Callable[[Client, str, Tally, float], Coroutine[Any, Any, None]],
    deployment: Deployment,
    seconds: float,
) -> Figures:
    tally, meter = Tally(), await Meter.of(deployment)
    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as session:
        clients = [Client(deployment.layout.urls[0], session=session) for _ in range(_MATCHES)]
        await asyncio.gather(*(client.guest() for client in clients))
        rival = (await clients[0].rivals())[0]["id"]
        async with playing(play(client, rival, tally, 0) for client in clients):
            await asyncio.sleep(_WARM_SECONDS)
            tally.restart()
            began, cpu = time.monotonic(), meter.cpu()
            await asyncio.sleep(seconds)
            return cost(tally.plays, time.monotonic() - began, meter.cpu_since(cpu))


async def _over_http(client: Client, rival: str, tally: Tally, delay: float) -> None:
    await asyncio.sleep(delay)
    while True:
        view, seen = await client.start(rival), 0
        while view["status"] == "playing":
            if view["legal"]:
                await client.play(view, random.choice(view["legal"]))
            view = await client.view(view["id"], wait=True)
            path = f"/v1/matches/{view['id']}/events?after={seen}"
            tally.count(events := (await client.request("GET", path))["events"])
            seen += len(events)
