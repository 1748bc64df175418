"""Telling when the platform is past its capacity."""

import math
import time
from collections.abc import Callable
from typing import Final

_WINDOW_SECONDS: Final = 1.0
_ENOUGH_ANSWERS: Final = 50


class Congestion:
    """A queue stands when even the quickest of a second's many answers was slow.

    A pause, such as a rebalance, slows some answers and then clears; overload slows them all.
    """

    def __init__(self, slow_seconds: float, clock: Callable[[], float] = time.monotonic) -> None:
        self._slow, self._clock = slow_seconds, clock
        self._window_ends = self._standing_until = -math.inf
        self._answers, self._quickest = 0, math.inf

    @property
    def standing(self) -> bool:
        return self._clock() < self._standing_until

    def note(self, seconds: float) -> None:
        if (now := self._clock()) >= self._window_ends:
            if self._answers >= _ENOUGH_ANSWERS and self._quickest > self._slow:
                self._standing_until = self._window_ends + 2 * _WINDOW_SECONDS
            self._window_ends, self._answers, self._quickest = now + _WINDOW_SECONDS, 0, math.inf
        self._answers += 1
        self._quickest = min(self._quickest, seconds)
