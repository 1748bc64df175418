"""The relay: it publishes the feed to the public topic, at least once and with no gap.

It notes a position as published only after Kafka has acknowledged all up to there, so a crash
repeats events and loses none. One replica relays, and another takes over if that one stops. Two at
once, as when a frozen one wakes, only repeat a page.
"""

import logging
import secrets
from collections.abc import Iterator
from typing import Final

from msgspec import UNSET
from msgspec.structs import replace
from prometheus_client import Counter, Gauge

from cuarenta_contracts.topics import EVENTS
from cuarenta_eventsourcing.feed.cursor import Cursor
from cuarenta_eventsourcing.feed.lag import Lag
from cuarenta_eventsourcing.feed.messages import headers_for
from cuarenta_eventsourcing.feed.order import FeedOrder
from cuarenta_runtime.bus import Bus, Outgoing
from cuarenta_runtime.database import Database

from .reader import FeedReader, Page
from .seating import Seating

log = logging.getLogger(__name__)

_TAKE_OVER_SECONDS: Final = 2

LAG = Gauge("cuarenta_relay_lag_seconds", "Every event stored longer ago than this is on the topic")
LEFT_OUT = Counter("cuarenta_relay_unreadable", "Times that the relay passed over a damaged match")


class Relay:
    def __init__(self, database: Database, order: FeedOrder, bus: Bus) -> None:
        self._order, self._bus = order, bus
        self._reader, self._seating = FeedReader(database), Seating()
        self._id, self._lag = secrets.token_hex(8), Lag()
        self._has_relayed, self._published = False, 0
        LAG.set_function(self._lag.seconds)

    async def run(self) -> None:
        """Publish all that has been stored, if it is this replica's turn."""
        progress = await self._order.progress()
        published, head = progress.published, progress.numbered
        self._lag.note(Cursor(published), Cursor(head + progress.has_unnumbered))
        if not self._bus.connected or (progress.relay != self._id and not await self._take_over()):
            return
        if progress.has_unnumbered:
            head = await self._order.number()
        if published != self._published:
            self._seating = (
                Seating()
            )  # Another replica has relayed, and may have seen seats change.
        while published < head:
            page = await self._reader.read(Cursor(published), head, self._seating)
            await self._bus.publish(_messages(page))
            await self._order.mark_published(published := page.end.position)
            self._published = published
            for match_id, fault in page.unreadable.items():
                LEFT_OUT.inc()
                log.error(
                    "the feed leaves events out", extra={"match_id": match_id, "cause": fault}
                )
            if published < head and (await self._order.progress()).relay != self._id:
                return

    async def _take_over(self) -> bool:
        """A new replica does so at once, since in a rollout it will outlast the others."""
        if self._has_relayed and self._lag.stalled_seconds() < _TAKE_OVER_SECONDS:
            return False
        await self._order.name_relay(self._id)
        self._has_relayed = True
        return True


def _messages(page: Page) -> Iterator[Outgoing]:
    previous = str(page.start)
    for event in page.events:
        cursor = str(event.cursor)
        headers = headers_for(previous, cursor, page.traceparents.get(cursor))
        yield Outgoing(EVENTS, event.subject, replace(event, cursor=UNSET), headers=headers)
        previous = cursor
