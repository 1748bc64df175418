"""Keeping a projection up to date: from the topic as events come, and from the history after a gap.

Kafka may repeat, delay or lose any message. The checkpoint makes that harmless: an event is applied
only if it comes next after the checkpoint, which moves in the same transaction as its effects.
"""

import logging
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager
from typing import Any, Final

from prometheus_client import Gauge
from sqlalchemy import Table

from cuarenta_contracts.base import UnavailableError
from cuarenta_contracts.events import Event, type_of
from cuarenta_contracts.queries import FEED_HEAD, Nothing
from cuarenta_runtime.database import PATIENCE_SECONDS, Database
from cuarenta_runtime.queries import Peers
from cuarenta_runtime.service import PeriodicTask

from ..feed.cursor import Cursor
from ..feed.history import history
from ..feed.lag import Lag
from ..feed.messages import FeedMessage, in_order
from .checkpoints import Checkpoint, checkpoints, read_checkpoint, write_checkpoint
from .projection import Projection, Transaction

log = logging.getLogger(__name__)

_CHECK_SECONDS: Final = 2
_STALLED_SECONDS: Final = 1
_MOST_HELD: Final = 20_000

LAG = Gauge(
    "cuarenta_projection_lag_seconds",
    "A projection has every event that was stored longer ago than this",
    ["projection"],
)


class Projector:
    """Any number of replicas may run one for the same projection. They take turns to write."""

    def __init__(
        self, service: str, projection: Projection[Any, Any], database: Database, peers: Peers
    ) -> None:
        self.projection, self.database, self.peers = projection, database, peers
        self.types = frozenset(map(type_of, projection.handles))
        self.pending = 0  # Events that have been read and could not be stored yet.
        self._lock = f"{service} {projection.name}"
        self._checkpoint = Checkpoint(database, projection.name)
        self._held: list[FeedMessage] = []
        self._reached: Cursor | None = None
        self._lag, self._has_caught_up = Lag(), False

    def periodic_task(self) -> PeriodicTask:
        LAG.labels(self.projection.name).set_function(self._lag.seconds)
        return PeriodicTask(_CHECK_SECONDS, self._catch_up_if_stalled)

    async def create_tables(self) -> None:
        """For a program that has no migrations."""
        async with self.database.write() as connection:
            for table in (checkpoints, *self.projection.tables):
                await connection.run_sync(table.create, checkfirst=True)

    async def checkpoint(self) -> Cursor:
        return await self._checkpoint.read()

    async def receive(self, messages: Sequence[FeedMessage]) -> None:
        """Apply the messages that come next, and hold those that are early.

        It never raises, so one projection's trouble holds up no other: the history makes it good.
        """
        self._held = in_order([*self._held, *messages])[-_MOST_HELD:]
        # Moving the checkpoint checks where it stood, so a run of batches needn't read it.
        start, self._reached = self._reached, None
        try:
            start = start or await self.checkpoint()
            self._held = [each for each in self._held if each.cursor > start]
            end, events = self._unbroken_run(start)
            if end > start and await self._advance(start, end, events):
                self._reached = end
                self._held = [each for each in self._held if each.cursor > end]
        except UnavailableError as error:
            log.debug("a projection waits for an outage to end", extra={"cause": str(error)})
        except Exception:
            self._held = []
            log.exception("a projection failed", extra={"projection": self.projection.name})

    async def catch_up(self) -> None:
        """Read the history from the checkpoint to the head, unless another replica overtakes."""
        self._reached = None
        async for page in history(self.peers, await self.checkpoint(), self.types):
            if not await self._advance(page.start, page.end, page.events):
                return

    @asynccontextmanager
    async def writing(
        self, copies: Mapping[Table, Table] | None = None, patience: float | None = PATIENCE_SECONDS
    ) -> AsyncIterator[Transaction]:
        async with self.database.write(patience) as connection:
            await self.database.lock(connection, self._lock)
            yield (transaction := Transaction(self.database, connection, copies or {}))
        for report in transaction.after_commit:
            report()

    def _unbroken_run(self, start: Cursor) -> tuple[Cursor, list[Event]]:
        end, events = start, []
        for message in self._held:
            if message.previous > end:
                break
            if message.cursor > end:
                end = message.cursor
                if message.event and message.event.type in self.types:
                    events.append(message.event)
        return end, events

    async def _advance(self, start: Cursor, end: Cursor, events: Sequence[Event]) -> bool:
        """Store the effects of `events` and move the checkpoint, if it is still at `start`."""
        if end == start:
            return True
        name, self.pending = self.projection.name, len(events)
        changes = await self.projection.prepare(events) if events else None
        # Most batches change nothing in a given projection, and one statement does for those.
        if not changes and await self._checkpoint.move(start, end):
            self.pending = 0
            return True
        async with self.writing() as transaction:
            if is_next := await read_checkpoint(transaction.connection, name) == start:
                if changes:
                    await self.projection.store(transaction, changes)
                await write_checkpoint(self.database, transaction.connection, name, end)
        self.pending = 0
        return is_next

    async def _catch_up_if_stalled(self) -> None:
        """A checkpoint that stays put behind the head means a gap, a lost tail or no Kafka."""
        checkpoint = await self.checkpoint()
        head = await self.peers.ask(FEED_HEAD, Nothing())
        self._lag.note(checkpoint, Cursor.parse(head.head))
        if self._lag.stalled_seconds() >= _STALLED_SECONDS or not self._has_caught_up:
            await self.catch_up()
            self._has_caught_up = True
        else:
            self.pending = 0
