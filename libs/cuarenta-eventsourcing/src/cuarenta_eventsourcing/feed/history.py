"""Asking the service that holds the log about the feed's history."""

from collections.abc import AsyncIterator, Iterable, Set
from typing import NamedTuple

from cuarenta_contracts.events import Event, read_event
from cuarenta_contracts.queries import FEED, FeedQuestion
from cuarenta_runtime.queries import Peers

from .cursor import Cursor


class Page(NamedTuple):
    """The wanted events from `start` to `end`, and the streams there that are damaged.

    `live` has the subjects whose events of the `live_types` are included.
    """

    start: Cursor
    end: Cursor
    head: Cursor
    events: list[Event]
    unreadable: list[str]
    live: Set[str]

    @property
    def is_last(self) -> bool:
        return self.end >= self.head


async def page_after(
    peers: Peers, after: Cursor, types: Iterable[str] = (), live_types: Iterable[str] = ()
) -> Page:
    """The `live_types` are wanted only of subjects that are still live. No types means all."""
    question = FeedQuestion(str(after), types=(*sorted(types),), live_types=(*sorted(live_types),))
    page = await peers.ask(FEED, question)
    end, head = Cursor.parse(page.next), Cursor.parse(page.head)
    return Page(after, end, head, list(map(read_event, page.events)), page.unreadable, {*page.live})


async def history(
    peers: Peers, after: Cursor, types: Iterable[str] = (), live_types: Iterable[str] = ()
) -> AsyncIterator[Page]:
    """Up to the head, however far that moves meanwhile."""
    wanted = set(types), set(live_types)
    while True:
        yield (page := await page_after(peers, after, *wanted))
        if page.is_last:
            return
        after = page.end
