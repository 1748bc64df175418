"""What a play costs when players answer at once."""

import asyncio
import random
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Final

from ..deployment import Deployment
from .meter import Figures, Meter, cost, percentiles, stolen_seconds
from .players import OWN_PLAYS_A_MATCH, Tally, accounts, friends_flat_out, playing, rival_flat_out

_RAMP_SECONDS: Final = 8
_WARM_SECONDS: Final = 12


async def friends(deployment: Deployment, matches: int, seconds: float) -> Figures:
    async with friends_playing(deployment, matches) as tally:
        return await measure(deployment, tally, seconds)


@asynccontextmanager
async def friends_playing(
    deployment: Deployment, matches: int, staggered: bool = False
) -> AsyncIterator[Tally]:
    """Enters once warm. If `staggered`, each first match is left early, at a random play.

    Matches then end at an even rate. Otherwise they end in waves, and a short measurement of a
    faster cluster would take in more of those costly endings than one of a slower.
    """
    tally = Tally()
    async with accounts(deployment, 2 * matches, tally) as clients:
        players = (
            friends_flat_out(
                *(clients[n], clients[matches + n], tally, _RAMP_SECONDS * n / matches),
                first_match_plays=random.randrange(OWN_PLAYS_A_MATCH) if staggered else -1,
            )
            for n in range(matches)
        )
        async with playing(players):
            await asyncio.sleep(_WARM_SECONDS)
            yield tally


async def rivals(deployment: Deployment, matches: int, seconds: float) -> Figures:
    """Against level 1, which gives all four services work."""
    tally = Tally()
    async with accounts(deployment, matches, tally) as clients:
        rival = (await clients[0].rivals())[0]["id"]
        players = (
            rival_flat_out(client, rival, tally, _RAMP_SECONDS * n / matches)
            for n, client in enumerate(clients)
        )
        async with playing(players):
            await asyncio.sleep(_WARM_SECONDS)
            return await measure(deployment, tally, seconds)


async def measure(deployment: Deployment, tally: Tally, seconds: float) -> Figures:
    """Starting and ending matches, and their sockets, count towards the plays' cost."""
    meter = await Meter.of(deployment)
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
