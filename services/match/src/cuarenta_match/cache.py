"""Live matches in memory, so that a play needs no read. It may be behind; it is never ahead."""

from collections import OrderedDict

from msgspec import Struct

from .match import Match


class Cached(Struct):
    """`refused` holds the ids of the commands whose refusals are stored for the match."""

    match: Match
    refused: tuple[str, ...]


class MatchCache:
    def __init__(self, capacity: int) -> None:
        self._capacity = capacity
        self._entries: OrderedDict[str, Cached] = OrderedDict()

    def __len__(self) -> int:
        return len(self._entries)

    def get(self, match_id: str) -> Cached | None:
        return self._entries.get(match_id)

    def put(self, match: Match, refused: tuple[str, ...]) -> None:
        """Only for state that is stored. The match that has been quiet longest makes room."""
        self._entries.pop(match.id, None)
        if not match.over:
            self._entries[match.id] = Cached(match, refused)
            if len(self._entries) > self._capacity:
                self._entries.popitem(last=False)

    def drop(self, match_id: str) -> None:
        self._entries.pop(match_id, None)

    def clear(self) -> None:
        self._entries.clear()
