"""The feed by cursor, straight from the log: for catching up, rebuilding and `cuarenta feed`."""

from typing import Any, Final

from msgspec import Raw
from msgspec.structs import replace

from cuarenta_contracts import queries as q
from cuarenta_contracts.base import RefusedError
from cuarenta_contracts.wire import encode
from cuarenta_eventsourcing.feed.cursor import Cursor
from cuarenta_eventsourcing.feed.order import FeedOrder
from cuarenta_runtime.database import Database
from cuarenta_runtime.queries import QueryHandler

from .reader import FeedReader

_MOST_COMMITS_SEARCHED: Final = 2000  # Live matches share this event loop.


class History:
    def __init__(self, database: Database) -> None:
        self._database, self._order = database, FeedOrder(database)

    def handlers(self) -> list[QueryHandler[Any, Any]]:
        return [QueryHandler(q.FEED, self.page), QueryHandler(q.FEED_HEAD, self.head)]

    async def head(self, _: q.Nothing) -> q.FeedHead:
        return q.FeedHead(head=str(Cursor(await self._order.head())))

    async def page(self, question: q.FeedQuestion) -> q.FeedPage:
        after, head = Cursor.parse(question.after), await self._order.head()
        if after > Cursor(head):
            raise RefusedError(
                "resync",
                f"The cursor {after} is past the log's end, as after a restore: start again.",
            )
        until = min(after.position + _MOST_COMMITS_SEARCHED, head)
        page = await FeedReader(self._database).read(after, until, question.types, question.limit)
        return q.FeedPage(
            events=[Raw(encode(replace(event, cursor=str(at)))) for at, event in page.events],
            next=str(page.end),
            head=str(Cursor(head)),
            unreadable=list(page.unreadable),
        )
