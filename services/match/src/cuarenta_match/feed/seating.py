"""Who sat where, so that a public event can name the player in its seat."""

from collections.abc import Collection, Sequence, Set

from ..domain.match import Departure, Seats, seats_at
from ..log.store import MatchStore
from ..log.streams import Log


class Seating:
    """It remembers the matches that it meets, so it is for one reader of every event, in order."""

    def __init__(self) -> None:
        self._known: dict[str, tuple[Seats, Sequence[Departure]]] = {}

    async def look_up(self, store: MatchStore, match_ids: Collection[str]) -> dict[str, Log]:
        """Returns the logs that had to be read, of which some may be damaged."""
        logs = await store.read_seating(sorted(id for id in match_ids if id not in self._known))
        for match_id, log in logs.items():
            if log.match:
                self._known[match_id] = log.match.seats, log.match.departures
        return logs

    def at(self, match_id: str, seq: int) -> Seats | None:
        """`None` for a match that is damaged, or has just been deleted."""
        known = self._known.get(match_id)
        return None if known is None else seats_at(known[0], known[1], seq)

    def keep_only(self, match_ids: Set[str]) -> None:
        self.forget(self._known.keys() - match_ids)

    def forget(self, match_ids: Collection[str]) -> None:
        for match_id in match_ids:
            self._known.pop(match_id, None)
