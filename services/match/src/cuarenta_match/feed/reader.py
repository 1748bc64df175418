"""Reading a page of the log, in the feed's order, as public events."""

from collections.abc import Iterable, Sequence, Set
from dataclasses import dataclass, field
from typing import Any, Final

from msgspec import Struct

from cuarenta_contracts.base import Json, UnavailableError
from cuarenta_contracts.events import MODELS, TYPE_PREFIX
from cuarenta_eventsourcing.feed.cursor import Cursor, spell
from cuarenta_eventsourcing.feed.eras import Eras
from cuarenta_eventsourcing.feed.order import FeedOrder
from cuarenta_eventsourcing.feed.scan import Scan
from cuarenta_runtime.database import Database
from cuarenta_runtime.logs import describe

from ..log import codec
from ..log.store import MatchStore
from ..log.stream_ids import TOURNAMENT_PREFIX
from ..log.streams import Log
from ..projections.endings import Endings
from .public import PublicEvent, public_event, revealed_at_the_end
from .seating import Seating
from .shown import Shown, of_a_match, of_a_tournament

_MOST_COMMITS_READ: Final = 2000  # Live matches share this event loop.
_MOST_COMMITS_SEARCHED: Final = 50_000  # The database does this, and has other work too.


@dataclass
class Page:
    """It reaches from `start` to `end`.

    `traceparents` has the trace context by cursor of each event that a sampled command caused, and
    `reseated` the matches in which somebody may have sat down or left.
    """

    start: Cursor
    end: Cursor
    events: list[PublicEvent] = field(default_factory=list)
    unreadable: dict[str, str] = field(default_factory=dict)
    traceparents: dict[str, str] = field(default_factory=dict)
    reseated: set[str] = field(default_factory=set)


@dataclass(frozen=True)
class Wanted:
    """The events of `types`, and those of `live_types` in `live` matches. With no types, all."""

    types: Set[str] = frozenset()
    live_types: Set[str] = frozenset()
    live: Set[str] = frozenset()

    @property
    def is_all(self) -> bool:
        return not (self.types or self.live_types)

    def includes(self, type: str, subject: str) -> bool:
        return type in self.types or (type in self.live_types and subject in self.live)


_ALL: Final = Wanted()


class _Found(Struct, frozen=True):
    subject: str
    seq: int
    at: float
    cursor: str
    shown: Shown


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
        wanted: Wanted = _ALL,
        limit: int | None = None,
    ) -> Page:
        """The events from `after` towards the position `until`: at most `limit` wanted ones."""
        until = min(until, after.position + _MOST_COMMITS_SEARCHED)
        stored_types = {each.removeprefix(TYPE_PREFIX) for each in wanted.types if each in MODELS}
        most = limit or _MOST_COMMITS_READ
        rows = await self._scan.rows(after.position, until, most, stored_types, wanted.live)
        if len(rows) == most:
            until = rows[-1][0]
        eras = await self._order.eras(after.position, until)
        page = Page(eras.cursor(after.position, after.events), eras.cursor(until))
        found = _find(rows, eras, wanted, limit, page)

        seating.forget(page.reseated)
        seated = {each.subject for each in found if each.shown.needs_seats}
        _note_faults(await seating.look_up(self._store, seated), page)
        ended = [each.subject for each in found if each.shown.is_last]
        _add_public_forms(found, seating, await self._revealed(ended, page), page)
        seating.forget(ended)
        return page

    async def _revealed(self, match_ids: Sequence[str], page: Page) -> dict[str, Json]:
        """An ending is stored as its match ends. Only the log can say why one is missing."""
        revealed = await self._endings.of(match_ids)
        logs = await self._store.read([id for id in match_ids if id not in revealed])
        _note_faults(logs, page)
        for match_id, log in logs.items():
            if log.match and log.match.over:
                revealed[match_id] = revealed_at_the_end(log.match)
        return revealed


def _note_faults(logs: dict[str, Log], page: Page) -> None:
    for match_id, log in logs.items():
        if log.is_newer:
            raise UnavailableError(f"match {match_id}: {log.fault}")
        if log.fault:
            page.unreadable[match_id] = log.fault


def _add_public_forms(
    found: Iterable[_Found], seating: Seating, revealed: dict[str, Json], page: Page
) -> None:
    for each in found:
        subject, seq, shown = each.subject, each.seq, each.shown
        seats = seating.at(subject, seq) if shown.needs_seats else ()
        if seats is None or (shown.is_last and subject not in revealed):
            continue
        more = revealed[subject] if shown.is_last else None
        try:
            page.events.append(public_event(subject, seq, each.at, each.cursor, shown, seats, more))
        except LookupError as error:
            page.unreadable[subject] = f"seq {seq}: {describe(error)}"


def _find(
    rows: Iterable[Sequence[Any]], eras: Eras, wanted: Wanted, limit: int | None, page: Page
) -> list[_Found]:
    """The wanted events among `rows`. It moves the page's end back if it stops early."""
    found: list[_Found] = []
    wants_all = wanted.is_all
    for position, stream_id, seq, format, _, at, text in rows:
        subject = stream_id.removeprefix(TOURNAMENT_PREFIX)
        try:
            events = (of_a_match if subject == stream_id else of_a_tournament)(format, text)
        except codec.NewerFormatError as error:
            # Passing over sound events would leave a gap, so they wait for a newer replica.
            if (before := eras.cursor(position - 1)) <= page.start:
                raise UnavailableError(f"match {subject}: {error}") from None
            page.end = before
            return found
        except codec.UnreadableError as error:
            page.unreadable[subject] = f"seq {seq}: {describe(error)}"
            continue
        era, traceparent = eras.of(position), codec.traceparent_in(text)
        seen = page.start.events if position == page.start.position + 1 else 0
        for count, shown in enumerate(events, 1):
            if shown.reseats:
                page.reseated.add(subject)
            if count <= seen or not (wants_all or wanted.includes(shown.type, subject)):
                continue
            is_whole = count == len(events)
            cursor = spell(position, 0, era) if is_whole else spell(position - 1, count, era)
            found.append(_Found(subject, seq + count - 1, at, cursor, shown))
            if traceparent:
                page.traceparents[cursor] = traceparent
            if len(found) == limit:
                page.end = Cursor.parse(cursor)
                return found
    return found
