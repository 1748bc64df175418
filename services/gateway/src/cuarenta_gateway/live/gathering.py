"""The platform's one rule for holding work back, so that it is done in larger batches.

A gateway leaves 1 ms between two batches of commands for every 2 matches that were played through
it in the last second, and 50 ms at most. A batch costs match, PostgreSQL and Kafka much the same
whatever its size, so a crowd is served with far less CPU, and a lone player never waits.
"""

import asyncio
import math
from collections.abc import Callable
from typing import Final

_MATCHES_FOR_A_MILLISECOND: Final = 2
_LONGEST_SECONDS: Final = 0.05


class Gathering:
    """Nothing is held while `is_suspended`."""

    def __init__(self, is_suspended: Callable[[], bool]) -> None:
        self._is_suspended = is_suspended
        self._played_this_second: set[str] = set()
        self._pause, self._last_batch_at = 0.0, -math.inf
        self._batch: list[Callable[[], None]] = []

    async def count_matches(self) -> None:
        """Call it once a second."""
        milliseconds = len(self._played_this_second) // _MATCHES_FOR_A_MILLISECOND
        self._pause = min(milliseconds / 1000, _LONGEST_SECONDS)
        self._played_this_second.clear()

    def add(self, match_id: str, send: Callable[[], None]) -> None:
        """Call `send` when the next batch leaves, which may be at once."""
        self._played_this_second.add(match_id)
        self._batch.append(send)
        if len(self._batch) == 1:
            loop = asyncio.get_running_loop()
            due = self._last_batch_at + self._pause
            if due <= loop.time() or self._is_suspended():
                self._send_batch()
            else:
                loop.call_at(due, self._send_batch)

    def _send_batch(self) -> None:
        batch, self._batch = self._batch, []
        self._last_batch_at = asyncio.get_running_loop().time()
        for send in batch:
            send()
