"""Work that may wait: one job at a time, on a thread of its own that gives way to live turns."""

import asyncio
import os
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Final, TypeVar

from cuarenta_contracts.base import UnavailableError

T = TypeVar("T")

# At a still lower priority the thread could be held up with the GIL, and live turns would wait.
_NICENESS: Final = 5


class Background:
    def __init__(self, name: str, most_waiting: int) -> None:
        self._name, self._most_waiting, self._waiting = name, most_waiting, 0
        self._thread = ThreadPoolExecutor(1, name, _give_way)

    async def run(self, job: Callable[[], T]) -> T:
        if self._waiting >= self._most_waiting:
            raise UnavailableError(f"too many {self._name} are waiting", "overload")
        self._waiting += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(self._thread, job)
        finally:
            self._waiting -= 1


def _give_way() -> None:
    if sys.platform == "linux":  # Elsewhere a thread has no niceness of its own.
        with suppress(OSError):
            thread = threading.get_native_id()
            niceness = os.getpriority(os.PRIO_PROCESS, thread) + _NICENESS
            os.setpriority(os.PRIO_PROCESS, thread, niceness)
