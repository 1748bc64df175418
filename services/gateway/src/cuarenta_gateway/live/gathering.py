"""The platform's one rule for holding work back, so that it is done in larger batches.

A gateway leaves 1 ms between two batches of commands for every 25 matches that it follows, and
60 ms at most. A batch costs match, PostgreSQL and Kafka much the same whatever its size, so a crowd
is served with far less CPU, and a lone player never waits.
"""

import asyncio
import math
from collections.abc import Callable
from typing import Final

_MATCHES_FOR_A_MILLISECOND: Final = 25
_LONGEST_SECONDS: Final = 0.06


class Gathering:
    def __init__(self, matches_followed: Callable[[], int]) -> None:
        self._matches_followed = matches_followed
        self._last_batch_at = -math.inf
        self._leaving: asyncio.Event | None = None

    async def next_batch(self) -> None:
        """Return when the next batch leaves. All who wait here go on in one turn of the loop."""
        if self._leaving is None:
            loop = asyncio.get_running_loop()
            milliseconds = self._matches_followed() // _MATCHES_FOR_A_MILLISECOND
            due = self._last_batch_at + min(milliseconds / 1000, _LONGEST_SECONDS)
            if due <= loop.time():
                self._last_batch_at = loop.time()
                return
            self._leaving = asyncio.Event()
            loop.call_at(due, self._release, self._leaving)
        await self._leaving.wait()

    def _release(self, leaving: asyncio.Event) -> None:
        self._last_batch_at, self._leaving = asyncio.get_running_loop().time(), None
        leaving.set()
