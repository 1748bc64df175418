"""Which matches a projection of what is live has to read."""

from sqlalchemy import select

from cuarenta_runtime.database import Database

from ..log.store import MatchStore
from ..projections.tables import matches, timers
from ..projections.timers import TIMERS_OF_LIVE


class LiveTables:
    """The live matches among strangers and in tournaments. No other is shown while it lasts."""

    def __init__(self, database: Database) -> None:
        self._store = MatchStore(database)
        # A match with a rival or an invite is private. Of the rest only a friends' rematch is,
        # which takes its first event to tell.
        candidates = (
            select(timers.c.match_id)
            .join(matches, matches.c.id == timers.c.match_id)
            .where(timers.c.awaiting.in_(TIMERS_OF_LIVE))
            .where(matches.c.rival.is_(None), matches.c.invite.is_(None))
        )
        self._database, self._candidates = database, candidates
        self._is_paired: dict[str, bool] = {}

    async def ids(self) -> frozenset[str]:
        async with self._database.read() as connection:
            ids = list(await connection.scalars(self._candidates))
        known = {id: self._is_paired[id] for id in ids if id in self._is_paired}
        logs = await self._store.read_seating([id for id in ids if id not in known])
        for id, log in logs.items():
            if log.match:
                known[id] = bool(log.match.start.strangers or log.match.start.tournament)
        self._is_paired = known
        return frozenset(id for id, is_paired in known.items() if is_paired)
