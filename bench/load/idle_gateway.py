"""What a gateway with no players spends on its neighbour's."""

import asyncio
import time
from typing import Any, Final

import aiohttp

from ..deployment import Deployment
from .meter import Figures, Meter
from .players import Tally, accounts, friends_flat_out, playing, rival_flat_out

_MATCHES: Final = 400
_WARM_SECONDS: Final = 12


class _LikeABrowser(aiohttp.ClientWebSocketResponse):
    """It asks to be told who else is connected to its match."""

    async def send_json(self, data: Any, *args: Any, **options: Any) -> None:
        asking = {"presence": True} if "token" in data else {}
        await super().send_json(data | asking, *args, **options)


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
    figures = {}
    async with accounts(deployment, 3 * _MATCHES, tally, 1, _LikeABrowser) as clients:
        alone, hosts, friends = clients[::3], clients[1::3], clients[2::3]
        rival = (await clients[0].rivals())[0]["id"]
        matches = range(_MATCHES)
        loads = {
            "rivals": (rival_flat_out(alone[n], rival, tally, n / 50) for n in matches),
            "friends": (friends_flat_out(hosts[n], friends[n], tally, n / 50) for n in matches),
        }
        for name, players in loads.items():
            async with playing(players):
                busy, beside = await cores()
            figures[name] = {
                "percent_of_the_busy_one": 100 * (beside - idling) / busy,
                "cores": {"busy": busy, "beside it": beside, "idling": idling},
                "plays_a_second": tally.plays / seconds,
            }
    return figures
