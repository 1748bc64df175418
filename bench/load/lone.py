"""How long a rival's answer takes for a player who has the platform alone."""

import asyncio
import time

from ..deployment import Deployment
from .meter import Figures, Meter, of_services, percentiles
from .paced_player import PacedPlayer
from .players import Tally, accounts, playing


async def lone_player(deployment: Deployment, quiet_seconds: float) -> Figures:
    """One player against level 1, and then several who each play once after a long quiet."""
    tally, meter, url = Tally(), await Meter.of(deployment), deployment.layout.urls[0]
    async with accounts(deployment, 4, tally) as (client, *others):
        rival = (await client.rivals())[0]["id"]
        async with playing([PacedPlayer(client, url, rival, tally, 0.2).play(0, -1)]):
            await asyncio.sleep(quiet_seconds / 3)
        figures = {"steady": percentiles(tally.spans)}

        spans = []
        for other in others:
            async with other.table((await other.start(rival))["id"]) as table:
                view = await anext(table.turns())
                cpu = meter.cpu()
                await asyncio.sleep(quiet_seconds)
                idle, sent_at = meter.cpu_since(cpu), time.monotonic()
                await table.play(view["legal"][0])
                await anext(table.turns())
                spans.append(time.monotonic() - sent_at)
    return figures | {
        "after_quiet": percentiles(spans),
        "idle_percent_of_a_core": {
            "services": 100 * of_services(idle) / quiet_seconds,
            **{name: 100 * used / quiet_seconds for name, used in idle.items()},
        },
    }
