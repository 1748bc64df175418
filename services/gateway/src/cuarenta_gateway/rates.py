"""Rate limits. Each replica counts for itself."""

import math
import time
from collections.abc import Callable
from functools import lru_cache
from ipaddress import IPv6Address, ip_address, ip_network
from typing import Final, Literal, TypeAlias

from starlette.types import Scope

from cuarenta_contracts.base import RefusedError

Rate: TypeAlias = Literal[
    "guests",
    "sign-ups",
    "sign-ins",
    "wrong passwords",
    "matches",
    "plays",
    "reviews",
    "exports",
    "replays",
    "puzzle plays",
    "qr codes",
    "tournament changes",
]

# A minute's allowance may be spent at once: that is how a classroom starts.
PER_MINUTE: Final[dict[Rate, int]] = {
    "guests": 300,
    "sign-ups": 120,
    "sign-ins": 300,
    "wrong passwords": 10,
    "matches": 60,
    "plays": 1800,
    "reviews": 30,
    "exports": 5,
    "replays": 600,
    "puzzle plays": 600,
    "qr codes": 300,
    "tournament changes": 300,
}


class RateLimitedError(RefusedError):
    def __init__(self, rate: Rate, retry_after: int) -> None:
        super().__init__("rate_limited", f"Too many {rate}: try again in {retry_after} s.")
        self.retry_after = retry_after


class Rates:
    """Token buckets, each kept as one number: the instant at which it will be full again."""

    def __init__(self, enabled: bool, clock: Callable[[], float] = time.monotonic) -> None:
        self._enabled, self._clock = enabled, clock
        self._full_at: dict[tuple[Rate, str], float] = {}

    def spend(self, rate: Rate, who: str, cost: int = 1) -> None:
        if not self._enabled:
            return
        now = self._clock()
        full_at = max(now, self._full_at.get((rate, who), now)) + cost * 60 / PER_MINUTE[rate]
        if (early := full_at - now - 60) > 1e-6:
            raise RateLimitedError(rate, math.ceil(early))
        self._full_at[rate, who] = full_at

    def refund(self, rate: Rate, who: str) -> None:
        if (rate, who) in self._full_at:
            self._full_at[rate, who] -= 60 / PER_MINUTE[rate]

    async def forget_full(self) -> None:
        now = self._clock()
        self._full_at = {key: at for key, at in self._full_at.items() if at > now}


def address_of(scope: Scope) -> str:
    return network_of(scope["client"][0] if scope.get("client") else "")


@lru_cache(4096)  # Every request asks.
def network_of(host: str) -> str:
    """Who an address stands for. One IPv6 subscriber has a whole /64."""
    try:
        address = ip_address(host)
    except ValueError:
        return host[:64]
    if isinstance(address, IPv6Address):
        return str(address.ipv4_mapped or ip_network((int(address), 64), strict=False))
    return str(address)
