"""boardgame.io, on the PostgreSQL that the platform uses."""

import asyncio
import json
import os
import shutil
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import Final

import psutil

from cuarenta.console import CommandError
from cuarenta.folder import database_setting
from cuarenta.ports import free_port

from ..deployment import Deployment
from .meter import Figures, Meter, cost, percentiles

_FOLDER: Final = Path(__file__).with_name("boardgameio")
_WARM_SECONDS: Final = 20


async def boardgameio(deployment: Deployment, matches: int, seconds: float) -> Figures:
    await _install()
    # Its one table sits beside season's, which are idle meanwhile.
    url, port = deployment.layout.settings[database_setting("season")], free_port()
    async with _node("server.js", port, DATABASE_URL=url) as (server, said):
        await _expect(said, b"ready")
        meter = Meter({"node": server, "postgres-0": await deployment.process("postgres-0")})
        async with _node("players.js", port, matches, _WARM_SECONDS, seconds) as (_, told):
            await _expect(told, b"measuring")
            began, cpu = time.monotonic(), meter.cpu()
            spans = json.loads(await told.readline())
            return {
                **cost(len(spans), time.monotonic() - began, meter.cpu_since(cpu)),
                **percentiles(spans),
                "memory_mb": meter.memory(),
            }


async def _install() -> None:
    if (_FOLDER / "node_modules").exists():
        return
    if shutil.which("npm") is None:
        raise CommandError("the comparison needs Node.js and npm: install them.")
    npm = await asyncio.create_subprocess_exec("npm", "ci", "--silent", cwd=_FOLDER)
    if await npm.wait():
        raise CommandError(f"`npm ci` failed in {_FOLDER}.")


async def _expect(output: asyncio.StreamReader, word: bytes) -> None:
    while (line := await output.readline()).strip() != word:
        if not line:
            raise RuntimeError(f"node ended before it said {word.decode()}")


@asynccontextmanager
async def _node(
    *arguments: object, **env: str
) -> AsyncIterator[tuple[psutil.Process, asyncio.StreamReader]]:
    process = await asyncio.create_subprocess_exec(
        "node",
        *map(str, arguments),
        cwd=_FOLDER,
        env=os.environ | env | {"NODE_ENV": "production"},
        stdout=asyncio.subprocess.PIPE,
        limit=2**26,
    )
    try:
        assert process.stdout
        yield psutil.Process(process.pid), process.stdout
    finally:
        with suppress(ProcessLookupError):
            process.kill()
        await process.wait()
