"""A new replica's first look at its peers, so that a wrong address stops a rollout."""

import asyncio
import logging
from typing import Final
from urllib.parse import urlsplit

from cuarenta_contracts.base import UnavailableError
from cuarenta_contracts.queries import Nothing, health_of

from .logs import describe
from .queries import Peers, address_setting
from .settings import Settings

log = logging.getLogger(__name__)

# These two ask nobody. Season and the gateway ask each other, so neither may wait for the other.
_NEEDED: Final = ("match", "ai-rivals")
_QUIET_TRIES: Final = 20


async def wait_for_peers(asks: tuple[str, ...], peers: Peers, settings: Settings) -> None:
    """Until every peer's name is known, and those that play needs have answered, well or not."""
    tries = 0
    while fault := await _first_fault(asks, peers, settings):
        # Services that start together miss each other at first.
        if (tries := tries + 1) % _QUIET_TRIES == 0:
            log.warning("not ready: waiting for a peer", extra={"cause": fault})
        await asyncio.sleep(min(0.05 * tries, 1))


async def _first_fault(asks: tuple[str, ...], peers: Peers, settings: Settings) -> str | None:
    for service, urls in settings.peers.items():
        field, setting = address_setting(service)
        if field not in asks:
            continue
        for url in urls:
            try:
                await asyncio.get_running_loop().getaddrinfo(urlsplit(url).hostname, None)
            except OSError as error:
                return f"{setting}: {urlsplit(url).hostname}: {describe(error)}"
        if urls and service in _NEEDED:
            try:
                await peers.ask(health_of(service), Nothing())
            except UnavailableError as error:
                return f"{setting}: {error}"
    return None
