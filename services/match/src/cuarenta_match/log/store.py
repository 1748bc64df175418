"""The event store as matches use it: their streams are decoded, and replayed into state."""

import asyncio
from collections import Counter
from collections.abc import Awaitable, Callable, Iterable, Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any, Final

from sqlalchemy import Column, Select, bindparam, func, select, tuple_
from sqlalchemy.exc import IntegrityError

from cuarenta_eventsourcing.store import Append, ConflictError, EventStore, NewCommit
from cuarenta_eventsourcing.tables import commits
from cuarenta_rules import Refusal
from cuarenta_runtime.bulk import Row, Rows, Step
from cuarenta_runtime.database import Database, chunks
from cuarenta_runtime.prepared import Prepared
from cuarenta_runtime.tracing.batch import traceparent_for

from ..domain.events import Event
from ..domain.match import Commit, Match
from . import codec
from .stream_ids import TOURNAMENT_PREFIX
from .streams import Change, Log, Stream
from .tables import refusals

_SEATED_BY: Final = 3  # Most tables are full by then: after a start, a cut and a join.
_ROWS_AT_ONCE: Final = 300


class MatchStore:
    """Each statement is built when it is first needed, since most readers need one or two."""

    def __init__(self, database: Database) -> None:
        self._database, self._store = database, EventStore(database)

    async def read(self, match_ids: Sequence[str]) -> dict[str, Log]:
        return await _replay(self._store.read, match_ids)

    async def read_seating(self, match_ids: Sequence[str]) -> dict[str, Log]:
        """Only as much of each log as it takes to know who has sat where."""
        logs = await _replay(lambda some: self._openings.rows(ids=some), match_ids)
        changing = [id for id, log in logs.items() if log.match and _seats_may_change(log.match)]
        return logs | await self.read(changing)

    async def read_from(self, match_id: str, seq: int) -> list[Commit]:
        """The commit with the event at `seq`, and all after it. It raises `UnreadableError`."""
        rows = await self._from.rows(id=match_id, first=seq)
        return [
            Commit(first, command_id, at, codec.decode(format, events))
            for _, first, format, command_id, at, events in rows
        ]

    async def last_events(self, match_ids: Sequence[str]) -> dict[str, Event]:
        """Of the matches whose last commit is readable."""
        found = {}
        for some in chunks(match_ids):
            for match_id, format, events in await self._last_commits.rows(ids=some):
                with suppress(codec.UnreadableError, IndexError):
                    found[match_id] = codec.decode(format, events)[-1]
        return found

    async def load(self, match_ids: Sequence[str]) -> dict[str, Stream]:
        streams = {id: Stream.of(id, log) for id, log in (await self.read(match_ids)).items()}
        for some in chunks([id for id, stream in streams.items() if stream.match]):
            for match_id, command_id, code, message in await self._refusals.rows(ids=some):
                streams[match_id].refused[command_id] = Refusal(code, message)
        return streams

    async def append(self, changes: Sequence[Change], derived: Rows) -> None:
        """Store all of `changes` and the rows `derived` from them, or else none."""
        appends = [_append_of(change) for change in changes if change.commits]
        refused: list[Row] = [
            (change.stream.id, command_id, refusal.code, refusal.message)
            for change in changes
            for command_id, refusal in change.refusals.items()
        ]
        try:
            await self._store.append(appends, {Step("insert", refusals): refused} | derived)
        except IntegrityError:
            # Another replica may have stored the same refusal, which is a conflict too.
            await self.check_versions(change.stream for change in changes)
            raise
        for change in changes:
            change.stream.extend(change)

    async def check_versions(self, streams: Iterable[Stream]) -> None:
        """Raise `ConflictError` unless the log has each stream at the version given."""
        expected = {stream.id: stream.version for stream in streams if not stream.fault}
        stored = await self.versions(list(expected))
        if any(stored[match_id] != version for match_id, version in expected.items()):
            raise ConflictError

    async def versions(self, match_ids: Sequence[str]) -> Counter[str]:
        """As `Stream.version` counts them."""
        stored = Counter(await self._store.last_seqs(match_ids))
        for some in chunks(match_ids):
            stored.update(match_id for match_id, *_ in await self._refusals.rows(ids=some))
        return stored

    def _of_some(self, key: Column[str], *columns: Any) -> Select[*tuple[Any, ...]]:
        return select(*columns or [key.table]).where(self._database.among(key, "ids"))

    @cached_property
    def _openings(self) -> Prepared:
        opening = self._of_some(commits.c.stream_id).where(commits.c.seq <= _SEATED_BY)
        return Prepared(self._database, opening.order_by(*commits.primary_key))

    @cached_property
    def _from(self) -> Prepared:
        one = commits.c.stream_id == bindparam("id")
        first = select(func.max(commits.c.seq)).where(one, commits.c.seq <= bindparam("first"))
        later = commits.c.seq >= first.correlate(None).scalar_subquery()
        tail = select(commits).where(one, later).order_by(commits.c.seq)
        return Prepared(self._database, tail, is_small=True)

    @cached_property
    def _last_commits(self) -> Prepared:
        last = self._of_some(commits.c.stream_id, commits.c.stream_id, func.max(commits.c.seq))
        stored = commits.alias().c
        is_last = tuple_(stored.stream_id, stored.seq).in_(last.group_by(commits.c.stream_id))
        columns = (stored.stream_id, stored.format, stored.events)
        return Prepared(self._database, select(*columns).where(is_last))

    @cached_property
    def _refusals(self) -> Prepared:
        return Prepared(self._database, self._of_some(refusals.c.match_id))


def _append_of(change: Change) -> Append:
    id = change.stream.id
    new = [
        NewCommit(
            codec.FORMAT,
            commit.command_id,
            commit.at,
            codec.encode(commit.events, traceparent_for(id, commit.command_id)),
        )
        for commit in change.commits
    ]
    return Append(id, change.stream.match.seq if change.stream.match else 0, new)


def _seats_may_change(match: Match) -> bool:
    """They may until the deal among strangers, and until the end among four friends."""
    if match.has_free_seat or match.start.strangers:
        return match.status == "waiting"
    nobody_is_replaced = len(match.players) == 1 or match.start.time_control is not None
    is_fixed = nobody_is_replaced and not match.departures
    return len(match.seats) > 2 and not is_fixed


async def _replay(
    read: Callable[[Sequence[str]], Awaitable[Sequence[Sequence[Any]]]], match_ids: Sequence[str]
) -> dict[str, Log]:
    logs = {match_id: Log() for match_id in match_ids}
    # A player may name any id, and a tournament's stream is no match.
    for some in chunks([id for id in match_ids if not id.startswith(TOURNAMENT_PREFIX)], 100):
        for count, row in enumerate(await read(some), 1):
            logs[row[0]].replay(row)
            if count % _ROWS_AT_ONCE == 0:
                await asyncio.sleep(0)  # Live plays share this event loop.
    return logs
