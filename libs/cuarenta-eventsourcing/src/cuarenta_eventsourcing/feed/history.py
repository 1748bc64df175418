"""Paging through the feed's history, which match serves from its log."""

from collections.abc import AsyncIterator, Iterable
from typing import NamedTuple

from cuarenta_contracts.events import Event, read_event
from cuarenta_contracts.queries import FEED, FeedQuestion
from cuarenta_runtime.queries import Peers

from .cursor import Cursor


class Page(NamedTuple):
    """The wanted events from `start` to `end`, and the matches there that are damaged."""

    start: Cursor
    end: Cursor
    head: Cursor
    events: list[Event]
    unreadable: list[str]


async def history(peers: Peers, after: Cursor, types: Iterable[str] = ()) -> AsyncIterator[Page]:
    """Up to the head, however far that moves meanwhile. No `types` means all."""
    wanted = tuple(sorted(types))
    while True:
        page = await peers.ask(FEED, FeedQuestion(after=str(after), types=wanted))
        end, head = Cursor.parse(page.next), Cursor.parse(page.head)
        yield Page(after, end, head, list(map(read_event, page.events)), page.unreadable)
        if end >= head:
            return
        after = end
