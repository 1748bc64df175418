"""How long a rival's answer takes for players at a human pace."""

import asyncio
import math
import random
import time
from typing import Final

from ..deployment import Deployment
from .meter import Figures, Meter, cost, of_services, percentiles
from .players import PacedPlayer, Tally, accounts, playing

_PLAY_EVERY: Final = 10.0
_FIRST_ARRIVALS_A_SECOND: Final = 160
_OWN_PLAYS_A_MATCH: Final = 55


async def lone_player(deployment: Deployment, quiet_seconds: float) -> Figures:
    """One player against level 1, and then several who each play once after a long quiet."""
    tally, meter = Tally(), await Meter.of(deployment)
    async with accounts(deployment, 4, tally) as (client, *others):
        rival = (await client.rivals())[0]["id"]
        async with playing([PacedPlayer(client, rival, tally, 0.2).play(0, -1)]):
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


async def crowd(deployment: Deployment, players: int, top_level: int, seconds: float) -> Figures:
    """Connected players, spread evenly over the levels, each playing every 10 s.

    They arrive quickly at first and then ever more slowly, as a crowd does towards its peak.
    """
    tally, meter = Tally(), await Meter.of(deployment)
    before, ramp = of_services(meter.memory()), 2 * players / _FIRST_ARRIVALS_A_SECOND
    async with accounts(deployment, players, tally) as clients:
        rivals = (await clients[0].rivals())[:top_level]
        everybody = (
            PacedPlayer(client, rivals[n % top_level]["id"], tally, _PLAY_EVERY).play(
                ramp * (1 - math.sqrt(1 - n / players)), random.randrange(_OWN_PLAYS_A_MATCH)
            )
            for n, client in enumerate(clients)
        )
        async with playing(everybody):
            await asyncio.sleep(ramp + _PLAY_EVERY)
            errors_arriving = dict(tally.errors)
            tally.restart()
            began, cpu, own_cpu = time.monotonic(), meter.cpu(), time.process_time()
            memory, fewest = [of_services(meter.memory())], tally.seated
            for _ in range(10):
                await asyncio.sleep(seconds / 10)
                memory.append(of_services(await asyncio.to_thread(meter.memory)))
                fewest = min(fewest, tally.seated)
            elapsed, used = time.monotonic() - began, meter.cpu_since(cpu)
            return {
                **percentiles(tally.spans),
                **cost(tally.plays, elapsed, used),
                "cores": sum(used.values()) / elapsed,
                "generator_cores": (time.process_time() - own_cpu) / elapsed,
                "fewest_seated": fewest,
                "matches_ended": tally.matches,
                "errors": dict(tally.errors),
                "errors_while_arriving": errors_arriving,
                "kb_a_player": 1000 * (max(memory) - before) / players,
                "services_mb": [before, *memory],
                "memory_mb": meter.memory(),
            }
