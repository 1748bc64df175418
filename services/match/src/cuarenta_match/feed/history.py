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

from .live_tables import LiveTables
from .reader import FeedReader, Wanted
from .seating import Seating


class History:
    def __init__(self, database: Database, order: FeedOrder | None = None) -> None:
        self._order, self._reader = order or FeedOrder(database), FeedReader(database)
        self._live_tables = LiveTables(database)
        # The next page has mostly the same matches, so who sits at them is kept, by the cursor
        # where a page ended and by whether its reader wants every event.
        self._seating_at: TTLCache[tuple[str, bool], Seating] = TTLCache(16, ttl=10)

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
        return await self.page_after(
            question.after, question.types, question.limit, question.live_types
        )

    async def page_after(
        self,
        cursor: str,
        types: Collection[str] = (),
        limit: int | None = None,
        live_types: Collection[str] = (),
    ) -> q.FeedPage:
        """With no `limit`, a page has every event of the commits that are read for it."""
        after, head = Cursor.parse(cursor), await self._order.head()
        if not await self._order.gave_out(after):
            raise RefusedError(
                "resync", f"The log has no cursor {after}, as after a restore: start again."
            )
        # The head is read first. A match that began before it and isn't in `live` has then
        # surely ended, so the reader may drop it.
        live = await self._live_tables.ids() if live_types else frozenset()
        if live_types and not (types or live):
            after = max(after, await self._order.cursor_at(head))  # There is nothing to look for.
        wanted = Wanted({*types}, {*live_types}, live)
        seating = self._seating_at.pop((str(after), wanted.is_all), Seating())
        if not wanted.is_all:
            seating.keep_only(live)  # Only these have every change of seat read.
        page = await self._reader.read(after, head, seating, wanted, limit)
        if wanted.is_all or live:
            self._seating_at[str(page.end), wanted.is_all] = seating
        return q.FeedPage(
            events=[Raw(encode(event)) for event in page.events],
            next=str(page.end),
            head=str(await self._order.cursor_at(head)),
            unreadable=list(page.unreadable),
            live=(*live,),
        )
