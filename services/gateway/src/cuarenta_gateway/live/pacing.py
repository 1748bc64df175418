"""Spacing out one address's rapid plays and new matches while other addresses are playing too.

People think between plays and are never held, however many share an address.
"""

import math
import time
from collections.abc import Callable
from typing import Final

from ..rates import Rate, RateLimitedError

RAPID_PLAYS_A_SECOND: Final = 100
PLAYS_A_START: Final = 5  # A new match also brings a deal, a socket and more plays.
LONGEST_WAIT: Final = 4
# People seldom come again so soon. A flood of starts is itself spread out by its address's queue.
_RAPID_SECONDS: Final[dict[Rate, float]] = {"plays": 0.5, "matches": 10}
_COMPANY_SECONDS: Final = 30
_BATCH_SECONDS: Final = 0.25  # Plays that leave together share a batch, with quiet between.


class Pacing:
    def __init__(self, enabled: bool, clock: Callable[[], float] = time.monotonic) -> None:
        self._enabled, self._clock = enabled, clock
        self._played_at: dict[str, float] = {}
        self._free_at: dict[str, float] = {}
        self._latest_address, self._latest_at = "", -math.inf
        self._other_address_at = self._holding_until = -math.inf

    def wait_for(self, player: str, address: str) -> float:
        """The seconds for which to hold this play. It raises if that would be too long."""
        return self._wait("plays", player, address, 1)

    def wait_to_start(self, player: str, address: str) -> float:
        """Likewise for a new match, which is rapid if it follows the same player's last."""
        return self._wait("matches", f"{player} starts", address, PLAYS_A_START)

    def _wait(self, rate: Rate, player: str, address: str, plays: int) -> float:
        if not self._enabled:
            return 0
        now, wait = self._clock(), 0.0
        if address != self._latest_address:
            self._latest_address, self._other_address_at = address, self._latest_at
        self._latest_at = now
        is_rapid = now < self._played_at.get(player, -math.inf) + _RAPID_SECONDS[rate]
        if is_rapid and now < self._other_address_at + _COMPANY_SECONDS:
            place = max(now, self._free_at.get(address, now))
            if (wait := max(0, place - place % _BATCH_SECONDS - now)) > LONGEST_WAIT:
                # It counts as a play, or one who keeps trying would seem to be thinking.
                self._played_at[player] = max(now, self._played_at[player])
                raise RateLimitedError(rate, LONGEST_WAIT)
            self._free_at[address] = place + plays / RAPID_PLAYS_A_SECOND
            self._holding_until = max(self._holding_until, now + wait)
        self._played_at[player] = now + wait
        return wait

    @property
    def is_holding(self) -> bool:
        return self._clock() < self._holding_until

    async def forget_idle(self) -> None:
        past = self._clock() - max(_RAPID_SECONDS.values())
        self._played_at = {who: at for who, at in self._played_at.items() if at > past}
        self._free_at = {who: at for who, at in self._free_at.items() if at > past}
