"""How long a gateway stops answering, seen from outside, with a full garbage collection forced."""

import asyncio
import json
import signal
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Final

import aiohttp

from ..deployment import SERVICES, Deployment
from .meter import Figures

_BETWEEN_PROBES: Final = 0.025


@asynccontextmanager
async def pauses(deployment: Deployment, collect_after: float) -> AsyncIterator[Figures]:
    """The figures are filled in as the block ends. Each service collects in turn, 5 s apart."""
    figures: Figures = {}
    silences: list[float] = []
    async with asyncio.TaskGroup() as tasks:
        probing = tasks.create_task(_probe(deployment.layout.urls[0], silences))
        collecting = tasks.create_task(_collect_in_turn(deployment, collect_after))
        yield figures
        figures["full_collection_ms"] = await collecting
        probing.cancel()
    figures["gateways_longest_silence_ms"] = 1000 * max(silences)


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


async def _collect_in_turn(deployment: Deployment, after: float) -> dict[str, float]:
    await asyncio.sleep(after)
    milliseconds = {}
    for part in [f"{service}-0" for service in SERVICES]:
        (await deployment.process(part)).send_signal(signal.SIGUSR1)
        await asyncio.sleep(5)
        lines = (deployment.data / f"logs/{part}.log").read_text().splitlines()
        *_, last = [line for line in lines if "collected old garbage" in line]
        milliseconds[part] = 1000 * json.loads(last)["seconds"]
    return milliseconds
