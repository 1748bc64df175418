"""Asking the service that holds the log about the feed's history."""

from collections.abc import AsyncIterator, Iterable
from typing import NamedTuple

from cuarenta_contracts.events import Event, read_event
from cuarenta_contracts.queries import FEED, FeedQuestion
from cuarenta_runtime.queries import Peers

from .cursor import Cursor


class Page(NamedTuple):
    """The wanted events from `start` to `end`, and the streams there that are damaged."""

    start: Cursor
    end: Cursor
    head: Cursor
    events: list[Event]
    unreadable: list[str]

    @property
    def is_last(self) -> bool:
        return self.end >= self.head


async def page_after(peers: Peers, after: Cursor, types: Iterable[str] = ()) -> Page:
    """No `types` means all."""
    page = await peers.ask(FEED, FeedQuestion(after=str(after), types=tuple(sorted(types))))
    end, head = Cursor.parse(page.next), Cursor.parse(page.head)
    return Page(after, end, head, list(map(read_event, page.events)), page.unreadable)


async def history(peers: Peers, after: Cursor, types: Iterable[str] = ()) -> AsyncIterator[Page]:
    """Up to the head, however far that moves meanwhile."""
    wanted = set(types)
    while True:
        yield (page := await page_after(peers, after, wanted))
        if page.is_last:
            return
        after = page.end
