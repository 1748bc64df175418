"""Reading a match as a player or a spectator may see it, from what is stored."""

import asyncio
from typing import Final

from cuarenta_contracts.announcements import SeatUpdate
from cuarenta_contracts.base import RefusedError
from cuarenta_contracts.frames import PublicFrame

from ..commands.idle_clock import IdleClock
from ..domain.decisions import NOT_FOUND
from ..log.cache import CachedStore
from ..log.store import MatchStore
from ..queries import read_match
from ..views import public_update, update_for

_AT_ONCE: Final = 50  # More would queue for the database ahead of the appends.


class Reads:
    def __init__(self, store: MatchStore, cache: CachedStore, idle_clock: IdleClock) -> None:
        self._store, self._cache, self._idle_clock = store, cache, idle_clock
        self._room = asyncio.Semaphore(_AT_ONCE)

    async def since(
        self, match_id: str, player: str | None, after: int | None
    ) -> tuple[int, SeatUpdate | PublicFrame]:
        """The match's last `seq`, and the reader's view with the events past `after`, if given."""
        async with self._room:
            recent = await self._cache.recent(match_id, after)
            match, commits = recent or await read_match(self._store, match_id)
            await self._idle_clock.refresh()
        deadline, after = self._idle_clock.deadline(match), match.seq if after is None else after
        if player is None:
            return match.seq, public_update(match, commits, deadline, after)
        if update := update_for(player, match, commits, deadline, after):
            return match.seq, update
        raise RefusedError(NOT_FOUND.code, NOT_FOUND.message)
