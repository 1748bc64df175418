"""Noticing that a proxy or a load balancer hides the players' own addresses.

Limits and queues go by address, so all the players behind one would share them.
"""

import logging
from collections import Counter
from ipaddress import ip_network
from typing import Final

from prometheus_client import Gauge
from starlette.types import ASGIApp, Receive, Scope, Send

from ..rates import address_of

log = logging.getLogger(__name__)

# Arrivals are counted, and not requests, since one player or bot may send most of those.
_ARRIVALS: Final = ("/v1/guests", "/v1/accounts", "/v1/sessions")
SAMPLE: Final = 100
_FEW: Final = 10
_NEARLY_ALL: Final = 0.9

SHARED = Gauge(
    "cuarenta_addresses_shared", "1 if nearly all of the last players came from a few private ones"
)


class SharedAddresses:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._arrivals = Counter[str]()
        self._are_shared = False

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["path"] in _ARRIVALS and scope["method"] == "POST":
            self._arrivals[address_of(scope)] += 1
            if self._arrivals.total() == SAMPLE:
                self._judge()
                self._arrivals.clear()
        await self._app(scope, receive, send)

    def _judge(self) -> None:
        busiest = {each: n for each, n in self._arrivals.most_common(_FEW) if _is_private(each)}
        are_shared = sum(busiest.values()) >= _NEARLY_ALL * SAMPLE
        if are_shared and not self._are_shared:
            log.warning(
                "nearly all players come from a few private addresses, and share their limits."
                " Behind a proxy, set CUARENTA_TRUSTED_PROXIES. Behind a load balancer, see"
                " externalTrafficPolicy in docs/deploying.md.",
                extra={"addresses": list(busiest)},
            )
        self._are_shared = are_shared
        SHARED.set(are_shared)


def _is_private(address: str) -> bool:
    try:
        return not ip_network(address).network_address.is_global
    except ValueError:
        return False
