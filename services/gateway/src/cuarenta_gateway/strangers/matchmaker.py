"""A request to play with anybody, from its ticket to its seat."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Final

from msgspec import Raw

from cuarenta_contracts.base import Occupant, RefusedError, UnavailableError
from cuarenta_contracts.ratings import FIRST_RATING, OWN_RATINGS, OwnRatingsQuestion
from cuarenta_runtime.queries import Peers

from ..live.actions import Actions
from ..live.dispatch import Dispatcher
from ..live.follower import read_view
from ..settings import GatewaySettings
from .attendance import Attendance
from .tickets import Game, Placement, Tickets

_TABLES_TRIED: Final = 5
_RATING_SECONDS: Final = 1


class Matchmaker:
    def __init__(
        self,
        tickets: Tickets,
        attendance: Attendance,
        actions: Actions,
        dispatcher: Dispatcher,
        peers: Peers,
        settings: GatewaySettings,
    ) -> None:
        self._tickets, self._attendance, self._actions = tickets, attendance, actions
        self._dispatcher, self._peers, self._settings = dispatcher, peers, settings

    async def seat(
        self, ticket: str, player: Occupant, game: Game, gone: Callable[[], Awaitable[object]]
    ) -> Raw:
        """The player's view. `gone` returns when the client has hung up.

        The answer names a match, so pairing by rating must come before it. That is why a request
        first waits a moment for others.
        """
        self._actions.admit(player)
        await self._tickets.take(ticket, player, game, await self._rating_of(player, game))
        with suppress(TimeoutError):
            await asyncio.wait_for(gone(), self._settings.pairing_seconds)
            await self._tickets.drop(ticket)
            raise UnavailableError("the client has gone")
        for _ in range(_TABLES_TRIED):
            if (placement := await self._tickets.placement(ticket)) is None:
                await self._attendance.free_lapsed_seats()
                placement = await self._tickets.place(ticket, game)
            if placement and await self._sit_down(placement, game):
                return (await self._dispatcher.read(placement.match_id, player.id)).view
        raise UnavailableError("no table had room")

    async def _sit_down(self, placement: Placement, game: Game) -> bool:
        """Each of a group sends the same command, so that none depends on another's gateway."""
        if not placement.players:
            return True
        try:
            view = await self._actions.seat_strangers(*placement, *game)
        except RefusedError as refusal:
            if refusal.code == "unavailable":
                raise
            await self._tickets.requeue(placement)
            return False
        if read_view(view).status not in ("waiting", "abandoned"):
            await self._tickets.close_table(placement.match_id)
        return True

    async def _rating_of(self, player: Occupant, game: Game) -> int:
        """Play goes on while season is away, as if everybody were new."""
        with suppress(UnavailableError, TimeoutError):
            async with asyncio.timeout(_RATING_SECONDS):
                own = await self._peers.ask(OWN_RATINGS, OwnRatingsQuestion(player=player.id))
            return {each.seats: each.rating for each in own.ratings}.get(game.seats, FIRST_RATING)
        return FIRST_RATING
