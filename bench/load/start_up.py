"""How soon `cuarenta up` can be played."""

import asyncio
import sys
import time
from pathlib import Path

from cuarenta.ports import LOOPBACK, free_port, url_of
from cuarenta_client import Client

from ..deployment import environment_with
from .meter import Figures, percentiles


async def start_up(folder: Path, times: int = 5) -> Figures:
    """From the command's start, on empty data, until a hand is dealt and a rival has answered."""
    dealt, answered = [], []
    for n in range(times):
        port, began = free_port(), time.monotonic()
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", "cuarenta", "up", f"--port={port}", f"--data={folder}/{n}"),
            env=environment_with({}),
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.DEVNULL,
        )
        try:
            assert process.stdout
            await process.stdout.readline()
            async with Client(url_of(LOOPBACK, port)) as client:
                await client.guest()
                view = await client.start((await client.rivals())[0]["id"])
                dealt.append(time.monotonic() - began)
                if (view := await client.view(view["id"], wait=True))["legal"]:
                    await client.play(view, view["legal"][0])
                    await client.view(view["id"], wait=True)
                    answered.append(time.monotonic() - began)
        finally:
            process.terminate()
            await process.wait()
    return {"hand_dealt": percentiles(dealt), "rival_answered": percentiles(answered)}
