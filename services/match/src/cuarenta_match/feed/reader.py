"""Reading a page of the log, in the feed's order, as public events."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Final

from msgspec import Struct
from sqlalchemy import bindparam, select

from cuarenta_contracts.base import UnavailableError
from cuarenta_contracts.events import TYPE_PREFIX
from cuarenta_eventsourcing.feed.cursor import Cursor
from cuarenta_eventsourcing.tables import commits, numbered_commits, positions
from cuarenta_runtime.database import Database
from cuarenta_runtime.logs import describe
from cuarenta_runtime.prepared import Prepared

from ..domain.events import LastEvent, PlayerLeft
from ..domain.match import Commit, Departure, Match, Seats, seats_at
from ..log import codec
from ..log.store import MatchStore
from ..log.streams import Log
from .public import PublicEvent, public_event, revealed_at_the_end

_PAGE: Final = (
    select(positions.c.position, commits)
    .select_from(numbered_commits)
    .where(positions.c.position > bindparam("after"), positions.c.position <= bindparam("until"))
    .order_by(positions.c.position)
)


@dataclass
class Page:
    """It reaches to `end`.

    `traceparents` has the trace context of each event that a sampled command caused, and
    `reseated` the matches that somebody leaves in it.
    """

    end: Cursor
    events: list[tuple[Cursor, PublicEvent]] = field(default_factory=list)
    unreadable: dict[str, str] = field(default_factory=dict)
    traceparents: dict[Cursor, str] = field(default_factory=dict)
    reseated: set[str] = field(default_factory=set)


class _Found(Struct, frozen=True):
    cursor: Cursor
    match_id: str
    commit: Commit
    seq: int
    is_last: bool


class FeedReader:
    """A damaged match's events are left out, so that it holds up no other.

    It remembers who sits at the live matches that it meets, so give one reader pages in order.
    `ended_by` may know the state that a match's last commit led to, which saves replaying its log.
    """

    def __init__(
        self,
        database: Database,
        ended_by: Callable[[str, Commit], Match | None] = lambda match_id, commit: None,
    ) -> None:
        self._ended_by = ended_by
        self._store, self._page = MatchStore(database), Prepared(database, _PAGE)
        self._seats: dict[str, tuple[Seats, Sequence[Departure]]] = {}

    def forget(self) -> None:
        self._seats.clear()

    async def read(
        self, after: Cursor, until: int, types: Collection[str] = (), limit: int | None = None
    ) -> Page:
        """The events from `after` to the position `until`: at most `limit`, and only of `types`."""
        page = Page(Cursor(until))
        rows = await self._page.rows(after=after.position, until=until)
        found = _find(rows, after, types, limit, page)
        for match_id in page.reseated:
            self._seats.pop(match_id, None)

        ended = await self._read_ended([each for each in found if each.is_last])
        # A deleted match's id may be used again, so a start is always looked up.
        unknown = {f.match_id for f in found if f.seq == 1 or f.match_id not in self._seats}
        logs = await self._store.read_seating(sorted(unknown - ended.keys())) | ended
        for match_id, log in logs.items():
            self._seats.pop(match_id, None)
            if log.match:
                self._seats[match_id] = log.match.seats, log.match.departures
            elif log.is_newer:
                raise UnavailableError(f"match {match_id}: {log.fault}")
            elif log.fault:  # With no fault, it has just been deleted.
                page.unreadable[match_id] = log.fault

        for each in found:
            if each.match_id in self._seats:
                self._add(each, ended, page)
        for match_id, log in logs.items():
            if log.match and (log.match.over or not all(log.match.seats)):
                del self._seats[match_id]
        return page

    async def _read_ended(self, endings: Sequence[_Found]) -> dict[str, Log]:
        known = {each.match_id: self._ended_by(each.match_id, each.commit) for each in endings}
        replayed = await self._store.read([id for id, match in known.items() if match is None])
        return {id: Log(match) for id, match in known.items()} | replayed

    def _add(self, found: _Found, ended: Mapping[str, Log], page: Page) -> None:
        match_id, revealed = found.match_id, None
        if found.is_last and (match := ended[match_id].match) and match.over:
            revealed = revealed_at_the_end(match)
        try:
            seats = seats_at(*self._seats[match_id], found.seq)
            event = public_event(match_id, found.commit, found.seq, seats, revealed)
        except LookupError as error:
            page.unreadable[match_id] = f"seq {found.seq}: {describe(error)}"
        else:
            page.events.append((found.cursor, event))


def _find(
    rows: Iterable[Sequence[Any]],
    after: Cursor,
    types: Collection[str],
    limit: int | None,
    page: Page,
) -> list[_Found]:
    """The wanted events among `rows`. It moves the page's end back if it stops early."""
    found: list[_Found] = []
    for position, match_id, seq, format, command_id, at, text in rows:
        try:
            commit = Commit(seq, command_id, at, codec.decode(format, text))
        except codec.NewerFormatError as error:
            # Passing over sound events would leave a gap, so they wait for a newer replica.
            if (before := Cursor(position - 1)) <= after:
                raise UnavailableError(f"match {match_id}: {error}") from None
            page.end = before
            return found
        except codec.UnreadableError as error:
            page.unreadable[match_id] = f"seq {seq}: {describe(error)}"
            continue
        traceparent = codec.traceparent_in(text)
        for count, event in enumerate(commit.events, 1):
            if type(event) is PlayerLeft:
                page.reseated.add(match_id)
            if types and TYPE_PREFIX + event.type not in types:
                continue
            cursor = (
                Cursor(position) if count == len(commit.events) else Cursor(position - 1, count)
            )
            if cursor > after:
                is_last = isinstance(event, LastEvent)
                found.append(_Found(cursor, match_id, commit, seq + count - 1, is_last))
                if traceparent:
                    page.traceparents[cursor] = traceparent
                if len(found) == limit:
                    page.end = cursor
                    return found
    return found
