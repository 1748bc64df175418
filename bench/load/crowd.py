"""Many connected players at a human pace, spread evenly over the rivals' levels."""

import asyncio
import gc
import random
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Final

import psutil

from cuarenta_client import Client

from ..deployment import Deployment
from .meter import Figures, Meter, cost, percentiles, stolen_seconds
from .paced_player import PacedPlayer
from .pauses import pauses
from .players import OWN_PLAYS_A_MATCH, Tally, accounts

PROMPT_MS: Final = 250
ARRIVALS_A_SECOND: Final = 50
_LATE_STEPS: Final = 2


class Crowd:
    def __init__(
        self,
        url: str,
        clients: list[Client],
        rivals: list[str],
        every: float,
        tally: Tally,
        meter: Meter,
    ) -> None:
        self.meter, self.tasks = meter, list[asyncio.Task[None]]()
        self.tally, self._every = tally, every
        self._players = [
            PacedPlayer(client, url, rivals[n % len(rivals)], tally, every)
            for n, client in enumerate(clients)
        ]

    async def grow_to(self, count: int, arrivals_a_second: float = ARRIVALS_A_SECOND) -> None:
        """Returns once the last to arrive has had a turn."""
        arriving = self._players[len(self.tasks) : count]
        for n, player in enumerate(arriving):
            play = player.play(n / arrivals_a_second, random.randrange(OWN_PLAYS_A_MATCH))
            self.tasks.append(asyncio.create_task(play))
        await asyncio.sleep(len(arriving) / arrivals_a_second + self._every)

    async def measure(self, seconds: float) -> Figures:
        """`by_tenth` shows drift, and how the wait follows the load on the whole machine."""
        tally, meter = self.tally, self.meter
        errors_before, cpu, own_cpu = dict(tally.errors), meter.cpu(), time.process_time()
        began, stolen, fewest = time.monotonic(), stolen_seconds(), tally.seated
        tally.restart()
        tenths = [await self._sample(seconds / 10) for _ in range(10)]
        by_tenth = {name: [tenth[name] for tenth in tenths] for name in tenths[0]}
        spans, elapsed, used = (
            percentiles(tally.spans),
            time.monotonic() - began,
            meter.cpu_since(cpu),
        )
        for task in self.tasks:
            if task.done():
                task.result()  # A player never returns, so this raises what stopped it.
        figures = {
            **spans,
            **cost(tally.plays, elapsed, used),
            "cores": sum(used.values()) / elapsed,
            "generator_cores": (time.process_time() - own_cpu) / elapsed,
            "stolen_cores": (stolen_seconds() - stolen) / elapsed,
            "fewest_seated": min(fewest, *by_tenth.pop("seated")),
            "matches_ended": tally.matches,
            "errors": dict(tally.errors),
            "errors_while_arriving": errors_before,
            "by_tenth": by_tenth,
        }
        tally.restart()
        return figures

    async def _sample(self, seconds: float) -> Figures:
        timed = len(self.tally.spans)
        psutil.cpu_percent()
        await asyncio.sleep(seconds)
        spans = self.tally.spans[timed:]
        return {
            "p99_ms": percentiles(spans)["p99_ms"] if spans else None,
            "machine_busy_percent": psutil.cpu_percent(),
            "services_mb": self.meter.services_mb(),
            "seated": self.tally.seated,
        }


@asynccontextmanager
async def gathered(
    deployment: Deployment, players: int, top_level: int, every: float
) -> AsyncIterator[Crowd]:
    tally, meter = Tally(), await Meter.of(deployment)
    async with accounts(deployment, players, tally) as clients:
        rivals = [rival["id"] for rival in (await clients[0].rivals())[:top_level]]
        crowd = Crowd(deployment.layout.urls[0], clients, rivals, every, tally, meter)
        gc.disable()  # The generator's own pauses would count as latency.
        try:
            yield crowd
        finally:
            gc.enable()
            for task in crowd.tasks:
                task.cancel()
            await asyncio.gather(*crowd.tasks, return_exceptions=True)


def held(run: Figures) -> bool:
    """Whether the crowd was answered promptly, and nobody met an error, even while arriving."""
    return run["p99_ms"] < PROMPT_MS and not (run["errors"] or run["errors_while_arriving"])


async def steady(
    deployment: Deployment, crowd: Crowd, players: int, arrivals_a_second: float, seconds: float
) -> Figures:
    before = crowd.meter.services_mb()
    await crowd.grow_to(players, arrivals_a_second)
    async with pauses(deployment, collect_after=0.75 * seconds) as paused:
        figures = await crowd.measure(seconds)
    most = max(figures["by_tenth"]["services_mb"])
    return figures | {
        **paused,
        "services_mb_before": before,
        "kb_a_player": 1000 * (most - before) / figures["fewest_seated"],
        "memory_mb": crowd.meter.memory(),
    }


async def growing(
    crowd: Crowd, sizes: list[int], arrivals_a_second: float, seconds: float
) -> Figures:
    """It stops once two sizes running were answered late."""
    figures: Figures = {"holds": 0}
    late = 0
    for size in sizes:
        await crowd.grow_to(size, arrivals_a_second)
        step = figures[f"{size} players"] = await crowd.measure(seconds)
        if held(step):
            figures["holds"], late = size, 0
        elif (late := late + 1) == _LATE_STEPS:
            break
    return figures
