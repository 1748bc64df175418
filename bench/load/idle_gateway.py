"""What a gateway with no players spends on its neighbour's."""

import asyncio
import time
from typing import Final

from ..deployment import Deployment
from .meter import Figures, Meter
from .players import Tally, accounts, playing, rival_flat_out

_MATCHES: Final = 400
_WARM_SECONDS: Final = 12


async def beside_a_busy_one(deployment: Deployment, seconds: float) -> Figures:
    """The deployment has two gateways, and every player is on the first."""
    tally, meter = Tally(), await Meter.of(deployment)

    async def cores() -> tuple[float, float]:
        await asyncio.sleep(_WARM_SECONDS)
        tally.restart()
        began, cpu = time.monotonic(), meter.cpu()
        await asyncio.sleep(seconds)
        used, elapsed = meter.cpu_since(cpu), time.monotonic() - began
        return used["gateway-0"] / elapsed, used["gateway-1"] / elapsed

    _, idling = await cores()
    async with accounts(deployment, _MATCHES, tally, gateways=1) as clients:
        rival = (await clients[0].rivals())[0]["id"]
        players = (rival_flat_out(c, rival, tally, n / 50) for n, c in enumerate(clients))
        async with playing(players):
            busy, beside = await cores()
    return {
        "percent_of_the_busy_one": 100 * (beside - idling) / busy,
        "cores": {"busy": busy, "beside it": beside, "idling": idling},
        "plays_a_second": tally.plays / seconds,
    }
