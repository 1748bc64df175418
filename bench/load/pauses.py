"""How long a gateway stops answering, seen from outside, with a full garbage collection forced."""

import asyncio
import json
import signal
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Final

import aiohttp

from ..deployment import SERVICES, Deployment, until
from .meter import Figures

_BETWEEN_PROBES: Final = 0.025


@asynccontextmanager
async def pauses(deployment: Deployment, collect_after: float) -> AsyncIterator[Figures]:
    """The figures are filled in as the block ends. Only then do the other services collect."""
    figures: Figures = {}
    silences: list[float] = []
    async with asyncio.TaskGroup() as tasks:
        probing = tasks.create_task(_probe(deployment.layout.urls[0], silences))
        collecting = tasks.create_task(_collect(deployment, "gateway", collect_after))
        yield figures
        probing.cancel()
    figures["gateways_longest_silence_ms"] = 1000 * max(silences)
    figures["full_collection_ms"] = {"gateway": collecting.result()} | {
        service: await _collect(deployment, service) for service in SERVICES if service != "gateway"
    }


async def _probe(url: str, silences: list[float]) -> None:
    """The time from one answer to the next, which no pause of the gateway can exceed."""
    async with aiohttp.ClientSession(raise_for_status=True) as session:
        answered_at = time.monotonic()
        while True:
            async with session.get(f"{url}/v1/rivals") as answer:
                await answer.read()
            silences.append(time.monotonic() - answered_at)
            answered_at = time.monotonic()
            await asyncio.sleep(_BETWEEN_PROBES)


async def _collect(deployment: Deployment, service: str, after: float = 0) -> float:
    """The milliseconds that it took, by the service's own log."""
    await asyncio.sleep(after)
    log = deployment.data / f"logs/{service}-0.log"

    def collections() -> list[str]:
        return [line for line in log.read_text().splitlines() if "collected old garbage" in line]

    async def has_collected() -> bool:
        return len(collections()) > earlier

    earlier = len(collections())
    (await deployment.process(f"{service}-0")).send_signal(signal.SIGUSR1)
    await until(has_collected, f"{service} to collect its garbage", 30)
    return 1000 * float(json.loads(collections()[-1])["seconds"])
