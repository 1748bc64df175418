"""The event store: read a stream, and append to it at the version that was read.

A stream is one aggregate's events, numbered from 1, and its version is how many it has. A writer
reads the stream, decides, and appends at the version that it saw. If another has appended
meanwhile, both have written a row with the same key, and the database refuses the second. That is
optimistic concurrency: nobody takes a lock, and the one who loses reads and decides again.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from msgspec import json
from sqlalchemy import bindparam, func, select
from sqlalchemy.exc import IntegrityError

from cuarenta_runtime.bulk import Row, Rows, Step, write_rows
from cuarenta_runtime.database import Database, chunks
from cuarenta_runtime.prepared import Prepared

from .tables import commits


class NewCommit(NamedTuple):
    """The events that one command adds, each with its `type`. `format` numbers their shape."""

    format: int
    command_id: str
    at: float
    events: Sequence[Mapping[str, object]]


class StoredCommit(NamedTuple):
    """`seq` numbers the first event. `events` is JSON, which only the aggregate can make out."""

    stream_id: str
    seq: int
    format: int
    command_id: str
    at: float
    events: str


class Append(NamedTuple):
    """`expected_version` is the version that the writer read, which is 0 for a new stream."""

    stream_id: str
    expected_version: int
    commits: Sequence[NewCommit]


class ConflictError(Exception):
    """A stream isn't at the version that was decided on: somebody else has written to it."""


class EventStore:
    """Each call takes many streams, so that a batch of commands costs one statement."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def read(self, stream_ids: Sequence[str], after: int = 0) -> list[StoredCommit]:
        """The commits that follow the version `after`. Those of one stream are in order."""
        return [
            StoredCommit(*row)
            for some in chunks(stream_ids)
            for row in await self._commits.rows(ids=some, after=after)
        ]

    async def append(self, appends: Sequence[Append], derived: Rows) -> None:
        """Store all of `appends` and the rows `derived` from them, or else none."""
        rows = [row for append in appends for row in _rows_of(append)]
        try:
            await write_rows(self._database, {Step("insert", commits): rows} | derived)
        except IntegrityError:
            last = await self.last_seqs([append.stream_id for append in appends])
            if any(last.get(id, 0) > expected for id, expected, _ in appends):
                raise ConflictError from None
            # Nobody else has written, so the violation would come again on every try.
            raise

    async def last_seqs(self, stream_ids: Sequence[str]) -> dict[str, int]:
        """The `seq` of each stream's last commit. A stream with none is left out."""
        return {
            stream_id: seq
            for some in chunks(stream_ids)
            for stream_id, seq in await self._last_seqs.rows(ids=some)
        }

    # A statement is built when it is first needed, since most users of a store need only one.

    @cached_property
    def _commits(self) -> Prepared:
        wanted = self._database.among(commits.c.stream_id, "ids")
        later = select(commits).where(wanted, commits.c.seq > bindparam("after"))
        return Prepared(self._database, later.order_by(*commits.primary_key))

    @cached_property
    def _last_seqs(self) -> Prepared:
        wanted = self._database.among(commits.c.stream_id, "ids")
        last = select(commits.c.stream_id, func.max(commits.c.seq)).where(wanted)
        return Prepared(self._database, last.group_by(commits.c.stream_id))


def _rows_of(append: Append) -> Iterator[Row]:
    seq = append.expected_version + 1
    for format, command_id, at, events in append.commits:
        yield append.stream_id, seq, format, command_id, at, json.encode(events).decode()
        seq += len(events)
