"""Collecting cyclic garbage by the clock, in short pauses.

Left alone, Python's collector waits for net growth. Under steady load that is rare, and it then
scans every live match at once.
"""

import asyncio
import atexit
import gc
import logging
import signal
import sys
import time
from collections.abc import Callable
from typing import Final

log = logging.getLogger(__name__)

_YOUNG_SECONDS: Final = 0.5
_FULL_SECONDS: Final = 3600


def collect_rarely() -> None:
    """Call it before the imports: they make no garbage, and scanning took a quarter of a start."""
    gc.set_threshold(500_000)
    atexit.register(gc.freeze)  # Python scans once more as it exits.


def settle_memory() -> None:
    """From now on new objects are scanned soon, and old ones each hour or on SIGUSR1."""
    gc.set_threshold(50_000, 1_000_000)
    gc.freeze()  # What the imports made is never garbage, and would double a full collection.
    _every(_YOUNG_SECONDS, lambda: gc.collect(0))
    _every(_FULL_SECONDS, _collect_all)
    if sys.platform != "win32":
        asyncio.get_running_loop().add_signal_handler(signal.SIGUSR1, _collect_all)


def _every(seconds: float, collect: Callable[[], object]) -> None:
    def collect_and_repeat() -> None:
        collect()
        _every(seconds, collect)

    asyncio.get_running_loop().call_later(seconds, collect_and_repeat)


def _collect_all() -> None:
    began = time.monotonic()
    freed = gc.collect()
    seconds = round(time.monotonic() - began, 3)
    log.info("collected old garbage", extra={"objects": freed, "seconds": seconds})
