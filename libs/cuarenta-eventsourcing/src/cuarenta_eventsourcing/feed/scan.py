"""Reading the log's commits in the feed's order."""

from collections.abc import Collection, Sequence
from typing import Any, Final

from cachetools import LRUCache
from sqlalchemy import ColumnElement, bindparam, or_, select

from cuarenta_runtime.database import Database
from cuarenta_runtime.prepared import Prepared

from ..tables import commits, numbered_commits, positions

_STRETCH: Final = (
    select(positions.c.position, commits)
    .select_from(numbered_commits)
    .where(positions.c.position > bindparam("after"), positions.c.position <= bindparam("until"))
    .order_by(positions.c.position)
    .limit(bindparam("most"))
)


class Scan:
    """`format` is the one in which commits are stored today."""

    def __init__(self, database: Database, format: int) -> None:
        self._database, self._format = database, format
        self._statements: LRUCache[tuple[frozenset[str], bool], Prepared] = LRUCache(16)

    async def rows(
        self,
        after: int,
        until: int,
        most: int,
        types: Collection[str] = (),
        streams: Collection[str] = (),
    ) -> Sequence[Sequence[Any]]:
        """Each is a position, followed by the fields of a `StoredCommit`.

        With `types` or `streams`, the database passes over the commits that mention none of those
        types and are of none of those streams. Some that are left may still hold no wanted event,
        so the caller looks again.
        """
        if (wanted := (frozenset(types), bool(streams))) not in self._statements:
            self._statements[wanted] = self._statement_for(*wanted)
        statement = self._statements[wanted]
        return await statement.rows(after=after, until=until, most=most, streams=[*streams])

    def _statement_for(self, types: Collection[str], has_streams: bool) -> Prepared:
        if not types and not has_streams:
            return Prepared(self._database, _STRETCH)
        # Nobody can say what a damaged or newer commit holds, so every reader must see those.
        is_odd = (commits.c.format != self._format) | commits.c.events.not_like("[{%}]")
        wanted: list[ColumnElement[bool]] = [
            commits.c.events.like(f'%"{type}"%') for type in sorted(types)
        ]
        if has_streams:
            wanted.append(self._database.among(commits.c.stream_id, "streams"))
        return Prepared(self._database, _STRETCH.where(or_(is_odd, *wanted)))
