"""What a play costs when players answer at once."""

import asyncio
import time
from collections.abc import Coroutine, Iterable
from typing import Any, Final

from ..deployment import Deployment
from .meter import Figures, Meter, cost, percentiles, stolen_seconds
from .players import Tally, accounts, friends_flat_out, playing, rival_flat_out

_RAMP_SECONDS: Final = 8
_WARM_SECONDS: Final = 12


async def friends(deployment: Deployment, matches: int, seconds: float) -> Figures:
    tally = Tally()
    async with accounts(deployment, 2 * matches, tally) as clients:
        players = (
            friends_flat_out(clients[n], clients[matches + n], tally, _RAMP_SECONDS * n / matches)
            for n in range(matches)
        )
        return await _measure(deployment, players, tally, seconds)


async def rivals(deployment: Deployment, matches: int, seconds: float) -> Figures:
    """Against level 1, which gives all four services work."""
    tally = Tally()
    async with accounts(deployment, matches, tally) as clients:
        rival = (await clients[0].rivals())[0]["id"]
        players = (
            rival_flat_out(client, rival, tally, _RAMP_SECONDS * n / matches)
            for n, client in enumerate(clients)
        )
        return await _measure(deployment, players, tally, seconds)


async def _measure(
    deployment: Deployment,
    players: Iterable[Coroutine[Any, Any, None]],
    tally: Tally,
    seconds: float,
) -> Figures:
    """Starting and ending matches, and their sockets, count towards the plays' cost."""
    meter = await Meter.of(deployment)
    async with playing(players):
        await asyncio.sleep(_WARM_SECONDS)
        tally.restart()
        began, cpu, stolen = time.monotonic(), meter.cpu(), stolen_seconds()
        await asyncio.sleep(seconds)
        return {
            **cost(tally.plays, time.monotonic() - began, meter.cpu_since(cpu)),
            **percentiles(tally.spans),
            "stolen_cores": (stolen_seconds() - stolen) / seconds,
            "matches_ended": tally.matches,
            "errors": dict(tally.errors),
            "memory_mb": meter.memory(),
        }
