"""Collecting cyclic garbage by the clock, in short pauses.

Left alone, Python's collector waits for net growth. Under steady load that is rare, and it then
scans every live match at once.
"""

import asyncio
import atexit
import gc
import sys
import time
from collections.abc import Callable
from typing import Final

_SCANNING_SHARE: Final = 0.003
_MUCH_GARBAGE: Final = 1000
_REVIEW_SECONDS: Final = 3600
_SUSPECT_GROWTH: Final = 1.25


class Collector:
    """It scans a second's new objects once at most, and then sets them aside."""

    def __init__(self, cpu_clock: Callable[[], float] = time.thread_time) -> None:
        self._cpu_clock = cpu_clock
        self._second = self._next_scan = 0
        self._blocks_in_use = sys.getallocatedblocks()

    def tick(self) -> None:
        self._second += 1
        if self._second % _REVIEW_SECONDS == 0:
            self._review()
        elif self._second >= self._next_scan:
            self._scan()
        gc.freeze()

    def _scan(self) -> None:
        """Plays leave no cycles, so a scan that was long and found little is not soon repeated."""
        began = self._cpu_clock()
        if gc.collect() < _MUCH_GARBAGE:
            self._next_scan = self._second + int((self._cpu_clock() - began) / _SCANNING_SHARE)

    def _review(self) -> None:
        """Scanning all that was set aside stops a crowd for a second, so only growth earns it."""
        blocks = sys.getallocatedblocks()
        if blocks >= self._blocks_in_use * _SUSPECT_GROWTH:
            gc.unfreeze()
            gc.collect()
            self._blocks_in_use = sys.getallocatedblocks()
        else:
            self._blocks_in_use = min(self._blocks_in_use, blocks)


def collect_rarely() -> None:
    """Call it before the imports: they make no garbage, and scanning took a quarter of a start."""
    gc.set_threshold(500_000)
    atexit.register(gc.freeze)  # Python scans once more as it exits.


def settle_memory() -> None:
    gc.set_threshold(50_000, 1_000_000)
    gc.freeze()  # What the imports made.
    _each_second(Collector())


def _each_second(collector: Collector) -> None:
    collector.tick()
    asyncio.get_running_loop().call_later(1, _each_second, collector)
