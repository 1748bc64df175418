"""Collecting cyclic garbage by the clock, in short pauses.

Left alone, Python's collector waits for net growth. Under steady load that is rare, and it then
scans every live match at once.
"""

import asyncio
import gc
from typing import Final

_SAMPLE_SECONDS: Final = 5
_FULL_SECONDS: Final = 600
_WORTH_COLLECTING: Final = 1000


def settle_memory() -> None:
    gc.set_threshold(50_000, 1_000_000)
    _each_second(1, wary=False)


def _each_second(second: int, wary: bool) -> None:
    """Plays leave no cycles, so new objects go unscanned unless a sample finds much garbage."""
    if second % _FULL_SECONDS == 0:
        gc.unfreeze()
        gc.collect()
    elif wary or second % _SAMPLE_SECONDS == 0:
        wary = gc.collect() > _WORTH_COLLECTING
    gc.freeze()
    asyncio.get_running_loop().call_later(1, _each_second, second + 1, wary)
