"""How long a lone player waits beside one greedy client."""

import asyncio
import random
import time
from collections.abc import Awaitable, Iterable
from statistics import median
from typing import Final

from cuarenta_client import Client

from ..deployment import Deployment
from .greedy import greedy
from .meter import Figures
from .players import playing

_THINKING_SECONDS: Final = (0.15, 0.35)


async def beside_each(deployment: Deployment, greeds: Iterable[str], seconds: float) -> Figures:
    url = deployment.layout.urls[0]
    async with Client(url) as client:
        await client.guest()
        await _waits(client, asyncio.sleep(3))  # So that loading the engine isn't the calm wait.
        calm = median(await _waits(client, asyncio.sleep(seconds)))
        figures: Figures = {"calm_ms": 1000 * calm}
        for greed in greeds:
            async with greedy(url, greed, seconds) as ended:
                answers = asyncio.ensure_future(ended)
                waits = await _waits(client, answers)
            figures[greed] = {
                "times_calm": median(waits) / calm,
                "slowest_ms": 1000 * max(waits),
                "turns": len(waits),
                "its_answers": answers.result(),
            }
            await asyncio.sleep(seconds / 2)  # For what it has left in the queues.
    return figures


async def _waits(client: Client, until: Awaitable[object]) -> list[float]:
    """From each play to the next turn, against level 1. One that is cut short counts as it stands.

    The match starts after the greed has, so a refusal of new matches fails the run.
    """
    waits: list[float] = []

    async def play() -> None:
        rival = (await client.rivals())[0]["id"]
        while True:
            began = time.monotonic()
            try:
                async with client.table((await client.start(rival))["id"]) as table:
                    async for view in table.turns():
                        waits.append(time.monotonic() - began)
                        began = 0
                        await asyncio.sleep(random.uniform(*_THINKING_SECONDS))
                        began = time.monotonic()
                        await table.play(random.choice(view["legal"]))
            finally:
                if began:
                    waits.append(time.monotonic() - began)

    async with playing([play()]):
        await until
    return waits
