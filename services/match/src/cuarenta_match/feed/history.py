"""The feed by cursor, straight from the log: for catching up, rebuilding and `cuarenta feed`."""

from collections.abc import Collection
from typing import Any

from cachetools import TTLCache
from msgspec import Raw

from cuarenta_contracts import queries as q
from cuarenta_contracts.base import RefusedError
from cuarenta_contracts.wire import encode
from cuarenta_eventsourcing.feed.cursor import Cursor
from cuarenta_eventsourcing.feed.order import FeedOrder
from cuarenta_runtime.database import Database
from cuarenta_runtime.queries import QueryHandler

from .reader import FeedReader
from .seating import Seating


class History:
    def __init__(self, database: Database, order: FeedOrder | None = None) -> None:
        self._order, self._reader = order or FeedOrder(database), FeedReader(database)
        # A reader of every event meets the same matches on its next page, so who sits at them is
        # kept for whoever goes on from the cursor where a page ended.
        self._seating_at: TTLCache[str, Seating] = TTLCache(16, ttl=10)

    def handlers(self) -> list[QueryHandler[Any, Any]]:
        return [QueryHandler(q.FEED, self.page), QueryHandler(q.FEED_HEAD, self.head)]

    async def head(self, question: q.HeadQuestion) -> q.FeedHead:
        head = await self._order.cursor_at(await self._order.head())
        unknown = [
            cursor
            for cursor in question.cursors
            if cursor != str(head) and not await self._order.gave_out(Cursor.parse(cursor))
        ]
        return q.FeedHead(head=str(head), unknown=unknown)

    async def page(self, question: q.FeedQuestion) -> q.FeedPage:
        return await self.page_after(question.after, question.types, question.limit)

    async def page_after(
        self, cursor: str, types: Collection[str] = (), limit: int | None = None
    ) -> q.FeedPage:
        """With no `limit`, a page has every event of the commits that are read for it."""
        after, head = Cursor.parse(cursor), await self._order.head()
        if not await self._order.gave_out(after):
            raise RefusedError(
                "resync", f"The log has no cursor {after}, as after a restore: start again."
            )
        seating = Seating() if types else self._seating_at.pop(str(after), Seating())
        page = await self._reader.read(after, head, seating, types, limit)
        if not types:
            self._seating_at[str(page.end)] = seating
        return q.FeedPage(
            events=[Raw(encode(event)) for event in page.events],
            next=str(page.end),
            head=str(await self._order.cursor_at(head)),
            unreadable=list(page.unreadable),
        )
