"""Whether those who wait at a table are still there. Whoever isn't gives up their seat."""

import secrets
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from typing import Final

from sqlalchemy import delete, select

from cuarenta_contracts.base import RefusedError, UnavailableError
from cuarenta_contracts.views import Progress
from cuarenta_runtime.database import Database
from cuarenta_runtime.service import Clock

from ..live.actions import Actions
from ..settings import GatewaySettings
from .tables import sockets
from .tickets import Tickets

CHECKS_IN_A_LAPSE: Final = 10


def waits_for_strangers(view: Progress) -> bool:
    return view.strangers and view.status == "waiting"


class Attendance:
    def __init__(
        self,
        database: Database,
        tickets: Tickets,
        actions: Actions,
        settings: GatewaySettings,
        clock: Clock,
    ) -> None:
        self._database, self._tickets, self._actions = database, tickets, actions
        self._settings, self._clock = settings, clock
        self._sockets: dict[str, tuple[str, str, Callable[[], bool]]] = {}

    async def note_read(self, match_id: str, player: str, view: Progress) -> None:
        if waits_for_strangers(view):
            await self._tickets.note_seen(match_id, player)

    async def note_begun(self, match_id: str) -> None:
        """Its players give up the seats at which they waited for other games."""
        await self._tickets.close_table(match_id)
        await self.free_lapsed_seats()

    @asynccontextmanager
    async def connected(
        self, match_id: str, player: str, still_waits: Callable[[], bool]
    ) -> AsyncIterator[None]:
        """For a socket at a waiting table. If it is the player's last one, they leave with it."""
        id = secrets.token_hex(8)
        self._sockets[id] = (match_id, player, still_waits)
        try:
            await self._renew(id, match_id, player)
            yield
        finally:
            self._sockets.pop(id, None)
        if still_waits():
            with suppress(UnavailableError):  # The seat lapses in its time.
                if await self._was_last(id, match_id, player):
                    await self._tickets.note_gone(match_id, player)
                    await self.leave(match_id, player)

    async def check(self) -> None:
        for id, (match_id, player, still_waits) in [*self._sockets.items()]:
            if still_waits() and id in self._sockets:
                await self._renew(id, match_id, player)
        await self.free_lapsed_seats()

    async def free_lapsed_seats(self) -> None:
        for match_id, player in await self._tickets.lapsed():
            await self.leave(match_id, player)

    async def purge(self) -> None:
        async with self._database.write() as connection:
            await connection.execute(delete(sockets).where(sockets.c.seen_at < self._alive_since()))
        await self._tickets.purge()

    async def leave(self, match_id: str, player: str) -> None:
        try:
            await self._actions.give_up_seat(match_id, player)
        except RefusedError as refusal:
            if refusal.code == "unavailable":
                return
            if refusal.code == "match_begun":
                await self._tickets.close_table(match_id)
        await self._tickets.close_seat(match_id, player)

    async def _renew(self, id: str, match_id: str, player: str) -> None:
        row = {"id": id, "match_id": match_id, "player": player, "seen_at": self._clock()}
        async with self._database.write() as connection:
            await connection.execute(self._database.overwrite(sockets), row)
        await self._tickets.note_seen(match_id, player)

    async def _was_last(self, id: str, match_id: str, player: str) -> bool:
        row = sockets.c
        others = select(row.id).where(
            row.match_id == match_id, row.player == player, row.seen_at >= self._alive_since()
        )
        # In two steps, so that of two sockets which close together, at least one finds no other.
        async with self._database.write() as connection:
            await connection.execute(delete(sockets).where(row.id == id))
        async with self._database.read() as connection:
            return await connection.scalar(others.limit(1)) is None

    def _alive_since(self) -> float:
        """A socket that has missed three checks was on a gateway that is gone."""
        return self._clock() - 3 * self._settings.lapse_seconds / CHECKS_IN_A_LAPSE
