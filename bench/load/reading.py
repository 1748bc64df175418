"""How long it takes to read the whole history, in each way that users do."""

import asyncio
import os
import subprocess
import time
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Final

import aiohttp
import psutil
from msgspec import Raw, Struct, json
from sqlalchemy import inspect, text

from cuarenta.ports import LOOPBACK, free_port, url_of

from ..deployment import COMMAND, Deployment, environment_with, launched, run_command
from .meter import Figures

_READERS: Final = ("season rebuild", "feed", "audit")
_OF_PROJECTIONS: Final = ("season_", "player_", "rating", "projection_")


async def read_history(data: Path, backup: Path, mode: str, code: Mapping[str, str]) -> Figures:
    """Seconds for each reader, on a running platform that is otherwise idle."""
    port, embedded = free_port(), mode == "embedded"
    settings = {**code, "CUARENTA_INTERNAL_PORT": str(port)} if embedded else code
    async with launched(data, settings, 1, embedded, restore=backup) as deployment:
        os.sync()  # Or else the readers would share the disk with the restore.
        seconds, memory = {"catching up": await _catch_up(deployment)}, {}
        for reader in _READERS:
            seconds[reader], memory[reader] = await _timed(code, *reader.split(), "--data", data)
        token = await run_command(code, "feed", "--token", "--data", data)
        url = url_of(LOOPBACK, port if embedded else deployment.layout.ports["match-0"])
        seconds["GET /feed"], events = await _page_through(url, token.strip())
    return {"events": events, "seconds": seconds, "most_mb": memory}


async def _timed(code: Mapping[str, str], *arguments: str | Path) -> tuple[float, float]:
    """A command's seconds, with its start-up, and the most memory that it was seen to hold."""
    began, most = time.monotonic(), 0
    process = psutil.Popen(
        [*COMMAND, *arguments], env=environment_with(code), stdout=subprocess.DEVNULL
    )
    while process.poll() is None:
        with suppress(psutil.NoSuchProcess):
            most = max(most, process.memory_info().rss)
        await asyncio.sleep(0.02)
    if process.returncode:
        raise RuntimeError(f"cuarenta {arguments[0]} failed")
    return time.monotonic() - began, most / 2**20


async def _catch_up(deployment: Deployment) -> float:
    """Empty season's tables, and time it from its first step, so without the wait to notice."""
    season = deployment.database("season")
    positions = text("SELECT cursor FROM projection_checkpoints")

    async def places() -> list[int]:
        async with season.read() as connection:
            return [int(each.split(".")[0]) for each in await connection.scalars(positions)]

    try:
        before = await places()
        async with season.write(patience=None) as connection:
            for table in await connection.run_sync(lambda each: inspect(each).get_table_names()):
                if table.startswith(_OF_PROJECTIONS) and table != "season_schema":
                    await connection.execute(text(f"DELETE FROM {table}"))
        while not (first := await places()):
            await asyncio.sleep(0.02)
        began = time.monotonic()
        while (now := await places()).count(max(before)) < max(len(now), 3):
            await asyncio.sleep(0.1)
    finally:
        await season.close()
    return (time.monotonic() - began) / (1 - max(first) / max(before))


async def _page_through(url: str, token: str) -> tuple[float, int]:
    """The seconds, and how many events there were."""
    began, events, page = time.monotonic(), 0, _Page([], "", "not read yet")
    async with aiohttp.ClientSession(url, headers={"Authorization": f"Bearer {token}"}) as session:
        while page.next != page.head:
            async with session.get("/feed", params={"after": page.next, "limit": 1000}) as answer:
                page = json.decode(await answer.read(), type=_Page)
            events += len(page.events)
    return time.monotonic() - began, events


class _Page(Struct):
    """The events stay encoded, so that the client's own work is not what is measured."""

    events: list[Raw]
    next: str
    head: str
