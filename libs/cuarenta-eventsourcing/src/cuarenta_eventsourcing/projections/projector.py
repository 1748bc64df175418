"""Applying each event of the feed to a projection exactly once.

Kafka may repeat, delay or lose any message. The checkpoint makes that harmless: an event is applied
only if it comes next after the checkpoint, which moves in the same transaction as its effects.
"""

import logging
from collections.abc import AsyncIterator, Collection, Mapping, Sequence
from contextlib import asynccontextmanager
from typing import Any, Final

from sqlalchemy import Table, delete

from cuarenta_contracts.base import UnavailableError
from cuarenta_contracts.events import Event, type_of
from cuarenta_runtime.database import PATIENCE_SECONDS, Database
from cuarenta_runtime.queries import Peers

from ..feed.cursor import Cursor
from ..feed.history import Page, history
from ..feed.messages import FeedMessage, in_order
from .checkpoints import Checkpoint, checkpoints, read_checkpoint, write_checkpoint
from .projection import Projection, Transaction

log = logging.getLogger(__name__)

_MOST_HELD: Final = 20_000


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

    async def create_tables(self) -> None:
        """For a program that has no migrations."""
        async with self.database.write() as connection:
            for table in (checkpoints, *self.projection.tables):
                await connection.run_sync(table.create, checkfirst=True)

    async def checkpoint(self) -> Cursor:
        return await self._checkpoint.read()

    async def place(self) -> Cursor:
        """The checkpoint as this replica last left it, which another may have moved on since."""
        return self._reached or await self.checkpoint()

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
        async for page in history(self.peers, await self.checkpoint(), *types_for([self])):
            if not await self.take(page):
                return

    async def take(self, page: Page) -> bool:
        """Apply a page of the history, if the checkpoint is still at its start."""
        self._reached = None
        await self.drop_ended(page)
        return await self._advance(page.start, page.end, self.wanted_of(page))

    def wanted_of(self, page: Page) -> list[Event]:
        events = [event for event in page.events if event.type in self.types]
        if self.projection.while_live is None:
            return events
        return [event for event in events if event.subject in page.live]

    async def drop_ended(self, page: Page, copies: Mapping[Table, Table] | None = None) -> None:
        """Delete the rows of subjects that have ended, in a projection that has `while_live`.

        The history gives it no event of such a subject, not even the one that ended it.
        """
        if (subject := self.projection.while_live) is None:
            return
        async with self.writing(copies) as transaction:
            connection, table = transaction.connection, transaction.table(subject.table)
            # A replica that has got further may have rows for subjects that began after the page.
            if copies or await read_checkpoint(connection, self.projection.name) == page.start:
                await connection.execute(
                    delete(table).where(table.c[subject.name].not_in(page.live))
                )

    @asynccontextmanager
    async def writing(
        self, copies: Mapping[Table, Table] | None = None, patience: float | None = PATIENCE_SECONDS
    ) -> AsyncIterator[Transaction]:
        async with self.database.write(patience) as connection:
            await self.lock(transaction := Transaction(self.database, connection, copies or {}))
            yield transaction
        for report in transaction.after_commit:
            report()

    async def lock(self, transaction: Transaction) -> None:
        """Keep out this projection's other writers until the transaction ends."""
        await self.database.lock(transaction.connection, self._lock)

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


def types_for(projectors: Collection[Projector]) -> tuple[set[str], set[str]]:
    """What to ask the history for: the types wanted of every subject, and of live ones alone."""
    types, live_types = set[str](), set[str]()
    for each in projectors:
        (types if each.projection.while_live is None else live_types).update(each.types)
    return types, live_types
