"""Reading the log's commits in the feed's order."""

from collections.abc import Collection, Sequence
from typing import Any, Final

from cachetools import LRUCache
from sqlalchemy import bindparam, or_, select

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
        self._by_types: LRUCache[frozenset[str], Prepared] = LRUCache(16)

    async def rows(
        self, after: int, until: int, most: int, types: Collection[str] = ()
    ) -> Sequence[Sequence[Any]]:
        """Each is a position, followed by the fields of a `StoredCommit`.

        With `types`, the database passes over the commits that mention none of them. Some of those
        that are left may still hold no such event, so the caller looks again.
        """
        if (wanted := frozenset(types)) not in self._by_types:
            self._by_types[wanted] = self._statement_for(wanted)
        return await self._by_types[wanted].rows(after=after, until=until, most=most)

    def _statement_for(self, types: Collection[str]) -> Prepared:
        if not types:
            return Prepared(self._database, _STRETCH)
        # Nobody can say what a damaged or newer commit holds, so every reader must see those.
        is_odd = (commits.c.format != self._format) | commits.c.events.not_like("[{%}]")
        mentions = [commits.c.events.like(f'%"{type}"%') for type in sorted(types)]
        return Prepared(self._database, _STRETCH.where(or_(is_odd, *mentions)))
