"""What a projection is: tables, and how events change them."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Generic, TypeVar

from sqlalchemy import Column, Table
from sqlalchemy.ext.asyncio import AsyncConnection

from cuarenta_contracts.events import CloudEvent, EventData
from cuarenta_runtime.database import Database

D = TypeVar("D", bound=EventData)
C = TypeVar("C")


class Transaction:
    """A projection's turn to write. `after_commit` is for what must not happen on a rollback."""

    def __init__(
        self, database: Database, connection: AsyncConnection, copies: Mapping[Table, Table]
    ) -> None:
        self.database, self.connection, self._copies = database, connection, copies
        self.after_commit: list[Callable[[], None]] = []

    def table(self, served: Table) -> Table:
        """The table to use for `served`: during a rebuild, the copy that is being filled."""
        return self._copies.get(served, served)

    async def add(self, served: Table, rows: Sequence[Mapping[str, Any]]) -> None:
        """Add each row's numbers to those of the row with its key, or else insert it."""
        if rows:
            await self.connection.execute(self.database.add_to(self.table(served)), rows)


class Projection(ABC, Generic[D, C]):
    """It gets each event of the models in `handles` exactly once, in the log's order.

    `tables` are those that it can make again from the events, and so a rebuild replaces.

    One that keeps a row only while its subject is live names the subject's column in `while_live`.
    The history then gives it the events of live subjects alone, and the rows of all others are
    deleted. Which subjects those are is for the log's service to say.
    """

    name: str
    handles: tuple[type[D], ...]
    tables: tuple[Table, ...]
    while_live: Column[str] | None = None

    @abstractmethod
    async def prepare(self, events: Sequence[CloudEvent[D]]) -> C:
        """Work out a batch's changes, with no transaction open. It may be asked more than once."""

    @abstractmethod
    async def store(self, transaction: Transaction, changes: C) -> None:
        """Write them, unless they are empty. The checkpoint moves in the same transaction."""

    async def prepare_swap(self) -> None:
        """Ask other services for what `before_swap` needs, with no transaction open."""

    async def before_swap(self, transaction: Transaction) -> None:
        """A rebuild's last step, for what the served tables have learnt from outside the feed."""
