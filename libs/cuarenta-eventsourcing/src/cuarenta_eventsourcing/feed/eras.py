"""Telling a cursor that this log gave out from one that a restore has undone.

A restore takes the log back, and its later positions are then given to other commits. A position
alone can't show that, and PostgreSQL's own restore runs none of our code. So positions are given
out in eras. Each era has a random number, which the log stores and every cursor carries.

A process goes on with its era only while it finds the feed exactly as it left it. After a restore
nobody does, so the positions that are given again belong to a new era, and the cursors that were
undone never match the log again. Positions from before there were eras are in era 0.
"""

from bisect import bisect_right
from collections.abc import Iterable, Sequence

from .cursor import Cursor


class Eras:
    """Those of some stretch of the feed, as rows of a first position and an era, in order."""

    def __init__(self, rows: Iterable[Sequence[int]]) -> None:
        self._firsts, self._eras = zip((0, 0), *rows, strict=True)

    def of(self, position: int) -> int:
        era: int = self._eras[bisect_right(self._firsts, position) - 1]
        return era

    def cursor(self, position: int, events: int = 0) -> Cursor:
        return Cursor(position, events, self.of(position + bool(events)))
