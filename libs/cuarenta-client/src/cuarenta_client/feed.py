"""Every public event of a platform, in the log's order, from any cursor."""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterable
from typing import Final, Self
from urllib.parse import urlencode

import aiohttp

from .client import Client
from .errors import ApiError, ResyncError
from .types import Json

_PAGE: Final = 1000
_POLL_SECONDS: Final = 0.5


class Feed:
    """Give the internal address of the match service, and what `cuarenta feed --token` prints.

    Iterating gives each CloudEvent that comes `after` a cursor, or only those of some `types`. It
    then waits for more, unless `follow` is false. The other arguments are as for a `Client`.

    `cursor` is how far it has read, and `unreadable` has the ids of the matches that it has passed
    over because their logs are damaged.
    """

    def __init__(
        self,
        url: str,
        *more_urls: str,
        token: str,
        after: str = "",
        follow: bool = True,
        types: Iterable[str] = (),
        patience: float = 60,
        session: aiohttp.ClientSession | None = None,
        on_retry: Callable[[str], object] | None = None,
    ) -> None:
        self.cursor, self.unreadable = after, set[str]()
        self._follow, self._types = follow, [types] if isinstance(types, str) else list(types)
        self._client = Client(
            url, *more_urls, token=token, patience=patience, session=session, on_retry=on_retry
        )

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def close(self) -> None:
        await self._client.close()

    async def __aiter__(self) -> AsyncIterator[Json]:
        while True:
            page = await self._next_page()
            self.unreadable.update(page["unreadable"])
            for event in page["events"]:
                self.cursor = event["cursor"]
                yield event
            # This is past the last event if others, of unwanted types, came after it.
            self.cursor = page["next"]
            if page["next"] == page["head"]:
                if not self._follow:
                    return
                await asyncio.sleep(_POLL_SECONDS)

    async def _next_page(self) -> Json:
        query = urlencode({"after": self.cursor, "limit": _PAGE, "type": self._types}, doseq=True)
        try:
            return await self._client.request("GET", f"/feed?{query}")
        except ApiError as refusal:
            if refusal.code == "resync":
                raise ResyncError(refusal.code, refusal.message) from None
            if refusal.code == "bad_answer":
                advice = "The feed is on match's internal port, and not on the gateway's."
                raise ApiError(refusal.code, f"{refusal.message} {advice}") from None
            raise
