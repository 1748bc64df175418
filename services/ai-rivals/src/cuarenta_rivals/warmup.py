"""The engine as a service has it: playing from the start, and compiled as soon as can be."""

import asyncio
import logging
import subprocess
import sys
from contextlib import suppress
from typing import TYPE_CHECKING, Final

from prometheus_client import Gauge

from cuarenta_runtime.logs import describe

if TYPE_CHECKING:
    from .thinking import Think

log = logging.getLogger(__name__)

COMPILED = Gauge("cuarenta_engine_compiled", "1 once the rivals run as machine code")

_HEAD_START_SECONDS: Final = 0.5  # For the first page, since importing Numba holds the GIL.


class Warmup:
    def __init__(self) -> None:
        self.compiled = False
        self._think: Think | None = None
        self._opening: asyncio.Task[None] | None = None

    async def engine(self) -> "Think | None":
        """Waits for imports, but never for the compiler. None if the engine won't load at all."""
        self._opening = self._opening or asyncio.create_task(asyncio.to_thread(self._open))
        if not self._opening.done():
            await asyncio.shield(self._opening)
        return self._think

    async def serve(self, stop: asyncio.Event) -> None:
        preparing = asyncio.create_task(self._prepare())
        try:
            await stop.wait()
        finally:
            preparing.cancel()
            await asyncio.wait([preparing])

    async def _prepare(self) -> None:
        await asyncio.sleep(_HEAD_START_SECONDS)
        if await self.engine() is None or self.compiled:
            return
        log.info("compiling the engine; until then the rivals play without searching ahead")
        try:
            await _compile_in_child()
            await asyncio.to_thread(self._load)
        except Exception as error:
            log.error("the engine could not be compiled", extra={"cause": describe(error)})
        else:
            log.info("the engine is compiled")

    def _open(self) -> None:
        try:
            from . import kernel_cache, player  # noqa: F401
            from .thinking import think_uncompiled

            self._think = think_uncompiled
            if kernel_cache.is_filled():
                self._load()
        except Exception:
            log.exception("the engine could not be loaded")

    def _load(self) -> None:
        from . import compiling
        from .thinking import think

        compiling.load()
        self._think, self.compiled = think, True
        COMPILED.set(1)


async def _compile_in_child() -> None:
    """In this process, the compiler would hold the GIL for seconds."""
    from . import kernel_cache

    child = await asyncio.create_subprocess_exec(
        *(sys.executable, "-P", "-m", f"{__package__}.compiling"),
        env=kernel_cache.environment(),
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        start_new_session=True,  # Ctrl-C is for the service, which then ends its child.
    )
    try:
        _, complaints = await child.communicate()
    finally:
        with suppress(ProcessLookupError):
            child.kill()
        await child.wait()
    if child.returncode or not kernel_cache.is_filled():
        last_words = complaints.decode(errors="replace").strip().rpartition("\n")[2]
        raise RuntimeError(f"exit status {child.returncode}: {last_words}")
