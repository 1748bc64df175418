"""The way to the gateways: which one to try, and for how long."""

import asyncio
import random
import time
from collections.abc import Callable, Sequence
from typing import Final
from urllib.parse import urlsplit

import aiohttp

from .errors import UnreachableError

LOST: Final = (aiohttp.ClientError, ConnectionError, TimeoutError)
_LONGEST_PAUSE: Final = 2.0


class Link:
    def __init__(
        self,
        urls: Sequence[str],
        patience: float,
        session: aiohttp.ClientSession | None,
        on_retry: Callable[[str], object] | None,
    ) -> None:
        self.urls = [url.strip().rstrip("/") for url in urls]
        for url in map(urlsplit, self.urls):
            if url.scheme not in ("http", "https") or not url.hostname:
                raise ValueError(f"{url.geturl()!r}: expected an address such as http://host:8040")
        self.patience, self.on_retry = patience, on_retry
        self._session, self._owns_session = session, session is None

    @property
    def session(self) -> aiohttp.ClientSession:
        if self._session is None:
            self._session = aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0))
        return self._session

    async def close(self) -> None:
        if self._session and self._owns_session:
            await self._session.close()
            self._session = None


class Retries:
    """One run of failures. Pauses grow, and vary so that clients don't all come back at once."""

    def __init__(self, link: Link) -> None:
        self.count = 0
        self._link, self._since = link, 0.0

    def can_wait(self, seconds: float) -> bool:
        waited = time.monotonic() - self._since if self.count else 0
        return waited + seconds < self._link.patience

    async def pause(self, url: str, cause: str, at_least: float = 0) -> None:
        link = self._link
        if not self.can_wait(at_least):
            self.count = 0  # Whoever tries again gets the whole patience.
            raise UnreachableError(f"{url}: {cause}")
        if not self.count:
            self._since = time.monotonic()
        if link.on_retry:
            link.on_retry(cause)
        link.urls.sort(key=url.__eq__)  # The one that failed is tried last.
        self.count += 1
        longest = min(0.05 * 2 ** min(self.count, 10), _LONGEST_PAUSE)
        await asyncio.sleep(at_least + random.uniform(0, longest))
