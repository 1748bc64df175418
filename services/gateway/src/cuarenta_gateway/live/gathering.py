"""The platform's one rule for holding work back, so that it is done in larger batches.

A gateway leaves 1 ms between two batches of commands for every 10 matches that it follows, and
60 ms at most. A batch costs match, PostgreSQL and Kafka much the same whatever its size, so a crowd
is served with far less CPU, and a lone player never waits.
"""

import asyncio
import math
from collections.abc import Callable
from typing import Final

_MATCHES_FOR_A_MILLISECOND: Final = 10
_LONGEST_SECONDS: Final = 0.06


class Gathering:
    def __init__(self, matches_followed: Callable[[], int]) -> None:
        self._matches_followed = matches_followed
        self._last_batch_at = -math.inf
        self._batch: list[Callable[[], None]] = []

    def add(self, send: Callable[[], None]) -> None:
        """Call `send` when the next batch leaves, which may be at once."""
        self._batch.append(send)
        if len(self._batch) == 1:
            loop = asyncio.get_running_loop()
            milliseconds = self._matches_followed() // _MATCHES_FOR_A_MILLISECOND
            due = self._last_batch_at + min(milliseconds / 1000, _LONGEST_SECONDS)
            if due <= loop.time():
                self._send_batch()
            else:
                loop.call_at(due, self._send_batch)

    def _send_batch(self) -> None:
        batch, self._batch = self._batch, []
        self._last_batch_at = asyncio.get_running_loop().time()
        for send in batch:
            send()
