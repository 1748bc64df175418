"""Whether a match can be played, and the heartbeats that tell the match service so."""

import asyncio
from contextlib import suppress

from cuarenta_contracts.base import UnavailableError
from cuarenta_contracts.queries import Health, Nothing, health_of
from cuarenta_runtime.bus import Bus
from cuarenta_runtime.database import Database
from cuarenta_runtime.queries import Peers
from cuarenta_runtime.service import Clock

from .live.owners import Owners

# Season is not among them: while it is down, results wait in the log and play goes on.
_TO_PLAY_A_MATCH = ("match", "ai-rivals")
_REBALANCE_SECONDS = 3


class Readiness:
    def __init__(
        self, database: Database, bus: Bus, peers: Peers, owners: Owners, clock: Clock
    ) -> None:
        self.listening = False
        self._database, self._bus, self._peers, self._clock = database, bus, peers, clock
        self._owners = owners
        self._checking: asyncio.Task[list[str]] | None = None

    async def missing(self) -> list[str]:
        """The parts that aren't well just now. Callers at one time share one check."""
        if self._checking is None or self._checking.done():
            self._checking = asyncio.create_task(self._check())
        return await asyncio.shield(self._checking)

    async def beat(self) -> None:
        """Idle time counts only while these arrive, so send none while a play would fail."""
        if self.listening and await self._database.condition() == "well":
            self._owners.beat(self._clock())

    async def _check(self) -> list[str]:
        asked = await asyncio.gather(*map(self._ask, _TO_PLAY_A_MATCH))
        healths = dict(zip(_TO_PLAY_A_MATCH, asked, strict=True))
        well = {name: health.well for name, health in healths.items()}
        condition = await self._database.condition()
        well |= {"bus": self._bus.consuming, "database": condition != "unreachable"}
        well["room on a full disk"] = condition != "full" and all(
            health.dependencies.get("disk", True) for health in healths.values()
        )
        if all(well.values()):
            with suppress(TimeoutError):  # A partition has no owner for a moment as it moves.
                await asyncio.wait_for(self._owners.all_found.wait(), _REBALANCE_SECONDS)
            well["a link to every replica of match"] = self._owners.all_found.is_set()
        return [name for name, is_well in well.items() if not is_well]

    async def _ask(self, service: str) -> Health:
        try:
            return await self._peers.ask(health_of(service), Nothing())
        except UnavailableError:
            return Health(dependencies={"answering": False})
