"""Telling when the platform is past its capacity, and letting new matches in again afterwards."""

import math
import random
import time
from collections.abc import Callable
from typing import Final

from cuarenta_contracts.base import RefusedError

_WINDOW_SECONDS: Final = 1.0
_ENOUGH_ANSWERS: Final = 50
_RECOVERY_SECONDS: Final = 30
_MORE_EACH_SECOND: Final = 2


class FullError(RefusedError):
    def __init__(self) -> None:
        super().__init__("unavailable", "All tables are taken: try again in a moment.", "overload")
        # Refusing costs too, so those who wait should ask seldom, and not all together.
        self.retry_after = random.randint(5, 15)


class Congestion:
    """A queue stands when even the quickest of a second's many answers was slow.

    A pause, such as a rebalance, slows some answers and then clears; overload slows them all.
    """

    def __init__(self, slow_seconds: float, clock: Callable[[], float] = time.monotonic) -> None:
        self._slow, self._clock = slow_seconds, clock
        self._window_ends = self._standing_until = self._next_admission = -math.inf
        self._answers, self._quickest = 0, math.inf

    @property
    def standing(self) -> bool:
        return self._clock() < self._standing_until

    @property
    def full(self) -> bool:
        """Whether a new match would be refused."""
        return self.standing or self._clock() < self._next_admission

    def admit(self) -> None:
        """After a queue, slowly at first: all who were turned away would bring it back at once."""
        if self.full:
            raise FullError
        if (calm := self._clock() - self._standing_until) < _RECOVERY_SECONDS:
            self._next_admission = self._clock() + 1 / (_MORE_EACH_SECOND * (1 + calm))

    def note(self, seconds: float) -> None:
        if (now := self._clock()) >= self._window_ends:
            if self._answers >= _ENOUGH_ANSWERS and self._quickest > self._slow:
                self._standing_until = self._window_ends + 2 * _WINDOW_SECONDS
            self._window_ends, self._answers, self._quickest = now + _WINDOW_SECONDS, 0, math.inf
        self._answers += 1
        self._quickest = min(self._quickest, seconds)
