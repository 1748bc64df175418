"""What match offers the operator's commands, which know none of its tables.

They run in the command's own process, so that no replica spends its players' time on them.
"""

import json
from collections.abc import AsyncIterator, Iterator, Mapping
from datetime import UTC, datetime
from typing import get_args

from sqlalchemy import ColumnElement, RowMapping, func, select

from cuarenta_contracts.base import Json
from cuarenta_contracts.wire import encode
from cuarenta_eventsourcing.feed.cursor import Cursor
from cuarenta_eventsourcing.feed.order import FeedOrder
from cuarenta_eventsourcing.tables import commits, numbered_commits, positions
from cuarenta_runtime.database import Database, pages

from .domain.events import LastEvent
from .domain.match import Match
from .domain.records import find_fault
from .feed.public import revealed_at_the_end
from .log.store import MatchStore
from .log.stream_ids import OF_A_MATCH, TOURNAMENT_PREFIX
from .log.streams import Log
from .projections.endings import Endings
from .projections.tables import matches


class Matches:
    """Some of the stored matches, to count and to read a page at a time."""

    def __init__(
        self, database: Database, key: ColumnElement[str], *which: ColumnElement[bool]
    ) -> None:
        self._database, self._key, self._which = database, key, which

    async def count(self) -> int:
        async with self._database.snapshot(patience=None) as connection:
            counted = select(func.count(self._key.distinct())).where(*self._which)
            return await connection.scalar(counted) or 0

    async def logs(self) -> AsyncIterator[dict[str, Log]]:
        store = MatchStore(self._database)
        async for page in pages(self._database, self._key, *self._which):
            yield await store.read(page)


async def faults_in(database: Database, logs: Mapping[str, Log]) -> dict[str, str]:
    """Where these matches' events part from the rules, or their stored endings from the events."""
    stored, faults = await Endings(database).of(list(logs)), {}
    for match_id, log in logs.items():
        # With neither a match nor a fault, it is a guest's that was deleted a moment ago.
        if fault := find_fault(log.match, log.commits) if log.match else log.fault:
            faults[match_id] = fault
        elif log.match and match_id in stored and not _ends_as(log.match, stored[match_id]):
            faults[match_id] = "its stored ending is wrong, and `cuarenta match rebuild` mends it"
    return faults


def _ends_as(match: Match, stored: Json) -> bool:
    """A match that is live in this log has ended since the log was read."""
    return not match.over or encode(stored) == encode(revealed_at_the_end(match))


def every_match(database: Database) -> Matches:
    return Matches(database, commits.c.stream_id, OF_A_MATCH)


def kept_matches(database: Database, ended_since: float) -> Matches:
    return Matches(database, matches.c.id, matches.c.kept, matches.c.ended_at >= ended_since)


async def stored_events(database: Database, match_id: str) -> tuple[list[Json], bool]:
    """A match's events as they are stored, even those that won't load, and whether it has ended."""
    events = await _events_where(database, commits.c.stream_id == match_id, OF_A_MATCH)
    last = [kind.type for kind in get_args(LastEvent)]
    return events, any(event.get("type") in last for event in events)


async def stored_tournament_events(database: Database, id: str) -> list[Json]:
    return await _events_where(database, commits.c.stream_id == TOURNAMENT_PREFIX + id)


async def _events_where(database: Database, *which: ColumnElement[bool]) -> list[Json]:
    stored = select(commits).where(*which).order_by(commits.c.seq)
    async with database.read() as connection:
        rows = (await connection.execute(stored)).mappings().all()
    return [event for row in rows for event in _as_stored(row)]


async def published_up_to(database: Database) -> Cursor:
    return Cursor((await FeedOrder(database).progress()).published)


async def first_stored_after(database: Database, cursor: Cursor) -> float | None:
    """When the oldest commit that a reader at `cursor` has yet to get was stored."""
    await FeedOrder(database).head()
    first = (
        select(commits.c.at)
        .select_from(numbered_commits)
        .where(positions.c.position > cursor.position)
        .order_by(positions.c.position)
        .limit(1)
    )
    async with database.read() as connection:
        at: float | None = await connection.scalar(first)
    return at


def _as_stored(row: RowMapping) -> Iterator[Json]:
    try:
        stored = [dict(event) for event in json.loads(row["events"])]
    except (ValueError, TypeError):
        stored = [{"unreadable": row["events"]}]
    at = datetime.fromtimestamp(row["at"], UTC).isoformat(timespec="milliseconds")
    about = {"at": at, "command_id": row["command_id"], "match_id": row["stream_id"]}
    for seq, event in enumerate(stored, row["seq"]):
        yield {"seq": seq, **about, **event}
