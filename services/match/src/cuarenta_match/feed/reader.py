"""Reading a page of the log, in the feed's order, as public events."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, Final, TypeAlias

from msgspec import Struct

import cuarenta_rules as rules
from cuarenta_contracts.base import Json, UnavailableError
from cuarenta_contracts.events import TYPE_PREFIX
from cuarenta_eventsourcing.feed.cursor import Cursor
from cuarenta_eventsourcing.feed.eras import Eras
from cuarenta_eventsourcing.feed.order import FeedOrder
from cuarenta_eventsourcing.feed.scan import Scan
from cuarenta_runtime.database import Database
from cuarenta_runtime.logs import describe

from ..domain.events import LastEvent, ReserveUsed
from ..domain.match import Commit
from ..log import codec
from ..log.store import MatchStore
from ..log.streams import Log
from ..projections.endings import Endings
from .public import PublicEvent, public_event, revealed_at_the_end
from .seating import Seating
from .tournaments import is_a_tournaments, tournament_events

_MOST_COMMITS_READ: Final = 2000  # Live matches share this event loop.
_MOST_COMMITS_SEARCHED: Final = 50_000  # The database does this, and has other work too.
_LEAVES_SEATS_ALONE: Final = rules.Event | ReserveUsed


@dataclass
class Page:
    """It reaches from `start` to `end`.

    `traceparents` has the trace context of each event that a sampled command caused, and
    `reseated` the matches in which somebody may have sat down or left.
    """

    start: Cursor
    end: Cursor
    events: list[tuple[Cursor, PublicEvent]] = field(default_factory=list)
    unreadable: dict[str, str] = field(default_factory=dict)
    traceparents: dict[Cursor, str] = field(default_factory=dict)
    reseated: set[str] = field(default_factory=set)


class _OfAMatch(Struct, frozen=True):
    """A match's event, whose public form takes more than its own commit to make."""

    match_id: str
    commit: Commit
    seq: int
    is_last: bool
    needs_seats: bool


_Found: TypeAlias = _OfAMatch | PublicEvent


class FeedReader:
    """A damaged stream's events are left out, so that it holds up no other."""

    def __init__(self, database: Database) -> None:
        self._store, self._endings = MatchStore(database), Endings(database)
        self._order, self._scan = FeedOrder(database), Scan(database, codec.FORMAT)

    async def read(
        self,
        after: Cursor,
        until: int,
        seating: Seating,
        types: Collection[str] = (),
        limit: int | None = None,
    ) -> Page:
        """The events from `after` towards the position `until`: at most `limit`, of `types`."""
        until = min(until, after.position + _MOST_COMMITS_SEARCHED)
        wanted = {each.removeprefix(TYPE_PREFIX) for each in types}
        most = limit or _MOST_COMMITS_READ
        rows = await self._scan.rows(after.position, until, most, wanted)
        if len(rows) == most:
            until = rows[-1][0]
        eras = await self._order.eras(after.position, until)
        page = Page(eras.cursor(after.position, after.events), eras.cursor(until))
        found = _find(rows, eras, wanted, limit, page)

        of_matches = [each for _, each in found if type(each) is _OfAMatch]
        seating.forget(page.reseated)
        seated = {each.match_id for each in of_matches if each.needs_seats}
        _note_faults(await seating.look_up(self._store, seated), page)
        ended = [each.match_id for each in of_matches if each.is_last]
        revealed = await self._revealed(ended, page)
        for cursor, each in found:
            event = _public(each, seating, revealed, page) if type(each) is _OfAMatch else each
            if isinstance(event, PublicEvent):
                page.events.append((cursor, event))
        seating.forget(ended)
        return page

    async def _revealed(self, match_ids: Sequence[str], page: Page) -> dict[str, Json]:
        """An ending is stored as its match ends. Only the log can say why one is missing."""
        revealed = await self._endings.of(match_ids)
        logs = await self._store.read([id for id in match_ids if id not in revealed])
        _note_faults(logs, page)
        for match_id, log in logs.items():
            if log.match and log.match.over:
                revealed[match_id] = revealed_at_the_end(log.match) or {}
        return revealed


def _note_faults(logs: dict[str, Log], page: Page) -> None:
    for match_id, log in logs.items():
        if log.is_newer:
            raise UnavailableError(f"match {match_id}: {log.fault}")
        if log.fault:
            page.unreadable[match_id] = log.fault


def _public(
    found: _OfAMatch, seating: Seating, revealed: dict[str, Json], page: Page
) -> PublicEvent | None:
    match_id = found.match_id
    seats = seating.at(match_id, found.seq) if found.needs_seats else ()
    if seats is None or (found.is_last and match_id not in revealed):
        return None
    try:
        more = revealed[match_id] if found.is_last else None
        return public_event(match_id, found.commit, found.seq, seats, more)
    except LookupError as error:
        page.unreadable[match_id] = f"seq {found.seq}: {describe(error)}"
        return None


def _find(
    rows: Iterable[Sequence[Any]],
    eras: Eras,
    wanted: Collection[str],
    limit: int | None,
    page: Page,
) -> list[tuple[Cursor, _Found]]:
    """The wanted events among `rows`. It moves the page's end back if it stops early."""
    found: list[tuple[Cursor, _Found]] = []
    start, events = page.start, list[tuple[str, _Found]]()
    for position, stream_id, seq, format, command_id, at, text in rows:
        try:
            if is_a_tournaments(stream_id):
                events = [*tournament_events(stream_id, seq, format, at, text)]
            else:
                commit = Commit(seq, command_id, at, codec.decode(format, text))
                events = _match_events(stream_id, commit, page)
        except codec.NewerFormatError as error:
            # Passing over sound events would leave a gap, so they wait for a newer replica.
            if (before := eras.cursor(position - 1)) <= start:
                raise UnavailableError(f"match {stream_id}: {error}") from None
            page.end = before
            return found
        except codec.UnreadableError as error:
            page.unreadable[stream_id] = f"seq {seq}: {describe(error)}"
            continue
        traceparent = codec.traceparent_in(text)
        seen = start.events if position == start.position + 1 else 0
        for count, (kind, event) in enumerate(events, 1):
            if count <= seen or (wanted and kind not in wanted):
                continue
            is_whole = count == len(events)
            cursor = eras.cursor(position) if is_whole else eras.cursor(position - 1, count)
            found.append((cursor, event))
            if traceparent:
                page.traceparents[cursor] = traceparent
            if len(found) == limit:
                page.end = cursor
                return found
    return found


def _match_events(match_id: str, commit: Commit, page: Page) -> list[tuple[str, _Found]]:
    """Each with its type."""
    events: list[tuple[str, _Found]] = []
    for seq, event in enumerate(commit.events, commit.seq):
        if not isinstance(event, _LEAVES_SEATS_ALONE):
            page.reseated.add(match_id)
        is_last = isinstance(event, LastEvent)
        # Most readers want only endings, and most endings name no seat.
        needs_seats = not is_last or hasattr(event, "seat")
        events.append((event.type, _OfAMatch(match_id, commit, seq, is_last, needs_seats)))
    return events
