"""Heavy work, on threads, and between plays."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from .priority import PlayPriority

T = TypeVar("T")


class Background:
    """A thread still takes a core or the interpreter's lock from a play, so each job gives way."""

    def __init__(self, name: str, threads: int, priority: PlayPriority) -> None:
        self._threads, self._free = ThreadPoolExecutor(threads, name), asyncio.Semaphore(threads)
        self._priority = priority

    async def run(self, job: Callable[[], T]) -> T:
        async with self._free:
            await self._priority.give_way()
            return await asyncio.get_running_loop().run_in_executor(self._threads, job)
