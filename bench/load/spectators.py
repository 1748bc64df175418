"""How long a match's players wait while a crowd watches it.

The crowd is a process of its own, so that its reading delays no player's measurement.
"""

import asyncio
import random
import resource
import sys
import time
from statistics import median
from typing import Final

import aiohttp
import uvloop

from cuarenta_client import Client

from ..deployment import Deployment
from .meter import Figures, percentiles

_THINKING_SECONDS: Final = (0.1, 0.3)


async def beside_a_crowd(deployment: Deployment, spectators: int, pairs: int) -> Figures:
    """Whole matches between two friends, unwatched and watched in turn."""
    url, calm, watched, ratios = deployment.layout.urls[0], list[float](), list[float](), []
    async with Client(url) as host, Client(url) as friend:
        await asyncio.gather(host.guest(), friend.guest())
        for _ in range(pairs):
            alone, in_public = [await _waits(url, host, friend, crowd) for crowd in (0, spectators)]
            calm, watched = calm + alone, watched + in_public
            ratios.append(median(in_public) / median(alone))
    return {
        "times_calm": median(watched) / median(calm),
        "times_calm_by_pair": ratios,
        "calm": {"plays": len(calm), **percentiles(calm)},
        "watched": {"plays": len(watched), **percentiles(watched)},
    }


async def _waits(url: str, host: Client, friend: Client, spectators: int) -> list[float]:
    """From each play until its player is shown it. It fails unless every spectator saw it all."""
    waits: list[float] = []

    async def play(client: Client) -> int:
        sent_at = None
        async with client.table(view["id"]) as table:
            async for _, shown in table:
                waits.extend([time.monotonic() - sent_at] if sent_at else [])
                sent_at = None
                if shown["legal"]:
                    await asyncio.sleep(random.uniform(*_THINKING_SECONDS))
                    sent_at = time.monotonic()
                    await table.play(random.choice(shown["legal"]))
        return table.view["seq"]

    view = await host.invite()
    arguments = (f"{url}/v1/matches/{view['id']}/watch", str(spectators))
    crowd = await asyncio.create_subprocess_exec(
        sys.executable, "-m", __name__, *arguments, stdout=asyncio.subprocess.PIPE
    )
    try:
        assert crowd.stdout
        await crowd.stdout.readline()
        await friend.join(view["invite"] or "")
        events, _ = await asyncio.gather(play(host), play(friend))
        if int(await crowd.stdout.readline() or -1) != spectators * events:
            raise RuntimeError("some spectator missed an event")
    except BaseException:
        crowd.kill()
        raise
    finally:
        await crowd.wait()
    return waits or await _waits(url, host, friend, spectators)  # The deal itself may end a match.


async def _be_the_crowd(url: str, spectators: int) -> None:
    """Prints a line once all are watching, and at the end how many events they saw in all."""

    async def arrive() -> tuple[aiohttp.ClientWebSocketResponse, int]:
        socket = await session.ws_connect(url)
        await socket.send_json({"after": 0})
        return socket, len((await socket.receive_json())["events"])

    async def watch(socket: aiohttp.ClientWebSocketResponse, seen: int) -> int:
        return seen + sum([len(message.json()["events"]) async for message in socket])

    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as session:
        arrived = await asyncio.gather(*(arrive() for _ in range(spectators)))
        print(flush=True)
        print(sum(await asyncio.gather(*(watch(*each) for each in arrived))), flush=True)


if __name__ == "__main__":
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    uvloop.run(_be_the_crowd(sys.argv[1], int(sys.argv[2])))
